import type { z } from "zod";
import type { Condition, Selector } from "../definitions.ts";
import type { Zod } from "../fragment.ts";
import { LIMITS } from "../limits.ts";
import { oneFilterFormat } from "./containers.ts";
import type { References } from "./references.ts";
import { keyFormat, nameFormat, oneOf } from "./values.ts";

/** `max` bounds its fields, and the choices of each. */
export function conditionFormat(z: Zod, max = Number.POSITIVE_INFINITY): z.ZodType<Condition, Condition> {
  const range = z
    .strictObject({ min: z.number().optional(), max: z.number().optional() })
    .refine(({ min, max }) => min !== undefined || max !== undefined, 'is empty. Add "min" or "max".')
    .refine(({ min = -Infinity, max = Infinity }) => min <= max, 'has "min" above "max". Swap them.');
  const list = z
    .array(z.union([z.string(), z.number()], "must be text or a number."))
    .min(1)
    .refine(({ length }) => length <= max, `has more than ${max} choices. Remove some.`);
  const test = z.union(
    [z.string(), z.number(), z.boolean(), list, range],
    'must be text, a number, true or false, a list of choices, or { "min", "max" }.',
  );
  return z
    .record(nameFormat(z), test)
    .refine((fields) => Object.keys(fields).length <= max, `has more than ${max} fields. Remove some.`);
}

/**
 * The format of a selector, for a fragment's settings or a verb's input. With `references`, its kind must be in the
 * catalog. `more` are further fields beside the selector's, such as a quantity or a price.
 */
export function selectorFormat<More extends z.ZodRawShape = Record<never, never>>(
  z: Zod,
  references?: Pick<References, "kind">,
  more?: More,
): z.ZodType<Selector & Fields<More, "output">, Selector & Fields<More, "input">> {
  return z
    .strictObject({
      kind: (references?.kind ?? keyFormat(z, LIMITS.kindLength)).optional(),
      filter: oneFilterFormat(z).optional().describe('A family of kinds, such as "wood/". Any mix of them will do.'),
      state: conditionFormat(z, LIMITS.selectorTests).optional().describe("What an item's state must hold."),
      ...more,
    })
    .superRefine(oneOf(["kind", "filter"])) as never;
}

type Fields<More extends z.ZodRawShape, Side extends "input" | "output"> = keyof More extends never
  ? unknown
  : z.ZodObject<More>["_zod"][Side];
