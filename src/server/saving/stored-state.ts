// The stored format of an item's state.
import type { Catalog } from "../../catalog/catalog.ts";
import type { ItemState } from "../../catalog/definitions.ts";
import { stateFromText, stateToText } from "../../engine/state.ts";

export function toStoredState(_catalog: Catalog, state: ItemState): string {
  return stateToText(state);
}

export function fromStoredState(_catalog: Catalog, text: string): ItemState {
  return stateFromText(text);
}
