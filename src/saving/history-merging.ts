// Keeps history bounded. Like rows of one hour are merged, which bounds any loop over the same items. A loop that makes
// new ids, as splitting and merging does, is bounded by pooling the rows of the ids that it uses up.
import { createHash } from "node:crypto";
import type { Catalog } from "../catalog/catalog.ts";
import type { HistoryMerge, InventoryStore } from "../stores/store.ts";
import { type Entry, keysOf } from "./build-save.ts";
import { ownerOf } from "./keys.ts";

const HOUR_MS = 3_600_000;
/** How many ended items keep their own rows, for each owner, kind and hour. Few for stacks, whose units are all alike. */
const MAX_NAMED = { usedUpStacks: 20, others: 500 };

interface Hour {
  readonly since: number;
  /** The ids of the ended items that keep their rows, by owner and kind. */
  readonly named: Map<string, Set<string>>;
}

/** For each store and not each room, or changing rooms would start the count again. */
const hours = new WeakMap<InventoryStore, Hour>();

/** One for each owner and kind, so that finding a pool's like row reads few others. */
function poolOf(ownerAndKind: string): string {
  return `*${createHash("sha256").update(ownerAndKind).digest("base64url").slice(0, 8)}`;
}

export function planMerge(
  catalog: Catalog,
  store: InventoryStore,
  entries: readonly Entry[],
  unrecorded: ReadonlySet<string>,
): HistoryMerge {
  const since = Math.floor((entries.at(-1)?.at ?? 0) / HOUR_MS) * HOUR_MS;
  let hour = hours.get(store);
  if (!hour || hour.since < since) {
    hour = { since, named: new Map() };
    hours.set(store, hour);
  }
  const pools = new Map<string, string>();
  for (const entry of entries) {
    for (const change of entry.changes) {
      if (change.type === "inventory" || unrecorded.has(change.item.kind)) continue;
      const { id, kind } = change.item;
      const { before, after } = keysOf(change, entry, true);
      if (after !== undefined) pools.delete(id);
      if (after !== undefined || before === undefined) continue;
      const ownerAndKind = `${ownerOf(before)}\n${kind}`;
      const named = hour.named.get(ownerAndKind) ?? new Set<string>();
      // An item that only moved to an unsaved place still exists, and somebody may ask about it.
      const usedUp = change.type === "removed" && (catalog.definition(kind)?.maxStack ?? 1) > 1;
      if (named.size < MAX_NAMED[usedUp ? "usedUpStacks" : "others"]) hour.named.set(ownerAndKind, named.add(id));
      else if (!named.has(id)) pools.set(id, poolOf(ownerAndKind));
    }
  }
  return { since, pooled: [...pools].map(([item, pool]) => ({ item, pool })) };
}
