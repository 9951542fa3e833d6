import assert from "node:assert/strict";
import { memoryStore } from "colyseus-inventory";
import { controlledStore } from "colyseus-inventory/testing";
import { HERE, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";

describe("a closed room whose store never comes back", () => {
  it("gives up on its last save, undoes nothing, and stops answering for its world", async () => {
    const [store, world] = [memoryStore(), { save: "island" }];
    const cutOff = controlledStore(store);
    const first = await startGame({ store: cutOff, world, saving: { timeoutMs: 50 } });
    const undone = [];
    first.plugin.on("undone", (event) => undone.push(event));
    cutOff.goDown();
    value(first.world.addItem({ kind: "gem", position: HERE }));
    await first.room.disconnect();
    const second = await startGame({ store, world, saving: { takeoverMs: 60 } });
    assert.deepEqual([second.world.worldItems(), undone], [[], []]);
    assert.match(takeLogs(), /has given up on its last save/);
  });
});
