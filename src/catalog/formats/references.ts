import { z } from "zod";
import { quote } from "../json.ts";
import { didYouMean } from "../suggest.ts";

/** The names that the files declare, those of faulty definitions included, so that one fault is reported once. */
export interface Declared {
  readonly items: ReadonlySet<string>;
  readonly inventories: ReadonlySet<string>;
  readonly lootTables: ReadonlySet<string>;
}

export interface References {
  readonly kind: z.ZodString;
  readonly template: z.ZodString;
  readonly table: z.ZodString;
}

/** A suggestion compares against every name, so a catalog with thousands of faults gets only the first ones. */
const MOST_SUGGESTIONS = 200;

export function referenceFormats(declared: Declared): References {
  let suggestions = 0;
  const reference = (what: string, names: ReadonlySet<string>): z.ZodString =>
    z.string().refine((name) => names.has(name), {
      error: ({ input }) => {
        const near = suggestions++ < MOST_SUGGESTIONS && didYouMean(String(input), names);
        return `names ${quote(input)}, which is not ${what}.${near || " Define it, or correct the name."}`;
      },
    });
  return {
    kind: reference("an item kind", declared.items),
    template: reference("an inventory template", declared.inventories),
    table: reference("a loot table", declared.lootTables),
  };
}
