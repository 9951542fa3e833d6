import type { z } from "zod";
import type { Size } from "../definitions.ts";
import type { Zod } from "../fragment.ts";
import { LIMITS } from "../limits.ts";

/** Text that other text must match exactly, so nothing invisible may hide in it. */
export function keyFormat(z: Zod, maxLength: number): z.ZodString {
  return z
    .string()
    .min(1)
    .max(maxLength)
    .refine((key) => key === key.trim(), "starts or ends with a space. Remove it.")
    .refine((key) => !/[\p{Cc}\p{Cf}\p{Cs}]/u.test(key), "holds an invisible character. Type it again.");
}

export function nameFormat(z: Zod): z.ZodString {
  return keyFormat(z, LIMITS.nameLength);
}

export function slotNameFormat(z: Zod): z.ZodString {
  return nameFormat(z).refine((name) => !/^\d+$/.test(name), 'is a number. Give the slot a name, such as "Ring1".');
}

export function sizeFormat(z: Zod): z.ZodType<Size> {
  const side = z.int().min(1).max(LIMITS.gridSide);
  return z.strictObject({ w: side, h: side });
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
