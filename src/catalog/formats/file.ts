import { z } from "zod";
import type {
  Affix,
  AuthoredItem,
  InventoryTemplate,
  ItemSet,
  LootTable,
  Rarity,
  Recipe,
  ShopDefinition,
  Spawner,
} from "../definitions.ts";
import type { Fragment } from "../fragment.ts";
import { withBuiltIns } from "../fragments/built-in.ts";
import { itemFormat } from "./item.ts";
import { itemSetFormat } from "./item-set.ts";
import { lootTableFormat } from "./loot.ts";
import { recipeFormat } from "./recipe.ts";
import { type Declared, referenceFormats } from "./references.ts";
import { affixFormat, rarityFormat } from "./rolls.ts";
import { type Scheme, schemeFormat } from "./scheme.ts";
import { shopFormat } from "./shop.ts";
import { spawnerFormat } from "./spawner.ts";
import { templateFormat } from "./template.ts";

/** The lists that a file may have, and what is in each. */
export interface Sections {
  items: AuthoredItem;
  inventories: InventoryTemplate;
  lootTables: LootTable;
  spawners: Spawner;
  rarities: Rarity;
  affixes: Affix;
  sets: ItemSet;
  schemes: Scheme;
  recipes: Recipe;
  shops: ShopDefinition;
}

export type Section = keyof Sections;

export const SECTIONS: readonly Section[] = [
  "items",
  "inventories",
  "lootTables",
  "spawners",
  "rarities",
  "affixes",
  "sets",
  "schemes",
  "recipes",
  "shops",
];

/** Each is made when it is asked for, as that takes longer than reading a small catalog. */
export type SectionFormats = { readonly [S in Section]: () => z.ZodType<Sections[S]> };

export function sectionFormats(fragments: readonly Fragment[], declared: Partial<Declared>): SectionFormats {
  const references = referenceFormats(declared);
  return {
    items: () => itemFormat(fragments, references),
    inventories: () => templateFormat(references),
    lootTables: () => lootTableFormat(references),
    spawners: () => spawnerFormat(references),
    rarities: rarityFormat,
    affixes: () => affixFormat(references),
    sets: () => itemSetFormat(references),
    schemes: () => schemeFormat(fragments),
    recipes: () => recipeFormat(references),
    shops: () => shopFormat(references),
  };
}

export function fileFormat(rowFormat: (section: Section) => z.ZodType): z.ZodType {
  const lists = Object.fromEntries(SECTIONS.map((section) => [section, z.array(rowFormat(section)).optional()]));
  return z.strictObject({ $schema: z.string().optional(), ...lists });
}

/** The JSON Schema of a definitions file, for editors. Pass the game's fragments to have their tags completed too. */
export function definitionsJsonSchema(options: { fragments?: readonly Fragment[] } = {}): Record<string, unknown> {
  const formats = sectionFormats(withBuiltIns(options.fragments), {});
  const format = fileFormat((section) => formats[section]());
  const schema = z.toJSONSchema(format, { io: "input", target: "draft-7", unrepresentable: "any" });
  return { ...schema, title: "colyseus-inventory definitions", allowComments: true, allowTrailingCommas: true };
}
