import { MAIN, TRADE } from "../../catalog/built-in-templates.ts";
import type { Area } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";

/** Some items, and the inventory that is to get them. */
export interface Delivery {
  readonly items: readonly string[];
  readonly to: string;
}

/** Everything is set aside before anything arrives, so that each side may use the space and weight that it frees. */
export function exchange(tx: Transaction, deliveries: readonly Delivery[], newId: () => string): void {
  const parcels = deliveries.map((delivery) => ({
    from: setAside(tx, delivery, newId()),
    to: { parent: delivery.to },
  }));
  for (const { from, to } of parcels) {
    // What did not fit is moved once more, for the refusal that says why.
    for (const { id } of tx.moveAll(from, to)) tx.move(id, to);
    tx.deleteInventory(from.parent);
  }
}

/** The parcel is the receiver's already, so an item that may not go to them refuses here. */
export function setAside(tx: Transaction, { items, to }: Delivery, id: string): Area {
  const parcel = { parent: tx.createInventory(id, TRADE, { belongsTo: to }).id, container: MAIN };
  for (const item of items) tx.move(item, parcel);
  return parcel;
}
