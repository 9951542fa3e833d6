import { z } from "zod";
import type { Affix, Rarity } from "../definitions.ts";
import { LIMITS } from "../limits.ts";
import { filterFormat } from "./containers.ts";
import type { References } from "./references.ts";
import { chanceFormat, countFormat, nameFormat } from "./values.ts";

export function rarityFormat(): z.ZodType<Rarity> {
  return z.strictObject({
    id: nameFormat(z),
    name: z.string().optional(),
    color: z.string().optional(),
    weight: chanceFormat(z).default(1),
    affixes: countFormat(z, LIMITS.affixes).default(0).describe("How many affixes an item of this rarity gets."),
  });
}

export function affixFormat(references: References): z.ZodType<Affix> {
  const amount = z.number().min(-1e12).max(1e12);
  const range = z
    .strictObject({ min: amount, max: amount, step: z.number().min(1e-6).default(1) })
    .refine(({ min, max }) => min <= max, 'has "min" above "max". Swap them.')
    .refine(({ min, max, step }) => {
      const steps = (max - min) / step;
      return Math.abs(steps - Math.round(steps)) < 1e-6;
    }, 'never reaches "max" in whole steps. Give a "step" that does, such as 0.1.');
  return z.strictObject({
    id: nameFormat(z),
    name: z.string().optional(),
    weight: chanceFormat(z).default(1),
    group: nameFormat(z).optional().describe("An item gets at most one affix of a group."),
    kinds: filterFormat(z),
    rarities: z.array(references.rarity).optional().describe("Only items of these rarities get it."),
    attributes: z.record(nameFormat(z), z.union([amount, range], 'must be a number or { "min", "max" }.')).default({}),
  });
}
