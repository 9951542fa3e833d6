import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { InventoryPlugin, inventoryField, memoryStore } from "colyseus-inventory";
import { assertInSync as assertEqualsServer, testPlayer } from "colyseus-inventory/testing";
import { catalog } from "./catalog.ts";
import { PAUSED } from "./paused.ts";
import { afterTest, createRoom, testServer } from "./server.ts";
import { openWire } from "./wire.ts";

export const Marker = schema({ text: t.string() });
export const GameState = schema({ notes: t.map("string"), markers: t.map(Marker).view(), inventory: inventoryField() });

export const HERE = { x: 0, y: 0 };

/** A small game. Players stand at 0,0 until a test moves them, and join as `{ user }` to be saved. */
export function gameRoom({ world = {}, ...options } = {}) {
  return class Game extends Room {
    state = new GameState();
    patchRate = 4;
    autoDispose = false;
    positions = new Map();
    plugins = definePlugins([
      new InventoryPlugin({
        catalog,
        store: memoryStore(),
        template: "player",
        ...options,
        ...(world && {
          world: {
            save: false,
            reach: 2,
            sight: 10,
            position: ({ sessionId }) => (this.positions.has(sessionId) ? this.positions.get(sessionId) : HERE),
            ...world,
          },
        }),
      }),
    ]);

    onAuth(_client, { user }) {
      return user === undefined || { id: user };
    }

    onDrop(client) {
      this.allowReconnection(client, 20).catch(() => {});
    }
  };
}

export async function startGame(options = {}, extend = (Game) => Game) {
  const room = await createRoom(extend(gameRoom(options)));
  return {
    room,
    plugin: room.plugins.inventory,
    world: options.world === false ? undefined : room.plugins.inventory.world,
  };
}

/** Joins with the plain SDK, over a wire of its own. */
export async function joinPlain(room, options = {}, SdkClient = Client) {
  const wire = await openWire((await testServer()).server.port);
  afterTest(wire.close);
  const sdk = new SdkClient(wire.url);
  const connection = await sdk.joinById(room.roomId, options);
  Object.assign(connection.reconnection, { minUptime: 0, minDelay: 1, delay: 1, maxRetries: 50 });
  afterTest(() => {
    connection.reconnection.enabled = false;
  });
  return { wire, sdk, connection, sessionId: connection.sessionId };
}

export async function join(room, options = {}, connectOptions = {}) {
  const joined = await joinPlain(room, options);
  return {
    ...joined,
    ...(await testPlayer(joined.connection, connectOptions)),
    /** Cuts the line, and returns a function that lets the client reconnect. */
    async drop() {
      const { promise, resolve } = Promise.withResolvers();
      const noticed = new Promise((done) => room.clients.get(joined.sessionId).ref.once("close", done));
      const dropped = new Promise((done) => joined.connection.onDrop.once(done));
      joined.wire.barrier = promise;
      joined.wire.cut();
      await Promise.all([noticed, dropped]);
      return () => new Promise((done) => joined.connection.onReconnect.once(done) ?? resolve());
    },
  };
}

/** Has the server answer a player's requests before anything that a patch would do, and resolves with the outcomes. */
export async function beforeNextPatch(room, player, send) {
  const { patchRate } = room;
  room.patchRate = PAUSED;
  const requests = send();
  const { promise, resolve } = Promise.withResolvers();
  const stop = room.onMessage("sent", resolve);
  player.connection.send("sent");
  await promise;
  stop();
  room.patchRate = patchRate;
  return Promise.all(requests);
}

export function value(outcome) {
  assert.ok(outcome.ok, `refused: ${outcome.code} ${outcome.message}`);
  return outcome.value;
}

/** Makes one stack, and returns it. */
export function give(plugin, kind, to, options?) {
  return value(plugin.add(kind, to, options))[0];
}

/** Opens a trade with two offers, which both clients have seen. */
export async function openTrade(first, second, firstItems = [], secondItems = []) {
  value(await first.inventory.trade.request(second.sessionId));
  value(await second.inventory.trade.request(first.sessionId));
  value(await first.inventory.trade.offer(firstItems.map(({ id }) => id)));
  value(await second.inventory.trade.offer(secondItems.map(({ id }) => id)));
  await first.caughtUp();
}

/** Resolves when a condition on a client holds. */
export function until(inventory, condition) {
  return new Promise((resolve) => {
    const check = () => condition() && resolve(stop());
    const stop = inventory.subscribe(check);
    check();
  });
}

/** Also checks which inventories the player has open, and that no other has reached their state. */
export async function assertInSync(plugin, player, opened = []) {
  await assertEqualsServer(plugin, player);
  const { inventory } = player;
  assert.deepEqual(
    inventory.opened().map(({ id }) => id),
    opened.toSorted(),
  );
  const replicated = [...player.connection.state.inventory.inventories.keys()];
  assert.deepEqual(replicated.sort(), [inventory.id, inventory.inbox().id, ...opened].sort());
}
