import type { InventoryStore } from "colyseus-inventory";
import type { Inventory } from "colyseus-inventory/engine";
import { isRecord } from "../../catalog/json.ts";
import { ownerOf } from "../../saving/keys.ts";
import { type Label, labelOf, noticeId } from "../../saving/mail/parcel.ts";
import type { StoredRows } from "../../stores/store.ts";
import { readableKey } from "../game/saved-name.ts";
import { type Report, readInventory } from "./read-rows.ts";

/** Nobody looks for a parcel but through a notice: its recipient's until it is due to return, and then its sender's. */
export async function auditParcel(
  store: InventoryStore,
  key: string,
  stored: StoredRows,
  report: Report,
): Promise<void> {
  const [row] = stored.inventories;
  const data = row && readInventory(row, () => {});
  if (!row || !data || stored.items.length === 0) return;
  const label: Label | undefined = data.state && labelOf(data as unknown as Inventory);
  if (!isRecord(label)) return report("error", "unreadable", { inventory: row.id }, "is a parcel without a label.");

  const { from, returnAt = Infinity } = label as Label;
  const notices = await store.waitingGrants([ownerOf(key), ...(from === undefined ? [] : [from])]);
  const collector = from !== undefined && Date.now() >= returnAt ? from : ownerOf(key);
  if (notices.some((notice) => notice.key === collector && notice.id === noticeId(row.id))) return;
  // A save that deletes a notice also empties or relabels its parcel, so only one that is still the same has lost it.
  const again = await store.load(key);
  if (again.items.length === 0 || again.inventories[0]?.data !== row.data) return;
  const message = `is a parcel of which ${readableKey(collector)} has no notice, so it would never arrive.`;
  report("error", "no_notice", { inventory: row.id }, message);
}
