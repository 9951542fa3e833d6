// An escrow is a parcel to its own owner that is not due yet, and that index entries let others find. Whoever takes its
// lease first may change what it holds. If nobody does, it arrives like any parcel, so no room has to watch the time.
import type { Inventory } from "../../engine/records.ts";
import type { IndexEntry } from "../../stores/store.ts";
import { ownerOf } from "../keys.ts";
import { type Label, labelOf } from "../mail/parcel.ts";

/** The names of a module's indexes in the store. A module's name has no colon. */
export const INDEX = {
  byId: (module: string, id: string): string => `${module}:id:${id}`,
  byOwner: (module: string, ownerKey: string): string => `${module}:owner:${ownerKey}`,
  own: (module: string, name: string): string => `${module}:index:${name}`,
};

/** Undefined for any other inventory. */
export function escrowOf(inventory: Pick<Inventory, "state"> | undefined): Label["escrow"] {
  return inventory && (labelOf(inventory) as Label | undefined)?.escrow;
}

/** None once it is closed. */
export function indexEntriesOf(inventory: Pick<Inventory, "id" | "state">, key: string): IndexEntry[] {
  const { module = "", indexes } = escrowOf(inventory) ?? {};
  if (!indexes) return [];
  const { sentAt, notBefore: until = 0 } = labelOf(inventory);
  const { id } = inventory;
  return [
    { index: INDEX.byId(module, id), rank: 0, id, until },
    { index: INDEX.byOwner(module, ownerOf(key)), rank: sentAt, id, until },
    ...indexes.map(([name, rank]) => ({ index: INDEX.own(module, name), rank, id, until })),
  ];
}

export function isOpen(inventory: Inventory | undefined, now: number): inventory is Inventory {
  return (
    inventory !== undefined && escrowOf(inventory)?.indexes !== undefined && now < (labelOf(inventory).notBefore ?? 0)
  );
}
