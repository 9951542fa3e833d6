import { INBOX } from "../catalog/built-in-templates.ts";
import type { InventoryStore, StoredRows } from "../stores/store.ts";
import { ownerOf, parseKey } from "./keys.ts";
import { type InventoryData, parseVersioned } from "./rows.ts";

export interface LoadedRows extends StoredRows {
  /** The id of the owner's main inventory, for an extra one whose rows do not say whose it is. */
  readonly belongsTo?: string;
}

/**
 * The rows under a key. Those of a stash that is new, or in format 1, do not name its owner's main inventory, so that
 * is looked up. The load then saves it with them. An account has none.
 */
export async function loadRows(store: InventoryStore, key: string): Promise<LoadedRows> {
  const stored = await store.load(key);
  const isExtra = parseKey(key)?.type === "player" && ownerOf(key) !== key;
  if (!isExtra || stored.inventories.some(({ data }) => parseVersioned<InventoryData>(data).belongsTo)) return stored;
  const { inventories } = await store.load(ownerOf(key));
  const main = inventories.find(({ data }) => parseVersioned<InventoryData>(data).template !== INBOX);
  return { ...stored, belongsTo: main?.id };
}
