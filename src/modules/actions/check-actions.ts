import { z } from "zod";
import type { Catalog } from "../../catalog/catalog.ts";
import { nameFormat } from "../../catalog/formats/values.ts";
import { settingsOf } from "../../catalog/fragment.ts";
import { builtInFragments } from "../../catalog/fragments/built-in.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import type { ActionOptions } from "./action.ts";
import { BUILT_IN_ACTIONS } from "./built-in.ts";

const hook = z
  .unknown()
  .refine((value) => typeof value === "function", "must be a function.")
  .optional();
const steps = {
  wait: hook,
  timeoutMs: z
    .number()
    .min(1)
    .max(2 ** 30)
    .optional(),
  transact: hook,
  handler: hook,
};

export const actionsFormat = z.array(
  z.strictObject({
    id: nameFormat(z),
    label: z.string(),
    icon: z.string().optional(),
    durationMs: steps.timeoutMs,
    predicate: hook,
    ...steps,
  }),
);

export const effectsFormat = z.record(
  z.string(),
  z.preprocess((effect) => (typeof effect === "function" ? { handler: effect } : effect), z.strictObject(steps)),
);

export function checkActions({ actions = [], effects = {} }: ActionOptions, catalog: Catalog): void {
  const ids = new Set(BUILT_IN_ACTIONS.map(({ id }) => id));
  for (const { id } of actions) {
    if (ids.has(id)) throw new Error(`There is already an action "${id}". Give yours another id.`);
    ids.add(id);
  }
  const missing = new Map<string, string>();
  for (const definition of catalog.items) {
    const effect = settingsOf(definition, builtInFragments.consumable)?.effect;
    if (effect !== undefined && !Object.hasOwn(effects, effect)) missing.set(effect, definition.kind);
  }
  const lines = [...missing].map(
    ([effect, kind]) => `  ${kind} has the effect "${effect}".${didYouMean(effect, Object.keys(effects))}`,
  );
  if (lines.length > 0)
    throw new Error(`InventoryPlugin lacks handlers. Add them to its \`effects\`:\n${lines.join("\n")}`);
}
