import assert from "node:assert/strict";
import { Room } from "@colyseus/core";
import { Callbacks } from "@colyseus/sdk";
import { createCatalog, defineFragment } from "colyseus-inventory";
import { connectInventory } from "colyseus-inventory/client";
import { definitions } from "../support/catalog.ts";
import { assertInSync, GameState, give, HERE, join, joinPlain, startGame, until, value } from "../support/game.ts";
import { PAUSED } from "../support/paused.ts";
import { createRoom } from "../support/server.ts";
import { watchedStore } from "../support/watched-store.ts";

describe("the client", () => {
  it("gets its outcome with no further patch, if one showed the result while it was being saved", async () => {
    const store = watchedStore();
    const { room, plugin } = await startGame({ store });
    const { inventory, own } = await join(room, { user: "alice" });
    const gem = give(plugin, "gem", own);
    value(await plugin.saved());
    const save = store.hold("save");
    const moved = inventory.move(gem.id, { ...own, x: 3, y: 3 });
    await until(inventory, () => inventory.item(gem.id)?.place.x === 3);
    room.patchRate = PAUSED;
    assert.equal(inventory.pending().length, 1);
    save.proceed();
    value(await moved);
  });

  it("returns the same snapshots until they change, dry runs notwithstanding", async () => {
    const { room, plugin, world } = await startGame();
    const alice = await join(room);
    const { inventory, own } = alice;
    const [gem, bag] = [give(plugin, "gem", own), give(plugin, "bag", own)];
    const coins = give(plugin, "coin", { parent: bag.id }, { quantity: 5 });
    value(world.addItem({ kind: "gem", position: HERE }));
    await alice.caughtUp();
    const untouched = () => [
      inventory.item(coins.id),
      inventory.items(bag.id),
      inventory.itemsIn({ parent: bag.id }),
      inventory.containers(inventory.id),
      inventory.inventoryOf(inventory.id),
      inventory.worldItems(),
      inventory.chests(),
      inventory.opened(),
      inventory.inbox(),
      inventory.equipmentOf(alice.sessionId),
    ];
    const [before, all] = [untouched(), inventory.items(inventory.id)];

    assert.deepEqual(inventory.can((tx) => tx.clear(own) ?? inventory.items(inventory.id)).value, []);
    assert.equal(inventory.items(inventory.id), all);
    value(await inventory.move(gem.id, { ...own, x: 5, y: 3 }));
    await (await alice.drop())();
    await alice.caughtUp();
    assert.notEqual(inventory.items(inventory.id), all);
    for (const [index, snapshot] of untouched().entries()) {
      assert.equal(snapshot, before[index]);
      assert.ok(Object.isFrozen(snapshot));
    }
  });

  it("tells subscribers of pending requests and of changes, and of nothing else", async () => {
    const { room, plugin } = await startGame();
    const alice = await join(room);
    const { inventory, own } = alice;
    const gem = give(plugin, "gem", own);
    await alice.caughtUp();
    const heard = [];
    const { subscribe } = inventory;
    const stop = subscribe(() => heard.push([inventory.isPending(gem.id), inventory.item(gem.id).place.x]));
    inventory.on("moved", ({ before, item }) => heard.push(`${before.place.x} to ${item.place.x}`));

    value(await inventory.move(gem.id, { ...own, x: 2, y: 0 }));
    room.state.notes.set("the game's", "own change");
    await new Promise((done) => alice.connection.onStateChange.once(done));
    stop();
    await alice.caughtUp();
    assert.deepEqual(heard, [[true, 0], "0 to 2", [true, 2], [false, 2]]);
  });

  it("fetches the catalog only when its cache lacks that hash", async () => {
    const catalogCache = new Map();
    const fetches = async (room) => (await join(room, {}, { catalogCache })).wire.received().includes("Anvil");
    const { room } = await startGame();
    const changed = createCatalog([definitions, { items: [{ kind: "new", name: "New" }] }]);
    assert.deepEqual(
      [await fetches(room), await fetches(room), await fetches((await startGame({ catalog: changed })).room)],
      [true, false, true],
    );
    for (const hash of catalogCache.keys()) catalogCache.set(hash, "{ damaged");
    assert.deepEqual([await fetches(room), await fetches(room)], [true, false]);
    await join(room);
    assert.equal((await join(room)).wire.received().includes("Anvil"), false, "there is a cache by default");
  });

  it("runs a game's fragments in `can`", async () => {
    const swelling = defineFragment({
      tag: "game/swelling",
      settings: (z) => z.strictObject({ most: z.int() }),
      capabilities: ({ most }) => ({ maxStack: most }),
      size: (_, size, state) => (state.wet ? { w: 2, h: 2 } : size),
    });
    const sponge = { kind: "sponge", name: "Sponge", tags: { "game/swelling": { most: 4 } } };
    const catalog = createCatalog([definitions, { items: [sponge] }], { fragments: [swelling] });
    const { room } = await startGame({ catalog, template: "tiny" });
    const { inventory, own } = await join(room, {}, { fragments: [swelling] });
    assert.ok(inventory.can((tx) => tx.add("sponge", own, { quantity: 4 })).ok);
    assert.equal(inventory.can((tx) => tx.add("sponge", own, { state: { wet: true } })).code, "no_space");
    assert.equal((await join(room)).inventory.catalog.definition("sponge").maxStack, 4);
  });

  it("keeps a burst of requests in order and within the room's limits", async () => {
    for (const [maxMessagesPerSecond, count] of [
      [Infinity, 700],
      [40, 42],
    ]) {
      const { room, plugin } = await startGame({ template: "warehouse", limits: { requestsPerSecond: Infinity } });
      room.maxMessagesPerSecond = maxMessagesPerSecond;
      const alice = await join(room);
      const coins = Array.from({ length: count }, (_, index) =>
        give(plugin, "coin", alice.own, { quantity: 2, state: { index } }),
      );
      const halves = await Promise.all(coins.map(({ id }) => alice.inventory.split(id, { quantity: 1 })));
      assert.deepEqual(halves.map(value), plugin.items(alice.inventory.id).slice(count));
    }
  });

  it("gets its outcome while a test spies on the message", async () => {
    const { room } = await startGame();
    const { inventory } = await join(room);
    const spied = room.waitForMessage("inventory:request");
    assert.equal((await inventory.open("none")).code, "not_found");
    assert.ok((await spied)[1].includes("open"));
  });

  it("is made once for a room, and says what is wrong with a room that cannot have one", async () => {
    const alice = await join((await startGame()).room);
    assert.equal(await connectInventory(alice.connection), alice.inventory);
    const plain = await createRoom(
      class extends Room {
        state = new GameState();
      },
    );
    await assert.rejects(connectInventory((await joinPlain(plain)).connection), /Does it have InventoryPlugin/);
    await assert.rejects(
      connectInventory((await joinPlain(await createRoom(class extends Room {}))).connection),
      /inventoryField/,
    );
  });

  it("says that a server of the first release must be upgraded", async () => {
    const welcome = { field: "inventory", token: "t", nextSeq: 1, catalogHash: "h" };
    const old = await createRoom(
      class extends Room {
        state = new GameState();
        messages = { "inventory:hello": () => ({ ok: true, value: welcome }) };
      },
    );
    await assert.rejects(connectInventory((await joinPlain(old)).connection), /0\.1\.0.*Upgrade the server first/);
  });

  it("shares a room with the game's own schema callbacks", async () => {
    const { room, plugin } = await startGame();
    const alice = await join(room);
    const notes = [];
    Callbacks.get(alice.connection).onAdd("notes", (note) => notes.push(note));
    room.state.notes.set("a", "hello");
    give(plugin, "gem", alice.own);
    await assertInSync(plugin, alice);
    assert.deepEqual(notes, ["hello"]);
  });
});

describe("a plain SDK client", () => {
  it("follows its items through schema callbacks, and moves them with room.request", async () => {
    const { room, plugin } = await startGame({ template: "starter" });
    const { connection, sessionId } = await joinPlain(room);
    const [callbacks, heard] = [Callbacks.get(connection), []];
    const { items: kinds } = JSON.parse(value(await connection.request("inventory:catalog")));
    value(await connection.request("inventory:hello"));
    const { players, inventories } = connection.state.inventory;
    const id = players.get(sessionId).inventory;
    const own = inventories.get(id);
    callbacks.onAdd(own, "items", (item) => {
      heard.push(`add ${kinds[item.kind].name}`);
      callbacks.listen(item, "slot", (slot, before) => before && heard.push(`slot ${slot}`));
      callbacks.listen(item, "quantity", (quantity, before) => before && heard.push(`quantity ${quantity}`));
    });
    callbacks.onRemove(own, "items", (item) => heard.push(`remove ${kinds[item.kind].name}`));

    const gem = give(plugin, "gem", { parent: id });
    await connection.request("inventory:hello");
    value(await connection.request("inventory:request", { verb: "move", item: gem.id, to: { parent: id, slot: 7 } }));
    value(plugin.spend("coin", { parent: id }, { quantity: 4 }));
    await connection.request("inventory:hello");
    value(await connection.request("inventory:request", { verb: "drop", item: gem.id }));
    assert.deepEqual(heard, ["add Coin", "add Gem", "slot 7", "quantity 6", "remove Gem"]);
  });
});
