import assert from "node:assert/strict";
import { once } from "node:events";
import { matchMaker } from "@colyseus/core";
import { give, join, startGame, value } from "../support/game.ts";
import { testServer } from "../support/server.ts";
import { patchesUntil, stopMonotonicClock, watch } from "./rates.ts";

describe("a client's socket", () => {
  it("is not read while the client has had too many refusals, and others play on", async () => {
    const pass = stopMonotonicClock();
    const { room, plugin } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    const { ref: socket } = room.clients.get(alice.sessionId);
    for (let sent = 0; sent < 14_000; sent++) alice.connection.send("inventory:request", { verb: "cancel" });
    const last = watch(alice.inventory.sort(alice.own));
    await patchesUntil(room, () => socket.isPaused);
    assert.equal(await last.settlesSoon(room), false);
    assert.ok(plugin.stats().requests < 13_000);
    value(await bob.inventory.sort(bob.own));
    pass(60_000);
    assert.ok(await last.promise);
    assert.equal(plugin.stats().requests, 14_002);
  });

  it("is not read while the client reads nothing, and loses nothing", async () => {
    const read = { id: "read", label: "Read", handler: () => "x".repeat(2 ** 20) };
    const { room, plugin } = await startGame({ actions: [read], limits: { requestsPerSecond: Infinity } });
    const { inventory, own, sessionId } = await join(room);
    const { id } = give(plugin, "gem", own);
    const { ref: socket } = room.clients.get(sessionId);
    // As when the client's receive window is full.
    socket._socket.cork();
    const reads = [];
    await patchesUntil(room, () => socket.isPaused || reads.push(inventory.act(id, "read")) > 200);
    assert.ok(socket.isPaused);
    const { bufferedAmount } = socket;
    const later = watch(inventory.act(id, "discard"));
    assert.equal(await later.settlesSoon(room), false);
    assert.ok(plugin.item(id) && bufferedAmount > 4 * 2 ** 20);
    socket._socket.uncork();
    for (const outcome of await Promise.all([...reads, later.promise])) value(outcome);
  });

  it("is closed if it sends and sends without acknowledging its join, which would queue every answer", async () => {
    const { room } = await startGame();
    const { sessionId, processId } = await matchMaker.joinById(room.roomId, {});
    const { port } = (await testServer()).server;
    const socket = new WebSocket(`ws://127.0.0.1:${port}/${processId}/${room.roomId}?sessionId=${sessionId}`);
    await once(socket, "message");
    const hello = Buffer.concat([Buffer.from([0x15, 1, 0xa0 + 15]), Buffer.from("inventory:hello")]);
    for (let sent = 0; sent < 40; sent++) socket.send(hello);
    const [{ code }] = await once(socket, "close");
    assert.equal(code, 4002);
  });
});
