import { z } from "zod";
import type { Count, LootEntry, LootTable, Spawner } from "../definitions.ts";
import { LIMITS } from "../limits.ts";
import type { References } from "./references.ts";
import { keyFormat, nameFormat, oneOf } from "./values.ts";

const chanceWeight = z.number().min(0).max(1e15).describe("How likely this is, relative to the others in its list.");

function weighted<T extends { weight: number }>(row: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(row)
    .refine((rows) => rows.some(({ weight }) => weight > 0), "has nothing to draw. Add a row with a weight above 0.");
}

function countFormat(most: number): z.ZodType<Count> {
  const whole = z.int().min(0).max(most);
  const range = z
    .strictObject({ min: whole, max: whole })
    .refine(({ min, max }) => min <= max, 'has "min" above "max". Swap them.');
  return z.union(
    [whole, range, weighted(z.strictObject({ value: whole, weight: chanceWeight }))],
    'must be a whole number, { "min", "max" }, or a list of { "value", "weight" }.',
  );
}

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
      weight: chanceWeight.default(1),
      quantity: countFormat(LIMITS.stack).optional(),
    })
    .superRefine(oneOf(["kind", "table", "nothing"]))
    .superRefine(quantityNeedsKind)
    .transform(({ nothing, quantity = 1, ...rest }) => ({ ...rest, quantity }));
  return weighted(entry);
}

export function lootTableFormat(references: References): z.ZodType<LootTable> {
  const pool = z.strictObject({ rolls: countFormat(LIMITS.lootDraws).default(1), entries: entriesFormat(references) });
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
      quantity: countFormat(LIMITS.stack).optional(),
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
