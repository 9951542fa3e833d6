import assert from "node:assert/strict";
import { createCatalog, InventoryEngine, memoryStore, rollItem, rollLoot, SavedInventories } from "colyseus-inventory";
import { checkAffixes } from "../../src/cli/checks/affixes.ts";
import { assertProblems, problemsOf } from "../catalog/problems.ts";
import { HERE, join, startGame, until, value } from "../support/game.ts";

const tags = { "item/carriable": {}, "item/rarity": {}, "item/affixes": {}, "item/durability": {} };
const items = [
  { kind: "sword", name: "Sword", tags },
  { kind: "coin", name: "Coin", tags: { "inventory/stackable": { maxStack: 99 } } },
  { kind: "bag", name: "Bag", tags: { "inventory/storage": { grid: { w: 2, h: 1 } } } },
];
const cruel = { id: "cruel", name: "Cruel", category: "prefix", when: { level: { min: 51 } } };
const fox = { id: "fox", name: "of the Fox", category: "suffix" };
const game = (more = {}) => ({
  items,
  inventories: [{ id: "player", containers: { main: { slots: 30 } } }],
  rarities: [{ id: "rare", affixes: 2 }],
  affixes: [cruel, fox],
  lootTables: [{ id: "boss", guaranteed: [{ kind: "sword" }, { kind: "bag", contents: [{ kind: "sword" }] }] }],
  ...more,
});
const rows = (...guaranteed) => game({ lootTables: [{ id: "t", guaranteed }] });
const context = { level: 60 };
const CRUEL = "Cruel Sword of the Fox";

describe("affixes", () => {
  it("keep to their levels and their categories' limits, and fill the rest", () => {
    const affixes = Array.from({ length: 60 }, (_, n) => ({
      id: `${n}`,
      category: ["prefix", "prefix", "suffix"][n % 3],
      when: { level: { min: n, max: n + 20 } },
    }));
    const rarities = [{ id: "rare", affixes: 4, affixLimits: { prefix: 1, suffix: 3 } }];
    const catalog = createCatalog(game({ affixes, rarities }));
    const seen = new Set();
    for (let seed = 0; seed < 200; seed++) {
      const ids = rollItem(catalog, "sword", seed, { level: 30 }).affixes.map(({ id }) => Number(id));
      assert.deepEqual(ids.map((id) => affixes[id].category).sort(), ["prefix", "suffix", "suffix", "suffix"]);
      for (const id of ids) seen.add(id);
    }
    assert.deepEqual([Math.min(...seen), Math.max(...seen), seen.size], [10, 30, 21]);
    assert.deepEqual(rollItem(catalog, "sword", 1).affixes, []);
  });

  it("get the context by every route that makes items", async () => {
    const [catalog, store] = [createCatalog(game()), memoryStore()];
    const saved = new SavedInventories({ catalog, store });
    value(await saved.grant("alice", rollLoot(catalog, "boss", 1, context), { key: "rows" }));
    value(await saved.grant("alice", [{ kind: "bag", contents: [{ kind: "sword" }] }], { key: "option", context }));
    const hooks = { lootContext: () => context, lootStamp: ({ id }) => ({ from: id }) };
    const { room, plugin, world } = await startGame({ catalog, store, world: hooks });
    const { own, inventory } = await join(room, { user: "alice" });
    await until(inventory, () => inventory.count(own.parent, "sword") === 3);
    value(plugin.add("sword", own, { context }));
    value(plugin.add("bag", own, { context, contents: [{ kind: "sword" }] }));
    value(plugin.add({ kind: "bag", context, contents: [{ kind: "sword" }] }, own, { context: { level: 1 } }));
    value(plugin.addLoot("boss", own, { context }));
    const chest = value(world.addChest({ id: "hoard", template: "player", position: HERE, loot: "boss" })).inventory;
    const lying = value(world.addItem({ kind: "sword", position: HERE, context }));
    const swords = [...plugin.items(own.parent), ...plugin.items(chest), ...lying].filter(
      ({ kind }) => kind === "sword",
    );
    assert.deepEqual(
      swords.map((item) => catalog.nameOf(item)),
      Array(11).fill(CRUEL),
    );
    assert.deepEqual(
      plugin.items(chest).map(({ state }) => state.from),
      ["hoard", "hoard", "hoard"],
    );
    assert.equal(catalog.nameOf(value(plugin.add("sword", own))[0]), "Sword of the Fox");
    assert.equal(plugin.add("sword", own, { context: { level: Number.NaN } }).code, "bad_request");
  });

  it("name an item in the game's word order, on clients too", async () => {
    const catalog = createCatalog(game(), { nameFormat: "{name} {prefix} {suffix}" });
    const item = { kind: "sword", state: rollItem(catalog, "sword", 1, context) };
    const { inventory } = await join((await startGame({ catalog })).room);
    const plain = createCatalog(game({ rarities: [{ id: "rare", nameFormat: "{name}" }] }));
    assert.deepEqual(
      [inventory.catalog.nameOf(item), catalog.nameOf(item, "{prefix}{name}"), plain.nameOf(item)],
      ["Sword Cruel of the Fox", "CruelSword", "Sword"],
    );
    assertProblems(problemsOf(game(), { nameFormat: "{prefix}" }), /nameFormat/);
  });

  it("are warned of if they cannot work", () => {
    const found = (more) => Array.from(checkAffixes(createCatalog(game(more))), (each) => `${each.code} ${each.name}`);
    const limited = (affixLimits) => found({ rarities: [{ id: "rare", affixes: 2, affixLimits }] });
    assert.deepEqual(limited({ prefix: 1, suffix: 1 }), []);
    assert.deepEqual(limited({ prefx: 1 }), ["empty_category rare"]);
    assert.deepEqual(limited({ prefix: 0, suffix: 1 }), ["never_rolls cruel", "affix_limits rare"]);
    const affixes = [
      { ...cruel, when: { luck: { max: -1 } } },
      { ...fox, kinds: ["coin"] },
    ];
    assert.deepEqual(found({ affixes }), ["never_rolls cruel", "never_rolls fox"]);
  });
});

describe("a loot row's state", () => {
  it("is drawn for each single item, beside what is written and stamped", () => {
    const rollState = { durability: { min: 20, max: 30, step: 5 }, paint: [{ value: "red", weight: 1 }] };
    const state = { range: { min: 1, max: 2 }, found: false };
    const catalog = createCatalog(rows({ kind: "sword", quantity: 25, state, rollState }, { kind: "coin" }));
    const stamp = (kind) => (kind === "coin" ? undefined : { found: true, raid: 7 });
    const engine = new InventoryEngine(catalog);
    const parent = value(engine.createInventory("a", "player")).id;
    const made = value(engine.add(rollLoot(catalog, "t", 1, {}, stamp), { parent }));
    assert.deepEqual(made.pop().state, {});
    assert.deepEqual([made.length, new Set(made.map((item) => item.state.durability))], [25, new Set([20, 25, 30])]);
    const { affixes, rarity, durability, ...rest } = made[0].state;
    assert.deepEqual(rest, { ...state, paint: "red", raid: 7 });
    assert.throws(() => rollLoot(catalog, "t", 1, {}, "raid"), /A stamp must be an object/);
  });

  it("is checked as definitions load", () => {
    const problems = (rollState, state = {}) => problemsOf(rows({ kind: "sword", state, rollState }));
    assertProblems(problems({ durability: { min: 1, max: 101 } }), /rollState.durability.max .*100/);
    assertProblems(problems({ rarity: [{ value: "epic", weight: 1 }] }), /rollState.rarity\[0\].value/);
    assertProblems(problems({ durability: 5 }), /A fixed value goes in "state"/);
    assertProblems(problems({ durability: { min: 1, max: 2 } }, { durability: 1 }), /is in "state" too/);
  });
});
