import { LIMITS } from "../../catalog/limits.ts";
import type { Container } from "../../engine/containers/container.ts";
import { setReservedState } from "../../engine/inventory-state.ts";
import type { InventoryNode } from "../../engine/nodes.ts";
import type { Spot } from "../../engine/records.ts";
import type { Tree } from "../../engine/tree.ts";
import { ARRIVED_FIELD, arrivedIn, type Parcel, type UnavailableItem } from "../../protocol/records.ts";
import type { GrantRow } from "../../stores/store.ts";
import type { Lease } from "../lease.ts";
import type { Saving } from "../saving.ts";
import type { ParcelNotice } from "./messages.ts";
import { labelOf, noticesOf } from "./parcel.ts";

/** So that others cannot fill an inbox. Further parcels wait, and so count against their senders. */
const MAX_PARCELS_IN_INBOX = 50;

export function hasRoomForParcel(tree: Tree, inboxId: string | undefined): boolean {
  const inbox = tree.inventories.get(inboxId ?? "");
  return (
    inbox !== undefined && inbox.count < LIMITS.parcelItems && parcelsIn(tree, inbox).length < MAX_PARCELS_IN_INBOX
  );
}

/**
 * Moves a parcel's items to the inbox under `owner`, a lease. Resolves before that is saved, with the items that keep
 * the whole parcel in the store because the catalog cannot make them.
 */
export async function collect(
  saving: Saving,
  owner: Lease,
  row: GrantRow,
  notice: ParcelNotice,
): Promise<readonly UnavailableItem[]> {
  const { engine, leases } = saving;
  const { tree } = engine;
  const isWanted = (): boolean => owner.status === "held";
  const unrecorded = notice.role === "depositor";
  const request = { key: notice.parcel, saved: true, yields: false, unrecorded, isWanted, onTaken() {} };
  const taken = await leases.acquire(request);
  if (!taken.ok) return [];
  const lease = taken.value;
  const parcel = tree.inventories.get([...lease.inventories][0] ?? "");
  const inbox = tree.inventories.get(owner.inbox ?? "");
  const fits = inbox && inbox.count + (parcel?.count ?? 0) <= LIMITS.itemsInInventory;
  // Without a parcel, the other side has collected it.
  const notices = parcel ? noticesOf(parcel.record) : [row];
  const returned = notice.role !== "recipient" || (parcel !== undefined && labelOf(parcel.record).returned === true);
  const unpacked =
    fits &&
    isWanted() &&
    lease.unavailable.length === 0 &&
    engine.transact(() => parcel && unpack(tree, parcel, inbox, returned), {
      reliesOn: owner,
      grants: { put: [], deleted: notices.map(({ key, id }) => ({ key, id })) },
    }).ok;
  if (!unpacked) void leases.release(lease);
  else {
    void saving.saved().then(async ({ ok }) => {
      await (ok ? leases.erase(lease) : leases.release(lease));
      for (const { key } of notices) if (ok && key !== row.key) void saving.ping(key);
    });
  }
  return lease.unavailable;
}

/** No placement rule is asked, as the items are the owner's already. Nothing merges, so that each keeps its id. */
function unpack(tree: Tree, parcel: InventoryNode, inbox: InventoryNode, returned: boolean): void {
  const [from, to] = [parcel.containers[0], inbox.containers[0]] as [Container, Container];
  const { id } = parcel.record;
  const { sender, note, sentAt } = labelOf(parcel.record);
  const [earlier, nodes] = [parcelsIn(tree, inbox), [...from.inOrder()]];
  tree.reason = returned ? "parcelReturned" : "parcelArrived";
  for (const node of nodes) tree.put(node, to, to.firstFit(node.traits, { turning: "upright" }) as Spot);
  tree.deleteInventory(id);
  const items = nodes.map(({ record }) => record.id);
  const parcels = [...earlier, ...(items.length > 0 ? [{ id, items, sender, note, sentAt, returned }] : [])];
  setReservedState(tree, inbox.record.id, ARRIVED_FIELD, parcels.length > 0 ? parcels : undefined);
}

function parcelsIn(tree: Tree, { record }: InventoryNode): Parcel[] {
  return arrivedIn(record, (id) => tree.items.get(id)?.record);
}
