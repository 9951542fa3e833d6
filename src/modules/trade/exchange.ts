import { MAIN, TRANSIT } from "../../catalog/built-in-templates.ts";
import { isStationContainer } from "../../catalog/fragments/station.ts";
import type { ContainerPlace, Inventory, Item, Place } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Offered } from "./verbs.ts";

/** Some items, and the inventory that is to get them. */
export interface Delivery {
  readonly items: Offered;
  readonly to: string;
}

/** How many orders of arrival are tried. Finding a way to fit whenever there is one would take exponential time. */
const MAX_ORDERS = 8;

/**
 * Everything is set aside before anything arrives, so that each side may use the space and weight that it frees.
 * If what arrives is refused, `progress.receiver` is left as the inventory that could not take it.
 */
export function exchange(
  tx: Transaction,
  deliveries: readonly Delivery[],
  newId: () => string,
  progress: { receiver?: string } = {},
): void {
  const leaving = deliveries.flatMap(({ items }) => Array.from(items.keys(), (id) => tx.item(id) as Item));
  const receivers = deliveries.map(({ to }) => ({
    to,
    carried: tx.weight(to),
    freed: leaving
      .filter(({ id, place }) => tx.inventoryOf(id)?.id === to && !isInStation(tx, place))
      .map(({ place }) => place),
  }));
  const parcels = deliveries.map((delivery) => setAside(tx, delivery, newId()));
  for (const [index, { to, carried, freed }] of receivers.entries()) {
    const parcel = parcels[index] as ContainerPlace;
    const limit = tx.inventoryOf(to)?.maxWeight ?? Infinity;
    // A player who is over their limit may still trade, if they end no heavier.
    if (carried > limit) tx.setMaxWeight(to, carried);
    progress.receiver = to;
    unpack(
      tx,
      parcel,
      { parent: to },
      freed.map(({ parent, container }) => ({ parent, container })),
    );
    progress.receiver = undefined;
    if (carried > limit) tx.setMaxWeight(to, limit);
    tx.deleteInventory(parcel.parent);
  }
}

/** The parcel is the receiver's already, so an item that may not go to them refuses here. */
export function setAside(tx: Transaction, { items, to }: Delivery, id: string): ContainerPlace {
  const parcel = { parent: tx.createInventory(id, TRANSIT, { belongsTo: to }).id, container: MAIN };
  for (const [item, quantity] of items) tx.move(item, parcel, { quantity });
  return parcel;
}

/** At any depth. */
function isInStation(tx: Transaction, { parent, container }: Place): boolean {
  const bag = tx.item(parent);
  if (isStationContainer(tx.catalog, bag ?? (tx.inventoryOf(parent) as Inventory), container)) return true;
  return bag !== undefined && isInStation(tx, bag.place);
}

/** Empties a parcel, or refuses. `freed` may be where the engine puts nothing by itself, such as equipment. */
function unpack(tx: Transaction, parcel: ContainerPlace, to: ContainerPlace, freed: readonly ContainerPlace[]): void {
  const packed = tx.can((trial) => trial.moveAll(parcel, to));
  if (packed.ok && packed.value.length === 0) return void tx.moveAll(parcel, to);

  let order = tx.itemsIn(parcel).map(({ id }) => id);
  let current = "";
  const moveEach = (on: Transaction): void => {
    for (current of order) {
      const id = current;
      on.move(id, [to, ...freed].find((area) => on.can((trial) => trial.move(id, area)).ok) ?? to);
    }
  };
  // What found no room goes first the next time: it may need a container that others can do without, or be a bag.
  for (let tries = 1; tries < MAX_ORDERS && !tx.can(moveEach).ok && current !== order[0]; tries++) {
    order = [current, ...order.filter((id) => id !== current)];
  }
  moveEach(tx);
}
