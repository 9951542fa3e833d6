import assert from "node:assert/strict";
import { memoryStore, spawnersFromTiled } from "colyseus-inventory";
import { catalogWith } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { HERE, join, startGame, value } from "../support/game.ts";

describe("seeding", () => {
  const mapOf = async (seed) => {
    const { plugin, world } = await startGame({ world: { map: "field", seed } });
    const chests = world.chests().map(({ inventory, ...chest }) => ({ ...chest, items: plugin.items(inventory) }));
    return { items: world.worldItems(), chests };
  };

  it("runs a fixed kind, a weighted list, a loot table and a chest", async () => {
    const { items, chests } = await mapOf("one");
    const kindsAt = (x) => items.filter(({ position }) => position.x === x).map(({ kind }) => kind);
    assert.deepEqual(kindsAt(1), ["coin"]);
    assert.match(kindsAt(2).join(), /^(gem|helmet)$/);
    assert.ok(kindsAt(3).includes("sword") && kindsAt(3).length > 1);
    assert.deepEqual(
      chests.map(({ id, items }) => [id, items[0].kind]),
      [["boxed", "sword"]],
    );
  });

  it("makes the same map for the same seed, and another for another or none", async () => {
    assert.deepEqual(await mapOf("one"), await mapOf(() => "one"));
    assert.notDeepEqual(await mapOf("one"), await mapOf("two"));
    const unseeded = await Promise.all([mapOf(), mapOf(), mapOf()]);
    assert.ok(new Set(unseeded.map((map) => JSON.stringify(map))).size > 1);
  });

  it("seeds each id once, and throws on a mistake", async () => {
    const { world } = await startGame();
    assert.deepEqual(world.worldItems(), [], "spawners of other maps do not run");
    value(world.addItem({ id: "welcome", kind: "gem", position: HERE }));
    assert.equal(world.addItem({ id: "welcome", kind: "gem", position: HERE }).code, "already_seeded");
    assert.throws(() => world.addItem({ kind: "gemm", position: HERE }), /Did you mean "gem"/);
    assert.throws(() => world.addItem({ kind: "gem", position: { x: 1 } }), /position must be/);
    assert.throws(() => world.addItem({ kind: "gem", count: 2, position: HERE }), /count is not a known field/);
    assert.throws(() => world.addChest({ template: "crates", position: HERE }), /Did you mean "crate"/);
    assert.throws(() => world.addChest({ template: "crate", position: HERE, loot: "none" }), /no loot table/);
    assert.equal(world.worldItems().length + world.chests().length, 1);
  });
});

describe("a spawner", () => {
  const start = (spawners, world = {}, store = memoryStore()) =>
    startGame({ store, catalog: catalogWith({ spawners }), world: { seed: "fixed", ...world } });
  const brief = (world) => world.worldItems().map(({ kind, quantity, position }) => ({ kind, quantity, position }));
  const meadow = {
    id: "meadow",
    area: { center: { x: 100, y: 0 }, radius: 5 },
    kind: "coin",
    quantity: { min: 1, max: 100 },
    maxAlive: 400,
    chance: 0.25,
  };

  it("scatters by its chance over its area, on the game's ground", async () => {
    const { world } = await start([meadow], { ground: ({ x, y }) => ({ x, y, z: x / 2 }) });
    const spots = world.worldItems().map(({ position }) => position);
    assert.ok(spots.length > 70 && spots.length < 130, `${spots.length} of 400 at a quarter`);
    assert.equal(new Set(spots.map(({ x }) => x)).size, spots.length);
    assert.ok(spots.every(({ x, y, z }) => Math.hypot(x - 100, y) <= 5 && z === x / 2));
  });

  it("rolls the same whatever other spawners there are", async () => {
    const alone = brief((await start([meadow])).world);
    const other = { ...meadow, id: "other", kind: "gem", quantity: 1 };
    const together = brief((await start([other, meadow, { ...other, id: "third" }])).world);
    assert.deepEqual(
      together.filter(({ kind }) => kind === "coin"),
      alone,
    );
  });

  it("keeps at most maxAlive, and replaces each a while after it has gone", async () => {
    const pass = stopClock();
    const { room, world } = await start([{ id: "mine", position: HERE, kind: "gem", maxAlive: 2, respawnMs: 1000 }]);
    const { inventory, caughtUp } = await join(room);
    const after = async (ms) => {
      pass(ms);
      await caughtUp();
      return world.worldItems().length;
    };
    assert.equal(await after(5000), 2);
    value(await inventory.pickUp(inventory.worldItems()[0].id));
    assert.equal(await after(400), 1);
    value(await inventory.pickUp(inventory.worldItems()[0].id));
    assert.deepEqual([await after(599), await after(1), await after(400), await after(5000)], [0, 1, 2, 2]);
  });

  it("keeps its wait over a restart, and without respawnMs never spawns again", async () => {
    const [pass, store] = [stopClock(), memoryStore()];
    const spawners = [
      { id: "mine", position: HERE, kind: "gem", respawnMs: 1000 },
      { id: "once", position: HERE, kind: "sword" },
    ];
    const visit = async () => {
      const { room } = await start(spawners, { save: "island" }, store);
      const { inventory, caughtUp } = await join(room, { user: "alice" });
      await caughtUp();
      const found = inventory.worldItems();
      for (const { id } of found) value(await inventory.pickUp(id));
      await room.disconnect();
      return found.map(({ kind }) => kind);
    };
    assert.deepEqual(await visit(), ["gem", "sword"]);
    pass(999);
    assert.deepEqual(await visit(), []);
    pass(1);
    assert.deepEqual(await visit(), ["gem"]);
  });

  it("replaces a chest that has despawned, with new loot", async () => {
    const pass = stopClock();
    const drop = { id: "drop", position: HERE, chest: "crate", kind: "gem", despawnMs: 100, respawnMs: 50 };
    const { room } = await start([drop]);
    const { inventory, caughtUp } = await join(room);
    const [first] = inventory.items(value(await inventory.open("drop")));
    value(await inventory.close("drop"));
    pass(100);
    await caughtUp();
    assert.deepEqual([inventory.chests(), inventory.opened()], [[], []]);
    pass(50);
    await caughtUp();
    assert.notEqual(inventory.items(value(await inventory.open("drop")))[0].id, first.id);
  });

  it("waits while the ground is full", async () => {
    const pass = stopClock();
    const { room, world } = await start([{ id: "mine", position: HERE, kind: "gem", maxAlive: 3 }], { maxItems: 2 });
    const { inventory, caughtUp } = await join(room);
    assert.equal(world.worldItems().length, 2);
    for (const { id } of inventory.worldItems()) value(await inventory.pickUp(id));
    pass(5000);
    await caughtUp();
    assert.equal(world.worldItems().length, 1);
  });

  it("makes a bag with its contents and state", async () => {
    const contents = [{ kind: "coin", quantity: 120 }, { table: "SECRET-TABLE" }];
    const { plugin, world } = await start([
      { id: "kit", position: HERE, kind: "bag", state: { dye: "red" }, contents },
    ]);
    const [bag, ...others] = world.worldItems();
    assert.deepEqual([bag.state, others, plugin.count(bag.id, "sword")], [{ dye: "red" }, [], 1]);
    assert.ok(plugin.count(bag.id, "coin") >= 120);
  });

  it("comes from a Tiled map, and runs once if onCreate asks for it early", async () => {
    const properties = [{ name: "kind", type: "string", value: "gem" }];
    const point = { id: 17, type: "spawner", point: true, x: 3, y: 4, width: 0, height: 0, rotation: 0, properties };
    const layers = [{ type: "objectgroup", name: "loot", objects: [point] }];
    const map = { type: "map", orientation: "orthogonal", tilewidth: 16, tileheight: 16, tilesets: [], layers };
    let early = [];
    const { room } = await startGame(
      { catalog: catalogWith({ spawners: spawnersFromTiled(map, { map: "cave" }) }), world: { map: "cave" } },
      (Game) =>
        class extends Game {
          onCreate() {
            this.plugins.inventory.world.runSpawners();
            early = this.plugins.inventory.world.worldItems();
          }
        },
    );
    assert.deepEqual(
      early.map(({ kind, position }) => [kind, position]),
      [["gem", { x: 3, y: 4 }]],
    );
    assert.deepEqual((await join(room)).inventory.worldItems(), early);
  });

  it("runs after onCreate, so that the game's hooks and listeners are ready", async () => {
    const seen = [];
    await startGame(
      { catalog: catalogWith({ spawners: [{ id: "tight", position: HERE, chest: "tiny", kind: "sword" }] }) },
      (Game) =>
        class extends Game {
          async onCreate() {
            await Promise.resolve();
            this.plugins.inventory.on("overflow", (event) => seen.push(event));
          }
        },
    );
    assert.deepEqual(seen, [{ id: "tight", drops: [{ kind: "sword", quantity: 1 }] }]);
  });
});
