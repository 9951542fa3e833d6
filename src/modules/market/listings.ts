// A listing is an escrow with one item in it, and its terms of sale as the module's state.

import { createHash } from "node:crypto";
import type { ContainerDefinition } from "../../catalog/definitions.ts";
import { allows } from "../../catalog/derive.ts";
import type { Kind } from "../../catalog/names.ts";
import { publicState } from "../../catalog/public-state.ts";
import type { InventoryReads } from "../../engine/reads.ts";
import type { Inventory, Item } from "../../engine/records.ts";
import type { Escrow } from "../../server/host/escrow.ts";
import type { Listing } from "./market-verbs.ts";

/** Fixed when the item is listed. */
export interface Sale {
  readonly price: number;
  readonly currency: Kind;
  /** What the seller gets. */
  readonly payout: number;
  readonly seller?: string | undefined;
}

/** Of all that a player can see of an item and its contents. No secret goes in, or guessing could find it. */
export function fingerprint(reads: InventoryReads, item: Item): string {
  const describe = ({ id, kind, quantity, state }: Item): unknown[] => [
    kind,
    quantity,
    publicState(reads.catalog, state),
    reads.itemsIn({ parent: id }).map((inside) => [inside.place.container, ...describe(inside)]),
  ];
  return createHash("sha256")
    .update(JSON.stringify(describe(item)))
    .digest("base64url")
    .slice(0, 12);
}

export function escrowIdOf(listingId: string): string {
  return listingId.split("~", 1)[0] as string;
}

/** Whether all in an escrow could be listed now. An item may have become bound since it was. */
function mayChangeHands({ id, reads }: Escrow): boolean {
  const inventory = reads.inventoryOf(id) as Inventory;
  const another = { ...inventory, id: "", belongsTo: "" };
  return reads.items(id).every(({ kind, state, place }) => {
    const container = reads
      .containers(place.parent)
      .find(({ name }) => name === place.container) as ContainerDefinition;
    const transfer = { from: { inventory, container }, to: { inventory: another, container } };
    return allows("canLeave", reads.catalog.fragmentsOf(kind), state, transfer);
  });
}

/** Undefined if the escrow no longer holds just one whole item that can be sold, as after a change of definitions. */
export function toListing(escrow: Escrow, sale: Sale | undefined, viewerKey: string): Listing | undefined {
  const { id, reads, isWhole, ownerKey, createdAt, returnAt } = escrow;
  const [item, ...others] = reads.itemsIn({ parent: id });
  if (!sale || !item || others.length > 0 || !isWhole || !mayChangeHands(escrow)) return undefined;
  const shown = (each: Item): Item => ({ ...each, state: publicState(reads.catalog, each.state) });
  const [{ price, currency, seller }, { place: _, ...fields }] = [sale, shown(item)];
  const parts = reads.partsOf(item.id).map(shown);
  return {
    id: `${id}~${fingerprint(reads, item)}`,
    item: parts.length > 0 ? { ...fields, parts } : fields,
    contents: reads.items(item.id).map(shown),
    price,
    currency,
    ...(seller !== undefined && { seller }),
    mine: ownerKey === viewerKey,
    listedAt: createdAt,
    expiresAt: returnAt,
  };
}
