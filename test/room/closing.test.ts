import assert from "node:assert/strict";
import { matchMaker } from "@colyseus/core";
import { memoryStore } from "colyseus-inventory";
import { force } from "../saving/support.ts";
import { HERE, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { testServer } from "../support/server.ts";

describe("a room that has lost its world", () => {
  it("closes although a player with a seat arrives afterwards", async () => {
    const store = memoryStore();
    const { room, plugin, world } = await startGame({ store, world: { save: "isle" } });
    const seat = await matchMaker.joinById(room.roomId, { user: "alice" });
    const [leaving, gone] = [Promise.withResolvers(), Promise.withResolvers()];
    const { onLeave } = room;
    room.onLeave = (...args) => onLeave(...args).then(leaving.resolve);
    room._events.once("disconnect", gone.resolve);
    // With nobody in it, the room would be disposed at once.
    const bob = await (await testServer()).sdk.joinById(room.roomId, { user: "bob" });
    bob.onError(() => {});
    await force(store, "world:isle");
    value(world.addItem({ kind: "gem", position: HERE }));
    assert.equal((await plugin.saved()).code, "store_unavailable");
    await leaving.promise;

    await assert.rejects((await testServer()).sdk.consumeSeatReservation(seat), /The room is closing/);
    await gone.promise;
    assert.match(takeLogs(), /taken this room's world/);
  });
});

describe("a room that is closing", () => {
  it("ends though a client reconnects at that very moment, with one onLeave each", async () => {
    let leaves = 0;
    const closing = Promise.withResolvers();
    const { room } = await startGame(
      {},
      (Game) =>
        class extends Game {
          onLeave() {
            leaves++;
          }
          _onJoin(client, context, options) {
            if (options?.reconnectionToken) closing.resolve(this.disconnect());
            return super._onJoin(client, context, options);
          }
        },
    );
    const alice = await join(room, { user: "alice" });
    // With nobody in it, the room would be disposed at once.
    await join(room, { user: "bob" });
    void (await alice.drop())();
    await closing.promise;
    assert.equal(leaves, 2);
    takeLogs();
  });
});
