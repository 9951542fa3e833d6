import assert from "node:assert/strict";
import { savedItems } from "../saving/support.ts";
import { give, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { afterRooms } from "../support/server.ts";
import { watchedStore } from "../support/watched-store.ts";
import { freshStoreConfig, openStore } from "./support/stores.ts";

describe("a save past MongoDB's size limit", () => {
  it("is undone, and the room plays on", async () => {
    const { store: real, close } = await openStore(await freshStoreConfig("mongodb"));
    afterRooms(close);
    const state = JSON.stringify("x".repeat(2 ** 24));
    const swell = (row) => (row.kind === "gem" ? { ...row, state } : row);
    const store = watchedStore({
      ...real,
      save: (save) => real.save({ ...save, items: { ...save.items, inserted: save.items.inserted.map(swell) } }),
    });
    const { room, plugin } = await startGame({ store, saving: { timeoutMs: 3000 } });
    const alice = await join(room, { user: "alice" });
    give(plugin, "gem", alice.own);
    assert.equal((await plugin.saved()).code, "store_unavailable");
    give(plugin, "coin", alice.own);
    value(await plugin.saved());
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 1]]);
    assert.match(takeLogs(), /failed every time/);
  });
});
