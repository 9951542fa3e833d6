import assert from "node:assert/strict";
import { createCatalog, SavedInventories } from "colyseus-inventory";
import { definitions } from "../support/catalog.ts";
import { assertInSync, give, HERE, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";

/** The test catalog with some definitions changed, or removed where the change is null. */
function edited({ inventories = {}, ...items }, options = {}) {
  const apply = (rows, changes, field) =>
    rows.filter((row) => changes[row[field]] !== null).map((row) => ({ ...row, ...changes[row[field]] }));
  const changed = {
    items: apply(definitions.items, items, "kind"),
    inventories: apply(definitions.inventories, inventories, "id"),
  };
  return createCatalog(changed, options);
}

const brief = (items) => items.map(({ kind, quantity }) => `${kind} ${quantity}`).sort();

/** Loading never drops an item, whatever became of its definition. */
export function definitionsSuite(newStore) {
  async function setUp() {
    const store = await newStore();
    const login = async (catalog, options = {}) => {
      const game = await startGame({ store, catalog, ...options });
      const player = await join(game.room, { user: "alice" });
      await assertInSync(game.plugin, player);
      return { ...game, ...player };
    };
    const { plugin, own } = await login(edited({}));
    const bag = give(plugin, "bag", { ...own, x: 0, y: 0 }, { state: { dye: "red" } });
    const sword = give(plugin, "sword", { ...own, x: 2, y: 0 });
    const coins = give(plugin, "coin", { parent: bag.id, x: 0, y: 0 }, { quantity: 70 });
    const gem = give(plugin, "gem", { parent: bag.id, x: 3, y: 3 }, { state: { cut: 1 } });
    return { store, login, own, bag, sword, coins, gem };
  }

  it("keeps an item whole while it is removed from the catalog, resized, and put back", async () => {
    const { login, own, bag, sword, coins, gem } = await setUp();
    const without = await login(edited({ bag: null }));
    assert.deepEqual(without.inventory.items(own.parent), [sword]);
    assert.deepEqual(without.inventory.inbox().unavailable, [{ id: bag.id, kind: "bag", quantity: 1 }]);
    value(await without.inventory.move(sword.id, { ...own, x: 2, y: 1 }));

    const resized = await login(edited({ bag: { size: { w: 7, h: 7 } } }));
    const { id: inbox, items, unavailable } = resized.inventory.inbox();
    assert.deepEqual([items, unavailable], [[{ ...bag, place: { parent: inbox, container: "main", slot: 0 } }], []]);
    assert.equal((await resized.inventory.move(bag.id, own)).code, "no_space");

    const { inventory } = await login(edited({}));
    assert.deepEqual(value(await inventory.moveAll({ parent: inbox }, own)), []);
    assert.deepEqual([inventory.item(bag.id), inventory.items(bag.id)], [bag, [coins, gem]]);
  });

  it("sends to the inbox only what no longer fits", async () => {
    const pocketless = { player: { containers: { belt: { slots: 2 } } } };
    for (const [change, expected] of [
      [{ bag: { size: { w: 3, h: 2 } } }, ["bag 1"]],
      [{ coin: { tags: { "inventory/stackable": { maxStack: 30 } } } }, ["coin 10", "coin 30", "coin 30"]],
      [{ bag: { tags: { "inventory/storage": { grid: { w: 2, h: 2 } } } } }, ["gem 1"]],
      [{ bag: { tags: { "inventory/storage": { grid: { w: 4, h: 4 }, excludes: ["coin"] } } } }, ["coin 70"]],
      [{ bag: { tags: {} } }, ["coin 70", "gem 1"]],
      [{ inventories: pocketless }, ["bag 1", "sword 1"]],
      [{ sword: { weight: 1e6 } }, []],
    ]) {
      const { login, own } = await setUp();
      for (const { inventory } of [await login(edited(change)), await login(edited(change))].slice(1)) {
        assert.deepEqual(brief(inventory.inbox().items), expected);
        const count = (kind) => inventory.count(own.parent, kind) + inventory.count(inventory.inbox().id, kind);
        assert.deepEqual(["bag", "sword", "coin", "gem"].map(count), [1, 1, 70, 1]);
      }
    }
  });

  it("keeps an unknown item for its owner when the bag around it is gone", async () => {
    const { login, bag, gem } = await setUp();
    value(await (await login(edited({ gem: null }))).inventory.drop(bag.id));
    const { inventory } = await login(edited({}));
    assert.deepEqual(
      inventory.inbox().items.map(({ id, state }) => [id, state]),
      [[gem.id, gem.state]],
    );
  });

  it("renames and migrates once, and leaves alone what a migration or an older catalog cannot read", async () => {
    const { store, login, gem, coins } = await setUp();
    const runs = [];
    const catalogWith = (migrate) =>
      edited(
        { gem: { kind: "jewel/ruby" }, coin: { version: 2 } },
        {
          renamedKinds: { gem: "ruby", ruby: "jewel/ruby" },
          migrations: {
            coin: migrate,
            "jewel/ruby": ({ kind, state }) => ({ state: { facets: state.cut * 8, was: kind } }),
          },
        },
      );
    const failing = await login(catalogWith(() => ({ quantity: 0.5 })));
    assert.deepEqual(brief(failing.inventory.inbox().unavailable), ["coin 70"]);
    assert.match(takeLogs(), /migration of coin from version 1 failed/);

    const current = catalogWith(({ version, quantity }) => runs.push(version) && { quantity: quantity / 10 });
    await login(current);
    const { inventory } = await login(current);
    assert.deepEqual(inventory.item(gem.id), { ...gem, kind: "jewel/ruby", state: { facets: 8, was: "gem" } });
    assert.deepEqual([inventory.item(coins.id), runs], [{ ...coins, quantity: 7 }, [1]]);
    const story = await new SavedInventories({ catalog: current, store }).history({ item: gem.id });
    assert.deepEqual(
      story.map(({ type, kind }) => `${type} ${kind}`),
      ["made jewel/ruby", "destroyed gem", "made gem"],
    );
    assert.deepEqual(brief((await login(edited({}))).inventory.inbox().unavailable), ["coin 7", "jewel/ruby 1"]);
  });

  it("applies a template's new weight limit, unless the game had set the player's own", async () => {
    const { login, own } = await setUp();
    const limitUnder = async (maxWeight) => {
      const { plugin } = await login(edited({ inventories: { player: { maxWeight } } }));
      return [plugin.inventoryOf(own.parent).maxWeight, plugin];
    };
    const [raised, plugin] = await limitUnder(35_000);
    value(plugin.setMaxWeight(own.parent, null));
    assert.deepEqual([raised, (await limitUnder(40_000))[0]], [35_000, null]);
  });

  it("moves what no longer fits a stash to the player's inbox", async () => {
    const { login } = await setUp();
    const stashed = async (template) => {
      const player = await login(edited({}));
      return {
        ...player,
        stash: value(await player.plugin.loadInventory(player.sessionId, { name: "stash", template })).id,
      };
    };
    const large = await stashed("crate");
    const [gem] = [
      give(large.plugin, "gem", { parent: large.stash }),
      give(large.plugin, "sword", { parent: large.stash }),
    ];
    const { plugin, stash, sessionId } = await stashed("tiny");
    assert.deepEqual([plugin.items(stash), brief(plugin.player(sessionId).inbox().items)], [[gem], ["sword 1"]]);
  });

  it("keeps a saved world's things in the store while they are unknown or too big", async () => {
    const store = await newStore();
    const visit = async (change, act = () => {}) => {
      const { room, plugin, world } = await startGame({ store, catalog: edited(change), world: { save: "island" } });
      act(plugin, world);
      await room.waitForNextPatch();
      const found = [brief(world.worldItems()), world.chests().map(({ inventory }) => brief(plugin.items(inventory)))];
      await room.disconnect();
      return found;
    };
    const whole = await visit({}, (plugin, world) => {
      const parent = value(world.addChest({ template: "crate", position: HERE })).inventory;
      for (const kind of ["sword", "helmet"]) give(plugin, kind, { parent });
      for (const kind of ["gem", "coin"]) value(world.addItem({ kind, quantity: 2, position: HERE }));
    });
    assert.deepEqual(await visit({ gem: null, sword: { size: { w: 9, h: 9 } }, helmet: { size: { w: 5, h: 5 } } }), [
      ["coin 2"],
      [["helmet 1"]],
    ]);
    assert.deepEqual(await visit({ inventories: { crate: null } }), [whole[0], []]);
    assert.deepEqual(await visit({}), whole);
    assert.deepEqual((await visit({ coin: { tags: {} } }))[0], ["coin 1", "coin 1", "gem 1", "gem 1"]);
  });

  it("refuses to load, and so to overwrite, rows of a newer format", async () => {
    const { store, login } = await setUp();
    const newer = (row) => ({ ...row, data: row.data.replace(/"format":\d+/, '"format":99') });
    store.intercept("load", async (call) => {
      const stored = await call();
      return { ...stored, inventories: stored.inventories.map(newer) };
    });
    await assert.rejects(login(edited({})), /could not be loaded/);
    assert.match(takeLogs(), /format 99.*Upgrade colyseus-inventory/);
    await assert.rejects(new SavedInventories({ catalog: edited({}), store }).read({ owner: "alice" }), /format 99/);
  });

  it("brings back an unknown item whose pile was picked clean meanwhile, and a chest whose template was renamed", async () => {
    const store = await newStore();
    const open = (catalog) => startGame({ store, catalog, world: { save: "island" } });
    const first = await open(edited({}));
    const [bag] = value(first.world.addItem({ kind: "bag", position: HERE }));
    const gem = give(first.plugin, "gem", { parent: bag.id });
    const chest = value(first.world.addChest({ id: "box", template: "starter", position: HERE })).inventory;
    value(first.world.addChest({ id: "vault", template: "starter", position: HERE, save: true }));
    await first.room.disconnect();

    const second = await open(
      edited({ gem: null, inventories: { starter: { id: "cask" } } }, { renamedTemplates: { starter: "cask" } }),
    );
    const { inventory, caughtUp } = await join(second.room, { user: "alice" });
    value(await inventory.pickUp(bag.id));
    assert.deepEqual(
      inventory.chests().map(({ template }) => template),
      ["cask", "cask"],
    );
    assert.deepEqual(
      [value(await inventory.open("box")), inventory.count(value(await inventory.open("vault")), "coin")],
      [chest, 10],
    );
    await caughtUp();
    await second.room.disconnect();
    assert.deepEqual(
      (await open(edited({}))).world.worldItems().map(({ id }) => id),
      [gem.id],
    );
  });
}
