// Prints how long SQLite saves keep the main thread from its other work, run on that thread and through sqliteStore.
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import type { InventoryStore } from "colyseus-inventory";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { createCalls } from "../../src/stores/sqlite/calls.ts";
import { connect, setUp } from "../../src/stores/sqlite/open.ts";
import { ALICE, event, item, range, roomHolding } from "../../src/testing/contract/fixtures.ts";
import { temporaryFolder } from "../servers/support/clean-up.ts";

function onMainThread(path: string): InventoryStore {
  const database = connect(path);
  setUp(database, path);
  // Its callers await each result, so they cannot tell that it blocks.
  return createCalls(database, path) as unknown as InventoryStore;
}

const results: object[] = [];
for (const [items, saves] of [
  [1, 1000],
  [200, 300],
  [20_000, 10],
] as const) {
  for (const open of [onMainThread, sqliteStore]) {
    const store = open(join(temporaryFolder("stall"), "inventory.db"));
    const room = await roomHolding(store, ALICE);
    const busyMs: number[] = [];
    for (const number of range(saves)) {
      const inserted = range(items).map((index) => item(`${number}-${index}`));
      const save = room.build(number + 1, {
        inserted,
        history: inserted.map(({ id }, index) => event(index, { item: id })),
      });
      await sleep(1);
      const before = performance.eventLoopUtilization();
      await store.save(save);
      busyMs.push(performance.eventLoopUtilization(before).active);
    }
    busyMs.sort((a, b) => a - b);
    const at = (share: number): number => Number(busyMs[Math.ceil(share * saves) - 1]?.toFixed(2));
    results.push({ store: open.name, items, saves, medianMs: at(0.5), p99Ms: at(0.99), worstMs: at(1) });
  }
}
console.table(results);
