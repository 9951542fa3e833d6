// Which items are the least valuable, and so the first to be spent.
import type { Catalog, ItemLike } from "./catalog.ts";
import type { Json } from "./json.ts";
import { publicState } from "./public-state.ts";

/** What each thing adds to an item's worth, which is 0 for a plain, new one. Wear takes off at most 1. */
export const WORTH = Object.freeze({ inHand: 5, customField: 10, affix: 100, rarityStep: 10_000 });

/** For an item that ends at a time: the sooner, the less it is worth, and always from -0.5 to -0.4. */
export function worthUntil(time: number): number {
  return -0.5 + Math.min(Math.max(time / 1e14, 0), 0.1);
}

type Appraisers = Readonly<Record<string, (settings: unknown, value: Json, catalog: Catalog) => number>>;

/** It goes by public state alone, so the order of spending tells no secret. */
export function worthOf(catalog: Catalog, { kind, state }: ItemLike): number {
  const chain = catalog.fragmentsOf(kind);
  let sum = 0;
  for (const [field, value] of Object.entries(publicState(catalog, state))) {
    const [fragment, settings] = chain.find(([{ worth }]) => worth && field in worth) ?? [];
    const worth = (fragment?.worth as Appraisers | undefined)?.[field]?.(settings, value, catalog);
    if (Number.isFinite(worth)) sum += worth as number;
    else if (!isBlank(value)) sum += WORTH.customField;
  }
  return sum;
}

function isBlank(value: Json): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}
