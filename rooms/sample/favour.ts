// What the shrine's server code and its page both read from the definitions.
import type { Catalog, Item } from "colyseus-inventory/client";

/** The template of a chest that is a shrine. */
export const SHRINE = "shrine";

const WORTH = "favour/worth";
const NEEDED = "favour/needed";

/** For the catalog's `publicTags`. */
export const FAVOUR_TAGS = [WORTH, NEEDED];

/** What the shrine gives for one unit. */
export function favourWorth(catalog: Catalog, { kind }: Pick<Item, "kind">): number {
  return Number(catalog.definition(kind)?.tags[WORTH] ?? 0);
}

/** What it takes to wear or wield an item. */
export function favourNeeded(catalog: Catalog, { kind }: Pick<Item, "kind">): number {
  return Number(catalog.definition(kind)?.tags[NEEDED] ?? 0);
}
