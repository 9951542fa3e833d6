import type { Catalog, ItemLike } from "./catalog.ts";

/** A broken item is no tool, and neither it nor its parts count towards a set. A game's own `durability` field breaks nothing. */
export function isBroken(catalog: Catalog, { kind, state }: ItemLike): boolean {
  return state.durability === 0 && catalog.fragmentsOf(kind).some(([{ tag }]) => tag === "item/durability");
}
