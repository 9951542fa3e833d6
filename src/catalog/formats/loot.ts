import { z } from "zod";
import type {
  ItemState,
  LootCondition,
  LootEntry,
  LootTable,
  Reward,
  StateRolls,
  SteppedRange,
} from "../definitions.ts";
import { LIMITS } from "../limits.ts";
import type { LootTableId } from "../names.ts";
import { checkOnePlace, placeFormat, shortPlaceFields, stateFormat } from "./item-tree.ts";
import type { References } from "./references.ts";
import { conditionFormat } from "./selector.ts";
import { chanceFormat, countFormat, keyFormat, oneOf, weightedFormat } from "./values.ts";

type Content = NonNullable<Reward["contents"]>[number];

export function whenFormat(): z.ZodOptional<z.ZodType<LootCondition>> {
  return conditionFormat(z).optional().describe("What the roll's context must hold for this to count.");
}

export function amountFormat(): z.ZodNumber {
  return z.number().min(-1e12).max(1e12);
}

export function rangeFormat(): z.ZodType<SteppedRange> {
  return z
    .strictObject({ min: amountFormat(), max: amountFormat(), step: z.number().min(1e-6).default(1) })
    .refine(({ min, max }) => min <= max, 'has "min" above "max". Swap them.')
    .refine(({ min, max, step }) => {
      const steps = (max - min) / step;
      return Math.abs(steps - Math.round(steps)) < 1e-6;
    }, 'never reaches "max" in whole steps. Give a "step" that does, such as 0.1.');
}

export function stateRollsFormat(): z.ZodType<StateRolls> {
  const choice = z.strictObject({ value: z.json("must be plain JSON."), weight: chanceFormat(z) });
  const roll = z.union(
    [rangeFormat(), weightedFormat(z, choice)],
    'must be { "min", "max" }, or a list of { "value", "weight" }. A fixed value goes in "state".',
  );
  return z.record(z.string(), roll).describe("Fields of the item's state that are left to chance.");
}

/** The fields that say which item is made. */
export function itemFields(references: References): {
  kind: z.ZodOptional<References["kind"]>;
  quantity: z.ZodOptional<z.ZodType<Reward["quantity"]>>;
  state: z.ZodOptional<z.ZodType<ItemState>>;
  rollState: z.ZodOptional<z.ZodType<StateRolls>>;
  contents: z.ZodOptional<z.ZodType<Content[]>>;
} {
  const fields = {
    kind: references.kind.optional(),
    quantity: countFormat(z, LIMITS.stack).optional(),
    state: stateFormat(),
    rollState: stateRollsFormat().optional(),
    contents: z
      .array(z.lazy(() => content))
      .optional()
      .describe("What the item comes filled with."),
  };
  const content: z.ZodType<Content> = z
    .strictObject({
      ...fields,
      table: references.table.optional(),
      when: whenFormat(),
      place: placeFormat(),
      ...shortPlaceFields(),
    })
    .superRefine(checkOnePlace)
    .superRefine(oneOf(["kind", "table"]))
    .superRefine(checkItemFields)
    .transform(withQuantity);
  return fields;
}

export function checkItemFields(reward: Partial<Reward>, context: z.RefinementCtx): void {
  const report = (field: string, message: string): void => context.addIssue({ code: "custom", path: [field], message });
  if (reward.kind === undefined) {
    for (const field of ["quantity", "state", "rollState", "contents"] as const) {
      if (reward[field] !== undefined) report(field, 'applies only beside a "kind". Remove it.');
    }
  } else if (reward.contents && (reward.quantity ?? 1) !== 1) {
    report("quantity", 'must be 1 beside "contents". Remove it, and use "rolls" for more.');
  }
  for (const field of Object.keys(reward.rollState ?? {}).filter((each) => Object.hasOwn(reward.state ?? {}, each))) {
    context.addIssue({ code: "custom", path: ["rollState", field], message: 'is in "state" too. Keep one.' });
  }
}

function withQuantity<T extends Partial<Reward>>(reward: T): T & Pick<Reward, "quantity"> {
  return { ...reward, quantity: reward.quantity ?? 1 };
}

export function entriesFormat(references: References): z.ZodType<LootEntry[]> {
  const { kind, ...item } = itemFields(references);
  const entry = z
    .strictObject({
      kind,
      table: references.table.optional(),
      nothing: z.literal(true).optional(),
      weight: chanceFormat(z).default(1),
      ...item,
      place: placeFormat(),
      luck: chanceFormat(z).optional().describe("Added to the weight for each point of the context's luck."),
      when: whenFormat(),
    })
    .superRefine(oneOf(["kind", "table", "nothing"]))
    .superRefine(checkItemFields)
    .transform(({ nothing, ...rest }) => withQuantity(rest));
  return z
    .array(entry)
    .refine(
      (rows) => rows.some(({ weight, luck = 0 }) => weight > 0 || luck > 0),
      "has nothing to draw. Add a row with a weight above 0.",
    );
}

export function lootTableFormat(references: References): z.ZodType<LootTable> {
  const reward = z
    .strictObject({
      ...itemFields(references),
      table: references.table.optional(),
      place: placeFormat(),
      when: whenFormat(),
    })
    .superRefine(oneOf(["kind", "table"]))
    .superRefine(checkItemFields)
    .transform(withQuantity);
  const pool = z.strictObject({
    rolls: countFormat(z, LIMITS.lootDraws).default(1),
    entries: entriesFormat(references),
    unique: z.boolean().optional().describe("True if no entry is drawn twice in one roll."),
    when: whenFormat(),
  });
  return z
    .strictObject({
      id: keyFormat<LootTableId>(z, LIMITS.kindLength),
      guaranteed: z.array(reward).optional().describe("Given by every roll, before the pools."),
      pools: z.array(pool).optional(),
    })
    .refine(({ guaranteed, pools }) => guaranteed || pools, 'needs "pools" or "guaranteed". Add one.')
    .transform(({ pools = [], ...table }) => ({ ...table, pools }));
}
