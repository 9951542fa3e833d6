import type { InventoryStore } from "colyseus-inventory";
import type { Inventory } from "colyseus-inventory/engine";
import { isRecord, quote } from "../../catalog/json.ts";
import { indexEntriesOf } from "../../saving/escrow/label.ts";
import { ownerOf } from "../../saving/keys.ts";
import { hasIndexes } from "../../saving/mail/messages.ts";
import { type Label, labelOf, noticeId } from "../../saving/mail/parcel.ts";
import type { InventoryData } from "../../saving/rows.ts";
import type { InventoryRow, StoredRows } from "../../stores/store.ts";
import { readableKey } from "../game/saved-name.ts";
import { type Report, readInventory } from "./read-rows.ts";

/** An open escrow, such as a market's listing, is found only through its index entries. */
async function auditIndexes(
  store: InventoryStore,
  key: string,
  row: InventoryRow,
  { state = {} }: InventoryData,
  report: Report,
): Promise<void> {
  const { escrow } = labelOf({ state });
  const { indexes = [] } = escrow ?? {};
  if (!Array.isArray(indexes) || !indexes.every(Array.isArray)) {
    return report("error", "unreadable", { inventory: row.id }, "is an escrow whose indexes are not a list.");
  }
  if (!hasIndexes(store)) return;
  for (const { index, rank, id, until } of indexEntriesOf({ id: row.id, state }, key)) {
    // No id lies between this one and the one that is wanted.
    const after = { rank, id: `${id.slice(0, -1)}${String.fromCharCode(id.charCodeAt(id.length - 1) - 1)}~` };
    const [found] = await store.search({ index, after, now: Date.now(), limit: 1 });
    if (found?.key === key) continue;
    if (Date.now() >= until || (await store.load(key)).inventories[0]?.data !== row.data) return;
    const message = `is an escrow of ${quote(escrow?.module)} that an index lacks, so it may not be found before it returns.`;
    return report("error", "not_indexed", { inventory: row.id }, message);
  }
}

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

  await auditIndexes(store, key, row, data, report);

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
