// What each game is put through. It is compiled both as ESM and as CommonJS, so it has no top-level await.
import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { Schema } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { matchMaker, type Room, Server } from "colyseus";
import { createCatalog, type InventoryPluginOptions, InventoryState, type Outcome } from "colyseus-inventory";
import { CLOSED_BY_NEWER_LOGIN, connectInventory } from "colyseus-inventory/client";
import { sqliteStore } from "colyseus-inventory/sqlite";

const catalog = createCatalog({
  items: [
    { kind: "coin", name: "Coin", tags: { "inventory/stackable": { maxStack: 100 } } },
    { kind: "sword", name: "Sword", size: { w: 1, h: 3 }, tags: { "item/durability": { max: 80 } } },
  ],
  inventories: [
    { id: "player", containers: { main: { grid: { w: 4, h: 4 } } }, startingItems: [{ kind: "coin", quantity: 5 }] },
    { id: "crate", containers: { main: { slots: 4 } }, startingItems: [{ kind: "sword" }] },
  ],
  spawners: [{ id: "crate", position: { x: 1, y: 0 }, chest: "crate" }],
});

export const options: InventoryPluginOptions = {
  catalog,
  store: sqliteStore(join(mkdtempSync("saves-"), "inventory.db")),
  template: "player",
  owner: (_, { user }) => String(user),
  world: { save: false, position: () => ({ x: 0, y: 0 }), reach: 2, sight: 10 },
  // Too long to wait out: a takeover ends only if the rooms hear each other through the game's presence.
  saving: { takeoverMs: 3_600_000 },
  veto({ verb }) {
    if (verb === "sort") throw new Error("a faulty veto");
    return false;
  },
};

function value<T>(outcome: Outcome<T>): T {
  assert.ok(outcome.ok, JSON.stringify(outcome));
  return outcome.value;
}

/** The room must show each client, and no other, a `diary` under its session id, with its user's name as `text`. */
export async function play(GameRoom: new () => Room): Promise<void> {
  const logged: unknown[] = [];
  const logger = { ...console, error: (first: unknown) => logged.push(first) };
  const server = new Server({ greet: false, gracefullyShutdown: false, logger });
  server.define("game", GameRoom);
  await server.listen(0, "127.0.0.1");
  const address = server.transport.server?.address() as AddressInfo;
  const enter = async (roomId: string, user: string) => {
    const room = await new Client(`ws://127.0.0.1:${address.port}`).joinById(roomId, { user });
    const inventory = await connectInventory(room);
    const left = new Promise((resolve) => room.onLeave(resolve));
    const held = () => inventory.items(inventory.id).map(({ kind, quantity, state }) => ({ kind, quantity, state }));
    return { room, inventory, left, held: () => held().sort((a, b) => a.kind.localeCompare(b.kind)) };
  };
  const [first, second] = [await matchMaker.createRoom("game", {}), await matchMaker.createRoom("game", {})];
  const [ann, bob] = [await enter(first.roomId, "ann"), await enter(first.roomId, "bob")];

  const crate = value(await ann.inventory.open("crate"));
  // @ts-expect-error It would pass if the package's types had not been found.
  crate satisfies number;
  value(await ann.inventory.moveAll({ parent: crate }, { parent: ann.inventory.id }));
  const coins = { kind: "coin", quantity: 5, state: {} };
  const loot = [coins, { kind: "sword", quantity: 1, state: { durability: 80 } }];
  assert.deepEqual(ann.held(), loot);

  assert.equal((await bob.inventory.sort({ parent: bob.inventory.id })).ok, false);
  assert.deepEqual(logged, ["colyseus-inventory: A request failed."]);
  assert.deepEqual(bob.held(), [coins]);
  assert.equal(bob.room.state.inventory.inventories.has(ann.inventory.id), false);
  assert.deepEqual(ann.room.state.diaries.toJSON(), { [ann.room.sessionId]: { text: "ann" } });
  assert.deepEqual(bob.room.state.diaries.toJSON(), { [bob.room.sessionId]: { text: "bob" } });

  const annAgain = await enter(second.roomId, "ann");
  assert.equal(await ann.left, CLOSED_BY_NEWER_LOGIN);
  assert.deepEqual(annAgain.held(), loot);

  await server.gracefullyShutdown(false);
  assert.equal(logged.length, 1, String(logged));
  console.log(`Played with ${InventoryState.prototype instanceof Schema ? "one copy" : "two copies"} of schema.`);
}
