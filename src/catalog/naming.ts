import type { Catalog, ItemLike } from "./catalog.ts";
import type { Affix } from "./definitions.ts";
import { affixes } from "./fragments/affixes.ts";

interface Naming {
  /** The id of the item's rarity, or `""`. */
  readonly rarity: string;
  readonly format: string;
  readonly affixes: readonly Affix[];
}

/** What an item's name is built from besides its kind's. Undefined if it has no affixes. */
export function namingOf(
  catalog: Catalog,
  { kind, state }: Pick<ItemLike, "kind"> & Partial<ItemLike>,
): Naming | undefined {
  const rolled = state && catalog.read({ kind, state }, affixes)?.state.affixes;
  if (!rolled?.length) return undefined;
  const rarity = catalog.rarities.find(({ id }) => id === state?.rarity);
  return {
    rarity: rarity?.id ?? "",
    format: rarity?.nameFormat ?? catalog.nameFormat,
    affixes: rolled.flatMap(({ id }) => catalog.affix(id) ?? []),
  };
}
