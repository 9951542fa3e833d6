// `npm run typecheck` covers this file, as a store that was written for 0.1.0 must still compile.
import { type InventoryStore, memoryStore } from "colyseus-inventory";

/** Has the methods of 0.1.0, heeds only the fields that 0.1.0 had, and lists its keys in an order of its own. */
export function olderStore(): InventoryStore {
  const inner = memoryStore();
  const { durable, closeRoom, findHold, take, load, addGrant, waitingGrants, history, pruneHistory } = inner;
  return {
    ...{ durable, closeRoom, findHold, take, load, addGrant, waitingGrants, history, pruneHistory },
    openRoom: () => inner.openRoom(),
    async keys(after, limit) {
      const descending = (await inner.keys("", Infinity)).reverse();
      return descending.filter((key) => after === "" || key < after).slice(0, limit);
    },
    save({ room, number, at, holds, inventories, items, claims, history }) {
      const rows = history.map(({ by: _, ...row }) => row);
      return inner.save({ room, number, at, holds, inventories, items, claims, history: rows });
    },
  };
}
