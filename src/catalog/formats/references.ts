import { z } from "zod";
import { quote } from "../json.ts";
import type { AffixId, ItemSetId, Kind, LootTableId, RarityId, TemplateId } from "../names.ts";
import { didYouMean } from "../suggest.ts";
import type { TextFormat } from "./values.ts";

/** The names that the files declare, those of faulty definitions included, so that one fault is reported once. */
export type Declared = Readonly<Record<keyof References, ReadonlySet<string>>>;

/** Formats of text that must name something in the catalog. */
export interface References {
  readonly kind: TextFormat<Kind>;
  readonly template: TextFormat<TemplateId>;
  readonly table: TextFormat<LootTableId>;
  readonly rarity: TextFormat<RarityId>;
  readonly affix: TextFormat<AffixId>;
  readonly set: TextFormat<ItemSetId>;
  readonly scheme: z.ZodString;
}

/** A suggestion compares against every name, so a catalog with thousands of faults gets only the first ones. */
export const MAX_SUGGESTIONS = 200;

export function referenceFormats(declared: Partial<Declared>): References {
  let suggestions = 0;
  const reference = (what: string, names: ReadonlySet<string> = new Set()): z.ZodString =>
    z.string().refine((name) => names.has(name), {
      error: ({ input }) => {
        const near = suggestions++ < MAX_SUGGESTIONS && didYouMean(String(input), names);
        return `names ${quote(input)}, which is not ${what}.${near || " Define it, or correct the name."}`;
      },
    });
  return {
    kind: reference("an item kind", declared.kind),
    template: reference("an inventory template", declared.template),
    table: reference("a loot table", declared.table),
    rarity: reference("a rarity", declared.rarity),
    affix: reference("an affix", declared.affix),
    set: reference("a set", declared.set),
    scheme: reference("a scheme", declared.scheme),
  } as References;
}
