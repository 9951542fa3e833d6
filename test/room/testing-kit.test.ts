import assert from "node:assert/strict";
import { mock } from "node:test";
import { createCatalog, defineFragment, InventoryEngine, loadCatalog } from "colyseus-inventory";
import {
  assertInSync,
  assertInvariants,
  controlledStore,
  playRandomly,
  stock,
  testPlayer,
} from "colyseus-inventory/testing";
import { catalog, definitions } from "../support/catalog.ts";
import { HERE, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { afterTest, testServer } from "../support/server.ts";
import { catalog as behaviourCatalog } from "./behaviour.ts";

async function setUp(options = {}) {
  const game = await startGame({ limits: { requestsPerSecond: Infinity }, ...options });
  const connect = async (user, more?) => testPlayer(await (await testServer()).connectTo(game.room, { user }), more);
  return { ...game, alice: await connect("alice"), bob: await connect("bob", { predict: true }) };
}

/** The plugin, with one read that lies. */
const lying = (plugin, lies) =>
  new Proxy(plugin, { get: (_, name) => lies[name] ?? plugin[name]?.bind?.(plugin) ?? plugin[name] });

describe("the testing kit", () => {
  it("stocks an inventory in a line, all or nothing", () => {
    const engine = new InventoryEngine(catalog);
    value(engine.createInventory("a", "player"));
    const { bag, coin } = stock(engine, { parent: "a" }, { sword: 2, bag: { coin: 120, gem: 1 } });
    assert.deepEqual([engine.count("a", "sword"), engine.count(bag.id, "coin"), coin.place.parent], [2, 120, bag.id]);
    assert.throws(() => stock(engine, { parent: "a" }, { gem: 1, anvil: 1 }), /too_heavy/);
    assert.equal(engine.count("a", "gem"), 1);
  });

  it("notices a client that differs, and a broken invariant", async () => {
    const { plugin, alice } = await setUp();
    const { gem } = stock(plugin, alice.own, { gem: 1 });
    await assertInSync(plugin, alice);
    assertInvariants(plugin, [alice.inventory.id]);
    await assert.rejects(assertInSync(lying(plugin, { items: () => [] }), alice), assert.AssertionError);
    const twice = lying(plugin, { itemsIn: ({ container }) => (container === "pockets" ? [gem, gem] : []) });
    assert.throws(() => assertInvariants(twice, [alice.inventory.id]), /in two places/);
  });

  it("has a store that rejects a save, and one that is down for a while", async () => {
    const store = controlledStore();
    const { plugin, alice } = await setUp({ store });
    const { gem } = stock(plugin, alice.own, { gem: 1 });
    value(await plugin.saved());
    store.rejectNextSave();
    assert.equal((await alice.inventory.drop(gem.id)).code, "store_unavailable");
    assert.deepEqual(alice.inventory.item(gem.id), gem);

    const [comeBack, saves] = [store.goDown(), store.calls("save")];
    const drop = alice.inventory.drop(gem.id);
    await alice.caughtUp();
    assert.deepEqual([store.calls("save") > saves, alice.inventory.isPending(gem.id)], [true, true]);
    comeBack();
    value(await drop);
    assert.match(takeLogs(), /A test rejected the save.*The store is down/s);
  });

  it("has a store whose faults combine", async () => {
    const store = controlledStore();
    const save = () =>
      store.save({}).then(
        ({ status }) => status,
        ({ message }) => message,
      );
    store.intercept("save", async () => ({ status: "saved" }));
    const { reached, proceed } = store.hold("save");
    store.rejectNextSave();
    const held = save();
    await reached;
    proceed();
    const comeBack = store.goDown();
    store.rejectNextSave();
    store.rejectNextSave();
    assert.deepEqual([await held, await save()], ["rejected", "The store is down."]);
    comeBack();
    assert.deepEqual([await save(), await save(), await save()], ["rejected", "rejected", "saved"]);
  });

  it("catches up while a test has faked setImmediate", async () => {
    const { room, alice } = await setUp();
    mock.timers.enable({ apis: ["setImmediate"] });
    afterTest(() => mock.timers.reset());
    await alice.caughtUp();
    mock.timers.reset();
    assert.equal(room.clients.get(alice.sessionId).ref._socket.writableCorked, 0);
  });

  const games = {
    "the sample game": async () => ({ catalog: await loadCatalog("definitions"), template: "castaway" }),
    "a game with fragments of its own": () => ({ catalog: behaviourCatalog, template: "hero" }),
  };
  for (const [name, optionsOf] of Object.entries(games)) {
    it(`plays ${name} at random`, async () => {
      const effects = { heal() {}, remote() {} };
      const { plugin, world, alice, bob } = await setUp({ ...(await optionsOf()), effects, trade: {} });
      value(world.addChest({ template: "crate", position: HERE }));
      const [seed, rounds] = [process.env.SEED ?? 1, Number(process.env.ROUNDS ?? 60)];
      const worked = await playRandomly(plugin, [alice, bob], { seed, rounds });
      assert.ok(Object.keys(worked).length >= 11, JSON.stringify(worked));
    });
  }

  it("fails random play, with its seed, if a hook throws or a verb makes a unit", async () => {
    const broken = defineFragment({
      tag: "game/broken",
      settings: (z) => z.strictObject({}),
      canLeave: () => assert.fail("a bug"),
    });
    const items = [{ kind: "gem", name: "Gem", tags: { "game/broken": {} } }];
    const inventories = definitions.inventories.slice(0, 1);
    const first = await setUp({ catalog: createCatalog({ items, inventories }, { fragments: [broken] }) });
    await assert.rejects(playRandomly(first.plugin, [first.alice], { seed: "x" }), /seed x failed.*The server threw/s);
    takeLogs();

    const { plugin, alice } = await setUp();
    plugin.on("moved", () => plugin.add("coin", alice.own, { reason: "move" }));
    await assert.rejects(playRandomly(plugin, [alice]), /changed the units of coin by 1/);
  });
});
