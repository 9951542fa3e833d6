import assert from "node:assert/strict";
import { ERASED_OWNER, type InventoryStore } from "colyseus-inventory";
import { ALICE, event, grant, historyOf, itemIds, roomHolding } from "../../src/testing/contract/fixtures.ts";

/** For a database in format 1. */
export async function assertScriptsDoNotMigrate(store: InventoryStore): Promise<void> {
  const added = grant("a", "player:other");
  await store.addGrant(added);
  assert.deepEqual(await store.findGrant(added.key, "a"), { ...added, waiting: true });
  await assert.rejects(store.openRoom({ script: true }), /format 1.*Start the game once/);
  await assert.rejects(store.erase(ALICE), /format 1.*Start the game once/);
  assert.notDeepEqual(await itemIds(store), []);
}

/** For one that a game has since opened. */
export async function assertMigrated(store: InventoryStore): Promise<void> {
  await store.openRoom({ script: true });
  const row = event(0, { to: "chest:bank", by: "player:other" });
  await (await roomHolding(store)).save({ history: [row] });
  const entry = { index: "all", rank: 1, id: "a", until: 2 };
  await (await roomHolding(store)).save({ indexes: [{ key: "chest:bank", entries: [entry] }] });
  assert.equal((await store.search({ index: "all", now: 1, limit: 5 })).length, 1);
  await store.erase("player:other");
  assert.deepEqual(await historyOf(store, "chest:bank"), [{ ...row, by: ERASED_OWNER }]);
  assert.equal(await store.findGrant("player:other", "a"), undefined);
}
