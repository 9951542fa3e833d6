import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";
import { defineVerb } from "colyseus-inventory";
import { catalogWith } from "../support/catalog.ts";
import { give, join, joinPlain, startGame, value } from "../support/game.ts";
import { afterTest } from "../support/server.ts";

const catalog = catalogWith({
  inventories: [{ id: "roomy", containers: { main: { grid: { w: 20, h: 20 } }, belt: { slots: 2 } } }],
});
const echo = defineVerb({
  name: "game/echo",
  input: (z) => z.strictObject({ to: z.json(), from: z.json().optional() }),
  run: (_, { to }) => to,
});

async function start() {
  const game = await startGame({ catalog, template: "roomy", verbs: [echo] });
  const alice = await join(game.room);
  const { id } = alice.inventory;
  return { ...game, ...alice, id, main: { parent: id, container: "main" } };
}

describe("the short form", () => {
  it("takes under 120 bytes for a move, its patch and its answer, and gives the items as they arrived", async () => {
    const { plugin, inventory, wire, caughtUp, main, id } = await start();
    const [gem, coins] = [give(plugin, "gem", main), give(plugin, "coin", main, { state: { mint: "Lima" } })];
    await caughtUp();
    const before = wire.bytesSent + wire.bytesReceived();
    const moved = value(await inventory.move(gem.id, { ...main, x: 17, y: 13 }));
    assert.ok(wire.bytesSent + wire.bytesReceived() - before < 120);
    assert.deepEqual(moved, [plugin.item(gem.id)]);

    const places = [{ parent: id, container: "belt", slot: 1 }, { ...main, x: 0, y: 9, rot: 90 }, { parent: id }];
    const seen = [];
    plugin.on("moved", ({ item }) => seen.push([item]));
    const outcomes = await Promise.all(places.map((to) => inventory.perform("move", { item: coins.id, to })));
    assert.deepEqual(outcomes.slice(0, seen.length).map(value), seen);
    assert.ok(seen.length >= 2);
  });

  it("takes under 20 bytes for each item that moveAll leaves", async () => {
    const { plugin, inventory, wire, caughtUp, main, id } = await start();
    value(plugin.add("gem", main, { quantity: 200 }));
    await caughtUp();
    const before = wire.bytesReceived();
    const left = value(await inventory.moveAll(main, { parent: id, container: "belt" }));
    assert.ok(left.length > 100 && wire.bytesReceived() - before < 20 * left.length);
    assert.deepEqual(left, plugin.itemsIn(main));
  });

  it("leaves a game's fields and values as they are, however like places and items they look", async () => {
    const { inventory, main } = await start();
    const item = { id: "a", kind: "gem", quantity: 1, place: main, state: {} };
    const lookalikes = [
      { kind: "none" },
      { more: 1 },
      { place: { ...main, x: null } },
      { place: { z: 1 } },
      { state: 1 },
    ];
    for (const to of [main, ["a", 1], [], [item], ...lookalikes.map((change) => [item, { ...item, ...change }])]) {
      assert.deepEqual(value(await inventory.perform(echo, { to, from: to })), to);
    }
  });

  it("still refuses a place with a null or an unknown field", async () => {
    const { plugin, inventory, caughtUp, main } = await start();
    const { id } = give(plugin, "gem", main);
    await caughtUp();
    for (const more of [{ x: null }, { z: 1 }]) {
      assert.equal((await inventory.move(id, { ...main, ...more })).code, "bad_request");
    }
  });

  it("works as the wire's page has it, and refuses a malformed list", async () => {
    const { room, plugin } = await startGame({ catalog, template: "roomy" });
    const { connection, sessionId } = await joinPlain(room);
    const send = (list) => connection.request("inventory:request", list);
    const parent = plugin.player(sessionId).id;
    const { id } = give(plugin, "coin", { parent, container: "main", x: 2, y: 4 }, { quantity: 30 });
    const move = [1, 1, "move", { item: id, to: [parent, "main", 3, 0, 0, null], from: [2, 4, 0, null] }];
    const answer = [[id, catalog.kindNumber("coin"), 30, null]];
    assert.deepEqual([await send(move), await send(move)], [answer, answer]);
    assert.equal((await send([2, 2, ...move.slice(2)])).code, "stale");

    const tooLong = { item: id, to: [0, parent, "main", 3, 0, 0, null] };
    const lists = [
      [],
      [0, 0, "cancel", {}],
      [3, 3, "cancel"],
      [4, 4, "cancel", []],
      [5, 5, 5, {}],
      [6, 6, "move", tooLong],
    ];
    for (const list of [...lists, [7, 7, "cancel", {}, "yes"], [8, 8, "cancel", { verb: "sort" }]]) {
      assert.equal((await send(list)).code, "bad_request", JSON.stringify(list));
    }
  });
});

describe("the catalog", () => {
  it("reaches the package's client compressed, and any client in the form that it asks for", async () => {
    const items = Array.from({ length: 2000 }, (_, index) => ({ kind: `junk/${index}`, name: "Épée ☃" }));
    const { room } = await startGame({ catalog: catalogWith({ items }) });
    const { connection, wire, inventory } = await join(room);
    const joining = wire.bytesReceived();
    const text = value(await connection.request("inventory:catalog"));
    assert.ok(joining < text.length / 5);
    assert.equal(inventory.catalog.definition("junk/1999").name, "Épée ☃");
    assert.equal(String(gunzipSync(value(await connection.request("inventory:catalog", "gzip")))), text);
  });

  // React Native has no DecompressionStream, and jsdom's Blob has no stream.
  for (const [object, missing] of [
    [globalThis, "DecompressionStream"],
    [Blob.prototype, "stream"],
  ]) {
    it(`reaches a client whose platform has no ${missing}`, async () => {
      const { room } = await startGame();
      const descriptor = Object.getOwnPropertyDescriptor(object, missing);
      afterTest(() => Object.defineProperty(object, missing, descriptor));
      delete object[missing];
      const { inventory } = await join(room, {}, { catalogCache: new Map() });
      assert.equal(inventory.catalog.definition("gem").kind, "gem");
    });
  }
});
