import { z } from "zod";
import type { Count, LootEntry, LootTable, Spawner } from "../definitions.ts";
import { LIMITS } from "../limits.ts";
import type { References } from "./references.ts";
import { chanceFormat, countFormat, keyFormat, nameFormat, oneOf, weightedFormat } from "./values.ts";

function quantityNeedsKind(value: { kind?: string; quantity?: Count }, context: z.RefinementCtx): void {
  if (value.quantity === undefined || value.kind !== undefined) return;
  context.addIssue({ code: "custom", path: ["quantity"], message: 'applies only beside a "kind". Remove it.' });
}

function entriesFormat(references: References): z.ZodType<LootEntry[]> {
  const entry = z
    .strictObject({
      kind: references.kind.optional(),
      table: references.table.optional(),
      nothing: z.literal(true).optional(),
      weight: chanceFormat(z).default(1),
      quantity: countFormat(z, LIMITS.stack).optional(),
    })
    .superRefine(oneOf(["kind", "table", "nothing"]))
    .superRefine(quantityNeedsKind)
    .transform(({ nothing, quantity = 1, ...rest }) => ({ ...rest, quantity }));
  return weightedFormat(z, entry);
}

export function lootTableFormat(references: References): z.ZodType<LootTable> {
  const pool = z.strictObject({
    rolls: countFormat(z, LIMITS.lootDraws).default(1),
    entries: entriesFormat(references),
  });
  return z.strictObject({ id: keyFormat(z, LIMITS.kindLength), pools: z.array(pool) });
}

export function spawnerFormat(references: References): z.ZodType<Spawner> {
  return z
    .strictObject({
      id: nameFormat(z),
      map: nameFormat(z).optional().describe("Only a world with this map runs the spawner."),
      position: z.strictObject({ x: z.number(), y: z.number(), z: z.number().optional() }),
      chest: references.template.optional().describe("The template of a chest that takes the items."),
      kind: references.kind.optional(),
      quantity: countFormat(z, LIMITS.stack).optional(),
      entries: entriesFormat(references).optional().describe("A weighted list, drawn from once."),
      loot: references.table.optional(),
    })
    .superRefine((spawner, context) => oneOf(["kind", "entries", "loot"], !!spawner.chest)(spawner, context))
    .superRefine(quantityNeedsKind)
    .transform(({ kind, quantity = 1, loot, entries, ...spawner }) => ({
      ...spawner,
      entries: entries ?? [{ ...(kind && { kind }), ...(loot && { table: loot }), weight: 1, quantity }],
    }));
}
