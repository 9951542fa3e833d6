// One message for a name that the catalog lacks, whichever call was given it.
import type { Catalog } from "./catalog.ts";
import { familiesOf } from "./filter.ts";
import { quote } from "./json.ts";
import { didYouMean } from "./suggest.ts";

const idsOf = (list: readonly { readonly id: string }[]): string[] => list.map(({ id }) => id);

const KNOWN = {
  kind: ({ items }: Catalog) => items.map(({ kind }) => kind),
  "kind or family": ({ items }: Catalog) => new Set(items.flatMap(({ kind }) => familiesOf(kind))),
  "inventory template": ({ templates }: Catalog) => idsOf(templates),
  "loot table": ({ lootTables }: Catalog) => idsOf(lootTables),
  recipe: ({ recipes }: Catalog) => idsOf(recipes),
  shop: ({ shops }: Catalog) => idsOf(shops),
};

type Sort = keyof typeof KNOWN;

/** A player can send wrong names without end, and each is compared with all the right ones. Past this, none is suggested. */
const MAX_COMPARED_PER_SECOND = 5000;
const budgets = new WeakMap<Catalog, { readonly second: number; left: number }>();

function suggest(catalog: Catalog, sort: Sort, name: string): string {
  const [second, last] = [Math.floor(Date.now() / 1000), budgets.get(catalog)];
  const budget = last?.second === second ? last : { second, left: MAX_COMPARED_PER_SECOND };
  if (budget.left <= 0) return "";
  const known = [...KNOWN[sort](catalog)];
  budget.left -= known.length;
  budgets.set(catalog, budget);
  return didYouMean(name, known);
}

export function unknownName(catalog: Catalog, sort: Sort, name: unknown): string {
  return `The catalog has no ${sort} ${quote(name)}.${typeof name === "string" ? suggest(catalog, sort, name) : ""}`;
}

/** For a call that throws. The error has the refusal's code and message. */
export function unknownNameError(catalog: Catalog, sort: Sort, name: unknown): Error {
  return Object.assign(new Error(unknownName(catalog, sort, name)), { code: "not_found" });
}
