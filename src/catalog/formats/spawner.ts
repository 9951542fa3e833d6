import { z } from "zod";
import type { ChestRules, Spawner } from "../definitions.ts";
import { LIMITS } from "../limits.ts";
import { checkItemFields, entriesFormat, itemFields } from "./loot.ts";
import type { References } from "./references.ts";
import { areaFormat, positionFormat } from "./spawn-area.ts";
import { keyFormat, nameFormat, oneOf } from "./values.ts";

/** Leaves room in a chest's id for the "#2" that a spawner's further chests get. */
const ID_LENGTH = LIMITS.nameLength - 8;
const MAX_ALIVE = 10_000;
const YEAR_MS = 365 * 24 * 3_600_000;

export function spawnerFormat(references: References): z.ZodType<Spawner> {
  const delay = (meaning: string): z.ZodOptional<z.ZodNumber> =>
    z.number().min(1).max(YEAR_MS).optional().describe(`In milliseconds, ${meaning}.`);
  return z
    .strictObject({
      id: keyFormat(z, ID_LENGTH).refine(
        (id) => !id.includes("#"),
        'has a "#", which numbers the chests of one spawner. Use another character.',
      ),
      map: nameFormat(z).optional().describe("Only a world with this map runs the spawner."),
      position: positionFormat().optional(),
      area: areaFormat().optional().describe("Each spawn gets a random point in it."),
      chest: references.template.optional().describe("The template of a chest that takes the items."),
      ...itemFields(references),
      entries: entriesFormat(references).optional().describe("A weighted list, drawn from once."),
      loot: references.table.optional(),
      chance: z.number().min(0).max(1).optional().describe("That one try spawns anything. Default: 1."),
      maxAlive: z.int().min(1).max(MAX_ALIVE).optional().describe("How many spawns it keeps at most. Default: 1."),
      respawnMs: delay("from a spawn's going, or a try's failing, to the next try"),
      despawnMs: delay("from a spawn's coming to its being destroyed"),
      takeOnly: z.boolean().optional().describe("True if players cannot put anything into the chest."),
      rollOnOpen: z.boolean().optional().describe("True if the chest's loot is rolled when it is first opened."),
      personal: z.boolean().optional().describe("True if each player finds contents of their own in the chest."),
      restockMs: delay("from something's being taken to the chest's loot being rolled again"),
    })
    .superRefine(oneOf(["position", "area"]))
    .superRefine((spawner, context) => oneOf(["kind", "entries", "loot"], !!spawner.chest)(spawner, context))
    .superRefine(checkItemFields)
    .superRefine(checkChestRules)
    .transform(({ kind, quantity = 1, state, rollState, contents, loot, entries, ...spawner }) => {
      const reward = {
        ...(kind && { kind }),
        ...(state && { state }),
        ...(rollState && { rollState }),
        ...(contents && { contents }),
      };
      return { ...spawner, entries: entries ?? [{ ...reward, ...(loot && { table: loot }), weight: 1, quantity }] };
    });
}

function checkChestRules(spawner: ChestRules & { readonly chest?: string }, context: z.RefinementCtx): void {
  const report = (field: string, message: string): void => context.addIssue({ code: "custom", path: [field], message });
  if (spawner.chest === undefined) {
    for (const field of ["takeOnly", "rollOnOpen", "personal", "restockMs"] as const) {
      const repair = field === "restockMs" ? 'use "respawnMs"' : "remove this";
      if (spawner[field]) report(field, `applies only beside a "chest". Add one, or ${repair}.`);
    }
  } else if (spawner.personal && spawner.restockMs !== undefined) {
    report("restockMs", 'cannot go with "personal", whose loot is rolled once for each player. Keep one.');
  }
}
