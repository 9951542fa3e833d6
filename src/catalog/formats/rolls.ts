import { z } from "zod";
import type { Affix, Rarity } from "../definitions.ts";
import { LIMITS } from "../limits.ts";
import type { AffixId, RarityId } from "../names.ts";
import { filterFormat } from "./containers.ts";
import { amountFormat, rangeFormat, whenFormat } from "./loot.ts";
import type { References } from "./references.ts";
import { chanceFormat, countFormat, nameFormat } from "./values.ts";

export function itemNameFormat(): z.ZodType<string> {
  return z
    .string()
    .includes("{name}", 'must hold "{name}", as in "{prefix} {name} {suffix}".')
    .describe('The word order of an item\'s name, such as "{prefix} {name} {suffix}".');
}

export function rarityFormat(): z.ZodType<Rarity> {
  return z.strictObject({
    id: nameFormat<RarityId>(z),
    name: z.string().optional(),
    color: z.string().optional(),
    weight: chanceFormat(z).default(1),
    affixes: countFormat(z, LIMITS.affixes).default(0).describe("How many affixes an item of this rarity gets."),
    affixLimits: z
      .record(nameFormat(z), z.int().min(0).max(LIMITS.affixes))
      .optional()
      .describe("By category, the most affixes that it rolls."),
    nameFormat: itemNameFormat().optional(),
  });
}

export function affixFormat(references: References): z.ZodType<Affix> {
  return z.strictObject({
    id: nameFormat<AffixId>(z),
    name: z.string().optional(),
    weight: chanceFormat(z).default(1),
    group: nameFormat(z).optional().describe("An item gets at most one affix of a group."),
    category: nameFormat(z).optional().describe('Such as "prefix" or "suffix", for limits and for the item\'s name.'),
    when: whenFormat(),
    kinds: filterFormat(z),
    rarities: z.array(references.rarity).optional().describe("Only items of these rarities get it."),
    attributes: z
      .record(nameFormat(z), z.union([amountFormat(), rangeFormat()], 'must be a number or { "min", "max" }.'))
      .default({}),
  });
}
