// @reldens/items-system, the other inventory library for Colyseus games. It has no types, so these say what is used.
import { createRequire } from "node:module";

export interface PeerItem {
  getInventoryId(): string;
}

export interface PeerInventory {
  addItem(item: PeerItem): Promise<PeerItem | false>;
  removeItem(id: string): Promise<boolean>;
  listenEvent(name: string, listener: () => void, key: string): unknown;
}

interface Peer {
  ItemsEvents: { readonly ADD_ITEM: string };
  ItemsManager: new (options: { owner: { id: string }; itemsLimit: number }) => PeerInventory;
  ItemBase: new (options: { key: string; manager: PeerInventory; qty: number }) => PeerItem;
}

const { ItemsManager, ItemBase, ItemsEvents }: Peer = createRequire(import.meta.url)("@reldens/items-system");

export function peerInventory(id: string, slots: number, onAdded: () => void): PeerInventory {
  const inventory = new ItemsManager({ owner: { id }, itemsLimit: slots });
  inventory.listenEvent(ItemsEvents.ADD_ITEM, onAdded, id);
  return inventory;
}

export function peerItem(key: string, manager: PeerInventory): PeerItem {
  return new ItemBase({ key, manager, qty: 1 });
}

export function peerMust(result: unknown): void {
  if (!result) throw new Error("The peer refused a benchmark's verb.");
}
