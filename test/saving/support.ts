import { matchMaker } from "@colyseus/core";
import { SavedInventories } from "colyseus-inventory";
import { catalog } from "../support/catalog.ts";

/** The units of each kind in the store, as sorted pairs. */
export async function savedItems(store, name) {
  const copy = await new SavedInventories({ catalog, store }).read(name);
  const units = new Map();
  for (const { kind, quantity } of [...copy.inventories, copy.inbox.id].flatMap((id) => copy.items(id))) {
    units.set(kind, (units.get(kind) ?? 0) + quantity);
  }
  return [...units].sort();
}

export function closeOf({ connection }) {
  return new Promise((resolve) => connection.onLeave((code, reason) => resolve([code, reason])));
}

/** Takes a key as a room does that finds its holder silent. */
export async function force(store, key) {
  await store.take(key, (await store.findHold(key)).epoch, "elsewhere");
}

/** Leaves, and resolves when the store has the player's lease back. */
export async function leave(store, { connection }, user) {
  await Promise.all([store.released(`player:${user}`), connection.leave()]);
}

/** Has a room neither answer other rooms nor let go, as one that has crashed or frozen. */
export async function silence(store, key) {
  await matchMaker.presence.unsubscribe(`inventory:${(await store.findHold(key)).holder}`);
}

/** A store's keys that start with a prefix. */
export async function keysOf(store, prefix = "") {
  return (await store.keys("", 1000)).filter((key) => key.startsWith(prefix));
}
