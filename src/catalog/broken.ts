import type { ItemState } from "./definitions.ts";

/** A broken item is no tool, and neither it nor its parts count towards a set. */
export function isBroken({ state }: { readonly state: ItemState }): boolean {
  return state.durability === 0;
}
