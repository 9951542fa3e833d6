import type { z } from "zod";
import type { Count, Size } from "../definitions.ts";
import type { Zod } from "../fragment.ts";
import { LIMITS } from "../limits.ts";
import type { SlotName } from "../names.ts";
import { shapeProblem } from "../shape.ts";

/** A format of text, whose output has the type of a name in the catalog. */
export type TextFormat<Name extends string> = z.ZodString & { readonly _zod: { readonly output: Name } };

/** Text that other text must match exactly, so nothing invisible may hide in it. */
export function keyFormat<Name extends string = string>(z: Zod, maxLength: number): TextFormat<NoInfer<Name>> {
  return z
    .string()
    .min(1)
    .max(maxLength)
    .refine((key) => key === key.trim(), "starts or ends with a space. Remove it.")
    .refine(
      (key) => !/[\p{Cc}\p{Cf}\p{Cs}]/u.test(key),
      "holds an invisible character. Type it again.",
    ) as TextFormat<Name>;
}

export function nameFormat<Name extends string = string>(z: Zod): TextFormat<NoInfer<Name>> {
  return keyFormat<Name>(z, LIMITS.nameLength);
}

export function slotNameFormat(z: Zod): TextFormat<SlotName> {
  return nameFormat<SlotName>(z).refine(
    (name) => !/^\d+$/.test(name),
    'is a number. Give the slot a name, such as "Ring1".',
  );
}

/** Whole milliseconds, up to a century. */
export function durationFormat(z: Zod): z.ZodNumber {
  return z
    .int()
    .min(1)
    .max(100 * 365 * 24 * 3_600_000);
}

/** By name, how fast something such as spoilage goes in a container. */
export function ratesFormat(z: Zod): z.ZodOptional<z.ZodType<Record<string, number>>> {
  return z
    .record(nameFormat(z), z.number().min(0).max(1000))
    .optional()
    .describe('How fast things go in it and in the bags inside, such as { "spoilage": 0.25 }. 0 stops them.');
}

export function sizeFormat(z: Zod): z.ZodType<Size> {
  const side = z.int().min(1).max(LIMITS.gridSide);
  return z.strictObject({ w: side, h: side });
}

export function shapeFormat(z: Zod, tight: boolean): z.ZodType<string[]> {
  return z
    .array(z.string())
    .superRefine((rows, context) => {
      const problem = shapeProblem(rows, tight);
      if (problem) context.addIssue(problem);
    })
    .describe('Rows, in which "X" is a cell and "." is none.');
}

export function gridFormat(z: Zod): z.ZodType<Size & { mask?: readonly string[] }> {
  const side = z.int().min(1).max(LIMITS.gridSide);
  return z
    .strictObject({ w: side, h: side, mask: shapeFormat(z, false).optional() })
    .refine(({ w, h, mask }) => !mask || (mask.length === h && mask[0]?.length === w), {
      path: ["mask"],
      error: 'must have "h" rows of "w" characters each.',
    });
}

/** For something that a room waits for, so at most an hour. */
export function millisecondsFormat(z: Zod): z.ZodNumber {
  return z.number().min(0).max(3_600_000).describe("In milliseconds.");
}

export function chanceFormat(z: Zod): z.ZodNumber {
  return z.number().min(0).max(1e15).describe("How likely this is, relative to the others in its list.");
}

export function weightedFormat<T extends { weight: number }>(z: Zod, row: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(row)
    .refine((rows) => rows.some(({ weight }) => weight > 0), "has nothing to draw. Add a row with a weight above 0.");
}

export function countFormat(z: Zod, max: number): z.ZodType<Count> {
  const whole = z.int().min(0).max(max);
  const range = z
    .strictObject({ min: whole, max: whole })
    .refine(({ min, max }) => min <= max, 'has "min" above "max". Swap them.');
  return z.union(
    [whole, range, weightedFormat(z, z.strictObject({ value: whole, weight: chanceFormat(z) }))],
    'must be a whole number, { "min", "max" }, or a list of { "value", "weight" }.',
  );
}

export function gramsFormat(z: Zod): z.ZodNumber {
  return z.number().min(0).max(LIMITS.weight);
}

export function maxWeightFormat(z: Zod): z.ZodType<number | null> {
  return gramsFormat(z).nullable().default(null).describe("In grams. Leave it out for no limit.");
}

/** A check that an object has one of these fields and no more, or at most one if `optional`. */
export function oneOf(fields: readonly string[], optional = false): (value: object, context: z.RefinementCtx) => void {
  const list = (names: readonly string[], word: string): string => names.map((name) => `"${name}"`).join(word);
  return (value, context) => {
    const given = fields.filter((field) => Reflect.get(value, field) !== undefined);
    if (given.length > 1) context.addIssue(`has ${list(given, " and ")}. Keep one.`);
    if (given.length === 0 && !optional) context.addIssue(`needs one of ${list(fields, ", ")}. Add one.`);
  };
}
