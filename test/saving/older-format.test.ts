import assert from "node:assert/strict";
import { memoryStore, STORED_FORMAT } from "colyseus-inventory";
import { HERE, value } from "../support/game.ts";
import { savedGame } from "./releases.ts";

// An older release refuses a key if any of its inventories' rows has a newer format. Items' rows have none.
describe("rows of an older format", () => {
  it("get today's when a player, a stash or a chest is loaded, before any item can change", async () => {
    const store = memoryStore();
    let format = 1;
    const withFormat = (row) => ({ ...row, data: JSON.stringify({ ...JSON.parse(row.data), format }) });
    const { login } = savedGame({
      ...store,
      save: (save) =>
        store.save({ ...save, inventories: { ...save.inventories, put: save.inventories.put.map(withFormat) } }),
    });
    const loadAll = async () => {
      const { room, world, inventory, stash } = await login("alice");
      await stash();
      value(world.addChest({ id: "vault", template: "wide", position: HERE, save: true }));
      value(await inventory.open("vault"));
      const loads = await Promise.all(["player:alice", "player:alice/stash", "chest:vault"].map(store.load));
      await room.disconnect();
      return loads.map(({ inventories }) => [...new Set(inventories.map(({ data }) => JSON.parse(data).format))]);
    };
    assert.deepEqual(await loadAll(), [[1], [1], [1]]);
    format = STORED_FORMAT;
    assert.deepEqual(await loadAll(), [[STORED_FORMAT], [STORED_FORMAT], [STORED_FORMAT]]);
  });
});
