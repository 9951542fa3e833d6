import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { createCatalog, InventoryPlugin, memoryStore, SavedInventories } from "colyseus-inventory";
import { catalog, definitions } from "../support/catalog.ts";
import { assertInSync, GameState, gameRoom, give, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { createRoom } from "../support/server.ts";
import { watchedStore } from "../support/watched-store.ts";

const own = (room, client) => ({ parent: room.plugins.inventory.player(client).id });

async function savedCount(store, owner, kind) {
  const copy = await new SavedInventories({ catalog, store }).read({ owner });
  return copy.count(copy.inventories[0], kind);
}

describe("a room's lifecycle", () => {
  it("runs the plugin once in the first room of a class with onUncaughtException, and in a subclass", async () => {
    const store = watchedStore();
    class Catching extends gameRoom({ store }) {
      onUncaughtException() {}
      onCreate() {}
      onJoin(client) {
        give(this.plugins.inventory, "gem", own(this, client));
      }
      onLeave() {}
    }
    for (const RoomClass of [Catching, class extends Catching {}]) {
      const { inventory } = await join(await createRoom(RoomClass), { user: RoomClass.name || "sub" });
      assert.equal(inventory.count(inventory.id, "gem"), 1);
    }
    assert.deepEqual([store.calls("openRoom"), store.calls("take")], [2, 2]);
  });

  it("saves what onLeave and onDispose did, even if they throw", async () => {
    const store = watchedStore();
    const { room } = await startGame(
      { store, world: { save: "island" } },
      (Game) =>
        class extends Game {
          onLeave(client) {
            give(this.plugins.inventory, "gem", own(this, client));
            throw new Error("onLeave's bug");
          }
          onDispose() {
            value(this.plugins.inventory.world.addItem({ kind: "sword", position: { x: 0, y: 0 } }));
            throw new Error("onDispose's bug");
          }
        },
    );
    const alice = await join(room, { user: "alice" });
    await Promise.all([store.released("player:alice"), alice.connection.leave()]);
    assert.equal(await savedCount(store, "alice", "gem"), 1);
    await room.disconnect();
    assert.equal((await startGame({ store, world: { save: "island" } })).world.worldItems().length, 1);
    assert.match(takeLogs(), /onDispose's bug/);
  });

  const waysToWait = {
    "awaits allowReconnection in onLeave": (seconds) => ({
      onDrop: undefined,
      async onLeave(client) {
        await this.allowReconnection(client, seconds()).catch(() => {});
      },
    }),
    "calls allowReconnection in onLeave without awaiting": (seconds) => ({
      onDrop: undefined,
      onLeave(client) {
        this.allowReconnection(client, seconds()).catch(() => {});
      },
    }),
    "calls allowReconnection in onDrop": (seconds) => ({
      onDrop(client) {
        this.allowReconnection(client, seconds()).catch(() => {});
      },
    }),
  };
  for (const [name, hooks] of Object.entries(waysToWait)) {
    it(`keeps an inventory over a reconnection, and releases it at the end, if the room ${name}`, async () => {
      const store = watchedStore();
      let seconds = 20;
      const { room, plugin } = await startGame({ store }, (Game) => {
        Object.assign(
          Game.prototype,
          hooks(() => seconds),
        );
        return Game;
      });
      const alice = await join(room, { user: "alice" });
      const gem = give(plugin, "gem", alice.own);
      await (await alice.drop())();
      value(await alice.inventory.move(gem.id, { ...alice.own, x: 2, y: 2 }));
      await assertInSync(plugin, alice);
      assert.equal(store.calls("take"), 1);

      seconds = 0.01;
      alice.connection.reconnection.enabled = false;
      await Promise.all([store.released("player:alice"), alice.drop()]);
      assert.throws(() => plugin.player(alice.sessionId), /has no inventory here/);
    });
  }

  it("waits for a slow last save before the room is disposed", async () => {
    const store = watchedStore();
    const { room, plugin } = await startGame({ store });
    const alice = await join(room, { user: "alice" });
    const save = store.hold("save");
    give(plugin, "gem", alice.own);
    const order = [];
    const disposed = room.disconnect().then(() => order.push("disposed"));
    await Promise.all([save.reached, new Promise((done) => alice.connection.onLeave(done))]);
    order.push("saving");
    save.proceed();
    await disposed;
    assert.deepEqual(order, ["saving", "disposed"]);
    assert.equal(await savedCount(store, "alice", "gem"), 1);
  });

  it("releases an inventory when the room's onJoin refuses, or the room closes during the load", async () => {
    const store = watchedStore();
    const { room } = await startGame(
      { store },
      (Game) =>
        class extends Game {
          onJoin() {
            throw new Error("No entry.");
          }
        },
    );
    await Promise.all([store.released("player:alice"), assert.rejects(join(room, { user: "alice" }), /No entry/)]);

    const load = store.hold("load");
    const refused = assert.rejects(join(room, { user: "bob" }));
    await load.reached;
    const disposed = room.disconnect();
    load.proceed();
    await Promise.all([refused, disposed]);
    assert.equal((await store.findHold("player:bob")).holder, null);
    assert.match(takeLogs(), /No entry/);
  });

  it("keeps a join that the plugin refused from the room's onLeave, and frees its seat", async () => {
    const owner = (_, { user }) => user ?? assert.fail("No such character.");
    const { room } = await startGame(
      { owner },
      (Game) =>
        class extends Game {
          maxClients = 2;
          onLeave(client) {
            own(this, client);
          }
        },
    );
    await join(room, { user: "alice" });
    await assert.rejects(join(room), /No such character/);
    assert.ok((await join(room, { user: "bob" })).inventory.id);
    assert.match(takeLogs(), /No such character/);
  });

  it("saves what a slow onLeave does, though Colyseus disposes of the room meanwhile", async () => {
    const store = watchedStore();
    const disposing = Promise.withResolvers();
    const { room } = await startGame(
      { store },
      (Game) =>
        class extends Game {
          autoDispose = true;
          onDrop() {}
          async onLeave(client) {
            if (client.auth.id === "slow") await disposing.promise;
            give(this.plugins.inventory, "gem", own(this, client));
          }
          onDispose() {
            setImmediate(disposing.resolve);
          }
        },
    );
    const players = [await join(room, { user: "slow" }), await join(room, { user: "quick" })];
    const released = store.released("player:slow");
    for (const player of players) {
      player.connection.reconnection.enabled = false;
      await player.drop();
    }
    await released;
    assert.equal(await savedCount(store, "slow", "gem"), 1);
  });

  it("is neither disposed of nor patched for the game while the plugin waits for the store", async () => {
    const store = watchedStore();
    const calls = [];
    const load = store.hold("load");
    const starting = startGame(
      { store, world: { save: "island" } },
      (Game) =>
        class extends Game {
          autoDispose = true;
          seatReservationTimeout = 0.02;
          #patches = 0;
          broadcastPatch() {
            if (++this.#patches === 15) load.proceed();
            return super.broadcastPatch();
          }
          onCreate() {
            calls.push("onCreate");
          }
          onBeforePatch() {
            calls.push("onBeforePatch");
          }
          onDispose() {
            calls.push("onDispose");
          }
        },
    );
    await Promise.all([starting, store.closed()]);
    assert.deepEqual([calls[0], calls.at(-1)], ["onCreate", "onDispose"]);
  });

  it("lets go of its world, and is not listed, if it is disposed of during the game's own onCreate", async () => {
    const store = watchedStore();
    const starting = startGame(
      { store, world: { save: "island" } },
      (Game) =>
        class extends Game {
          autoDispose = true;
          seatReservationTimeout = 0.01;
          onCreate = () => store.closed();
        },
    );
    await assert.rejects(starting, /disposed of before its onCreate had ended/);
    assert.equal((await store.findHold("world:island")).holder, null);
    takeLogs();
  });

  it("takes nothing from the store once it has closed", async () => {
    const store = watchedStore();
    const { room, plugin, world } = await startGame({ store });
    value(world.addChest({ id: "vault", template: "crate", position: { x: 0, y: 0 }, save: true }));
    const player = plugin.player((await join(room, { user: "alice" })).sessionId);
    const slow = store.hold("findHold");
    const opening = player.open("vault");
    await slow.reached;
    await Promise.all([room.disconnect(), store.released("player:alice").then(slow.proceed)]);
    assert.deepEqual([(await opening).ok, (await player.open("vault")).ok], [false, false]);
    assert.deepEqual(await store.findHold("chest:vault"), { epoch: 0, holder: null });
  });

  it("accepts a state that is assigned in onCreate, even twice", async () => {
    const { room, plugin } = await startGame(
      { template: "starter" },
      (Game) =>
        class extends Game {
          state = undefined;
          async onCreate() {
            this.state = new GameState();
            await this.waitForNextPatch();
            this.state = new GameState();
          }
        },
    );
    room.state = new GameState();
    await assertInSync(plugin, await join(room));
  });

  it("works in a room that sends its patches by hand", async () => {
    const { room, plugin } = await startGame(
      { template: "starter" },
      (Game) =>
        class extends Game {
          patchRate = null;
          onCreate() {
            this.setTimestep(() => this.broadcastPatch(), 5);
          }
        },
    );
    await assertInSync(plugin, await join(room));
  });

  it("works in a room that sends no patches, and leaves the game's own changes unsent", async () => {
    const { room, plugin } = await startGame(
      { template: "starter" },
      (Game) =>
        class extends Game {
          patchRate = 0;
        },
    );
    const alice = await join(room, { user: "alice" });
    room.state.notes.set("move", "hidden");
    const gem = give(plugin, "gem", alice.own);
    value(await alice.inventory.discard(gem.id));
    assert.equal(alice.connection.state.notes.size, 0);
    room.broadcastPatch();
    await assertInSync(plugin, alice);
    assert.equal(alice.connection.state.notes.get("move"), "hidden");
  });
});

describe("a mistake in setting up", () => {
  const good = { catalog, store: memoryStore(), template: "player" };
  const world = { save: false, position: () => undefined, reach: 1, sight: 2 };
  const crowded = { id: "crowded", containers: { main: { slots: 1 } }, startingItems: [{ kind: "gem", quantity: 2 }] };

  for (const [options, message] of [
    [{ store: undefined }, /options.store must be a store/],
    [{ catalog: Promise.resolve(catalog) }, /options.catalog must be a catalog.*await loadCatalog/],
    [{ template: "playr" }, /no inventory template "playr". Did you mean "player"/],
    [{ tempate: "player" }, /options.tempate is not a known field. Did you mean "template"/],
    [{ world: { ...world, save: undefined } }, /options.world.save must be a name, or false/],
    [{ world: { ...world, reach: 3 } }, /"reach" above "sight"/],
    [
      { catalog: createCatalog([definitions, { inventories: [crowded] }]) },
      /definitions\[1\]: the starting items of "crowded" do not fit/,
    ],
  ]) {
    it(`throws ${message}`, () => assert.throws(() => new InventoryPlugin({ ...good, ...options }), message));
  }

  const roomWith = (fields) =>
    class extends Room {
      constructor() {
        super();
        Object.assign(this, { state: new GameState(), plugins: definePlugins([new InventoryPlugin(good)]) }, fields());
      }
    };

  for (const [fields, message] of [
    [() => ({ state: new (schema({ score: t.number() }))() }), /add `inventory: inventoryField\(\)`/],
    [() => ({ state: undefined }), /add `inventory: inventoryField\(\)`/],
    [() => ({ messages: { "inventory:request": () => {} } }), /"inventory:request" belongs to InventoryPlugin/],
    [
      () => ({ plugins: definePlugins([new InventoryPlugin({ ...good, world: { ...world, map: "feld" } })]) }),
      /Did you mean "field"/,
    ],
    [
      () => ({ plugins: definePlugins({ inventory: new InventoryPlugin(good), bank: new InventoryPlugin(good) }) }),
      /A room has one InventoryPlugin/,
    ],
  ]) {
    it(`refuses the room with ${message}`, async () => {
      await assert.rejects(createRoom(roomWith(fields)), message);
      assert.match(takeLogs(), message);
    });
  }

  it("refuses a second room that shares a plugin with the first, which goes on working", async () => {
    const plugin = new InventoryPlugin(good);
    const Sharing = roomWith(() => ({ plugins: definePlugins([plugin]) }));
    const first = await createRoom(Sharing);
    await assert.rejects(createRoom(Sharing), /already serves a room/);
    await assertInSync(plugin, await join(first));
    assert.throws(() => plugin.world, /no world/);
    assert.match(takeLogs(), /already serves/);
  });
});
