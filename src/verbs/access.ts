// What a player may touch. The server checks the ids in a request by these rules, and a client's `can` its changes.

import { notFound, parentNotFound } from "../engine/arguments.ts";
import type { Change, ItemChanged, ItemRemoved } from "../engine/changes.ts";
import { type Refusal, refusal } from "../engine/outcome.ts";
import type { InventoryReads } from "../engine/reads.ts";
import { isUpkeep } from "../engine/time/upkeep.ts";
import type { Opened } from "../protocol/records.ts";

/** `take` takes something out, `put` is any other change, and `own` is anything in the player's main inventory. */
export type Need = "read" | "take" | "put" | "own";

export const ACCESSES: readonly Opened["access"][] = ["read", "take", "put", "full"];

export interface Viewer {
  readonly inventory: string;
  readonly inbox: string;
  openedAs(inventoryId: string): Opened | undefined;
  /** Whether an open inventory may still be used. Only the server knows. */
  checkOpened?(inventoryId: string, opened: Opened): Refusal | undefined;
}

const INBOX: Opened = { access: "take" };
const READ_ONLY = Object.freeze(refusal("read_only", "This inventory is shown read-only."));
const TAKE_ONLY = Object.freeze(refusal("read_only", "This inventory can only be taken from."));
const PUT_ONLY = Object.freeze(refusal("read_only", "This inventory can only be put into."));

/** What the player has not been given is refused as `id` would be if it did not exist. */
function checkInventory(viewer: Viewer, inventory: string | undefined, need: Need, id: string): Refusal | undefined {
  if (inventory === viewer.inventory) return undefined;
  if (inventory === undefined || need === "own") return notFound(id);
  const opened = inventory === viewer.inbox ? INBOX : viewer.openedAs(inventory);
  if (!opened) return notFound(id);
  const refused = opened === INBOX ? undefined : viewer.checkOpened?.(inventory, opened);
  if (refused || need === "read") return refused;
  if (opened.access === "read") return READ_ONLY;
  if (opened.access === "put" && need === "take") return PUT_ONLY;
  return opened.access === "take" && need === "put" ? TAKE_ONLY : undefined;
}

function checkItemIn(viewer: Viewer, inventory: string | undefined, need: Need, id: string): Refusal | undefined {
  const refused = checkInventory(viewer, inventory, need, id);
  // An open bag gives access to its contents, and not to the bag.
  return refused ?? (viewer.openedAs(inventory ?? "")?.bag === id ? notFound(id) : undefined);
}

export function checkItem(reads: InventoryReads, viewer: Viewer, id: string, need: Need): Refusal | undefined {
  return checkItemIn(viewer, reads.item(id) && reads.inventoryOf(id)?.id, need, id);
}

/** For an inventory or a bag that something is taken from or put in. */
export function checkParent(reads: InventoryReads, viewer: Viewer, id: string, need: Need): Refusal | undefined {
  const inventory = reads.inventoryOf(id)?.id;
  const aroundBag = inventory === id && viewer.openedAs(id)?.bag !== undefined;
  const refused = checkInventory(viewer, inventory, need, id) ?? (aroundBag ? notFound(id) : undefined);
  return refused?.code === "not_found" ? parentNotFound(id) : refused;
}

export function takesUnits(change: Change): change is ItemRemoved | ItemChanged {
  return change.type === "removed" || (change.type === "changed" && change.item.quantity < change.before.quantity);
}

/**
 * With `put` access, what lies in an inventory may only grow. Ids cannot show that, as swapping and sorting need no
 * more than putting in does.
 */
export function checkPutOnly(openedAs: Viewer["openedAs"], changes: readonly Change[]): Refusal | undefined {
  for (const change of changes) {
    if (change.type === "added" || change.type === "inventory" || isUpkeep(change)) continue;
    if (openedAs(change.type === "moved" ? change.from : change.inventory)?.access !== "put") continue;
    if (change.type !== "changed" || change.item.kind !== change.before.kind) return PUT_ONLY;
    if (change.item.quantity <= change.before.quantity) return PUT_ONLY;
  }
  return undefined;
}

/** Checks the access that each change would have needed. */
export function checkChanges(viewer: Viewer, changes: readonly Change[]): Refusal | undefined {
  const made = new Set(changes.flatMap((each) => (each.type === "inventory" && !each.before ? each.inventory : [])));
  const check = (inventory: string, need: Need, id: string): Refusal | undefined =>
    made.has(inventory) ? undefined : checkItemIn(viewer, inventory, need, id);
  for (const change of changes) {
    if (isUpkeep(change)) continue;
    const id = change.type === "inventory" ? change.inventory : change.item.id;
    const refused =
      (change.type === "moved" ? check(change.from, "take", id) : undefined) ??
      check(change.inventory, takesUnits(change) ? "take" : "put", id);
    if (refused) return refused;
  }
  return checkPutOnly((id) => viewer.openedAs(id), changes);
}
