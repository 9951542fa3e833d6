import { z } from "zod";
import type { ItemState, ItemTree, TreePlace } from "../definitions.ts";
import { LIMITS } from "../limits.ts";
import type { SlotName } from "../names.ts";
import type { References } from "./references.ts";
import { nameFormat } from "./values.ts";

export function stateFormat(): z.ZodOptional<z.ZodType<ItemState>> {
  return z
    .record(z.string(), z.json("must be plain JSON."))
    .optional()
    .describe("It wins over what the kind's fragments make.");
}

/** These may also stand beside a `kind`, in place of its `place`. */
export function shortPlaceFields(): {
  container: z.ZodOptional<z.ZodType<string>>;
  slot: z.ZodOptional<z.ZodType<SlotName | number>>;
} {
  return {
    container: nameFormat(z).optional(),
    slot: z.union([z.int().min(0), nameFormat<SlotName>(z)], "must be a slot's name or number.").optional(),
  };
}

export function placeFormat(): z.ZodOptional<z.ZodType<TreePlace>> {
  const coordinate = z
    .int()
    .min(0)
    .max(LIMITS.gridSide - 1)
    .optional();
  return z
    .strictObject({ ...shortPlaceFields(), x: coordinate, y: coordinate, rot: z.literal([0, 90, 180, 270]).optional() })
    .refine(({ x, y }) => (x === undefined) === (y === undefined), 'has only one of "x" and "y". Add the other.')
    .refine(
      ({ slot, x, rot }) => slot === undefined || (x === undefined && rot === undefined),
      'has a "slot" beside a cell or a "rot". Keep one.',
    )
    .optional()
    .describe("Where in its parent it goes. Default: wherever it fits.");
}

export function checkOnePlace(
  item: Partial<Record<"place" | "container" | "slot", unknown>>,
  context: z.RefinementCtx,
): void {
  for (const field of ["container", "slot"] as const) {
    if (item.place === undefined || item[field] === undefined) continue;
    context.addIssue({ code: "custom", path: [field], message: 'cannot stand beside "place". Move it in there.' });
  }
}

/** An outermost item tree, which may have further fields. */
export function itemTreeFormat<More extends z.ZodRawShape>(
  references: References,
  more: More,
): z.ZodType<ItemTree & { readonly quantity: number; readonly state?: ItemState } & z.output<z.ZodObject<More>>> {
  const fields = {
    kind: references.kind,
    quantity: z.int().min(1).max(LIMITS.stack).default(1),
    state: stateFormat(),
    place: placeFormat(),
    contents: z
      .array(z.lazy(() => content))
      .max(LIMITS.itemsInInventory)
      .optional()
      .describe("What the item comes filled with."),
  };
  const content: z.ZodType<ItemTree> = z.strictObject(fields).superRefine(checkHolder);
  const outermost = z.strictObject({ ...fields, ...more }) as unknown as z.ZodType<ItemTree>;
  return outermost.superRefine(checkHolder).superRefine(checkOnePlace) as never;
}

function checkHolder({ quantity, contents }: ItemTree, context: z.RefinementCtx): void {
  if (quantity === 1 || !contents?.length) return;
  context.addIssue({ code: "custom", path: ["quantity"], message: 'must be 1 beside "contents". Remove it.' });
}
