import assert from "node:assert/strict";
import { createCatalog, InventoryEngine, rollItem } from "colyseus-inventory/engine";
import { ok } from "./game.ts";

const item = (kind: string, rarity: object | undefined, affixes: object, more = {}) => ({
  kind,
  name: kind,
  tags: { "item/rarity": rarity, "item/affixes": affixes, ...more },
});
const files = {
  rarities: [
    { id: "common", weight: 3, affixes: 1 },
    { id: "never", weight: 0 },
    { id: "rare", affixes: { min: 2, max: 3 } },
  ],
  affixes: [
    { id: "keen", weight: 6, group: "edge", attributes: { damage: { min: 1, max: 3 } } },
    { id: "dull", weight: 2, group: "edge", attributes: { damage: -1 } },
    { id: "swift", attributes: { speed: { min: -0.1, max: 0.3, step: 0.2 } } },
    { id: "long", kinds: ["blade"] },
    { id: "regal", rarities: ["rare"] },
    { id: "retired", weight: 0 },
  ],
  items: [
    item("blade/sabre", {}, {}),
    item("ring", { weights: { never: 1 } }, { count: 16 }),
    item("charm", undefined, { from: ["keen", "dull", "swift", "long"], count: 2 }),
    item("gem", {}, {}, { "inventory/stackable": { maxStack: 99 } }),
  ],
  inventories: [{ id: "a", containers: { main: { slots: "unlimited" } } }],
};
const catalog = createCatalog(files);
const a = { parent: "a" };
const rolls = (kind: string, length: number) => Array.from({ length }, (_, seed) => rollItem(catalog, kind, seed));
const ids = ({ affixes }) => affixes.map(({ id }) => id);
const distinct = (values) => [...new Set(values)].sort();

function newEngine(seed?: number) {
  const engine = new InventoryEngine(catalog, { seed });
  ok(engine.createInventory("a", "a"));
  return engine;
}

/** Within four standard deviations. */
function assertShare(list, test, expected: number): void {
  const share = list.filter(test).length / list.length;
  assert.ok(Math.abs(share - expected) < 4 * Math.sqrt((expected * (1 - expected)) / list.length), `${test}: ${share}`);
}

describe("rolls", () => {
  let sabres: ReturnType<typeof rolls>;
  before(() => {
    sabres = rolls("blade/sabre", 2000);
  });
  const of = (rarity: string) => sabres.filter((each) => each.rarity === rarity);

  it("follow from the definitions and the seed alone", () => {
    const expected = {
      affixes: [
        { attributes: { damage: 3 }, id: "keen" },
        { attributes: { speed: 0.3 }, id: "swift" },
        { attributes: {}, id: "long" },
      ],
      rarity: "rare",
    };
    assert.deepEqual(rollItem(catalog, "blade/sabre", "chest 5"), expected);
    const other = createCatalog({ ...files, items: files.items.toReversed() });
    assert.deepEqual(rollItem(other, "blade/sabre", "chest 5"), expected);
    assert.deepEqual(ok(newEngine().add("blade/sabre", a, { seed: "chest 5" }))[0].state, expected);
    assert.throws(() => rollItem(catalog, "spoon", 1), /no kind "spoon"/);
  });

  it("follow the engine's seed, and differ from one add and one single item to the next", () => {
    const states = (seed: number) => {
      const engine = newEngine(seed);
      ok(engine.add("blade/sabre", a, { quantity: 20 }));
      for (let times = 0; times < 20; times++) ok(engine.add("blade/sabre", a));
      return engine.items("a").map(({ state }) => JSON.stringify(state));
    };
    assert.deepEqual(states(1), states(1));
    assert.notDeepEqual(states(1), states(2));
    assert.ok(distinct(states(1).slice(0, 20)).length > 4 && distinct(states(1).slice(20)).length > 4);
  });

  it("roll a stack once, and anew after a roll that only topped one up", () => {
    const engine = newEngine(1);
    assert.equal(ok(engine.add("gem", a, { quantity: 20 })).length, 1);
    for (let times = 0; times < 60; times++) ok(engine.add("gem", a));
    assert.ok(engine.items("a").length > 10);
  });

  it("follow the weights, also among what a group leaves", () => {
    assertShare(sabres, ({ rarity }) => rarity === "common", 3 / 4);
    assertShare(of("common"), (each) => ids(each)[0] === "keen", 6 / 10);
    assertShare(of("common"), (each) => ids(each)[0] === "long", 1 / 10);
    const afterSwift = rolls("charm", 2000).filter((each) => ids(each)[0] === "swift");
    assertShare(afterSwift, (each) => ids(each)[1] === "keen", 6 / 8);
  });

  it("count by rarity, and keep to groups, kinds, rarities and from", () => {
    const sets = (states) => distinct(states.map((each) => ids(each).sort().join(" ")));
    assert.deepEqual(distinct(sabres.map(({ rarity }) => rarity)), ["common", "rare"]);
    assert.deepEqual(sets(of("common")), ["dull", "keen", "long", "swift"]);
    assert.deepEqual(distinct(of("rare").map((each) => ids(each).length)), [2, 3]);
    assert.deepEqual(distinct(of("rare").flatMap(ids)), ["dull", "keen", "long", "regal", "swift"]);
    for (const kind of ["ring", "charm"]) assert.deepEqual(sets(rolls(kind, 50)), ["dull swift", "keen swift"]);
  });

  it("reach both ends of a range, in its steps", () => {
    const values = (name: string) =>
      distinct(sabres.flatMap(({ affixes }) => affixes.flatMap(({ attributes }) => attributes[name] ?? [])));
    assert.deepEqual(values("damage"), [-1, 1, 2, 3]);
    assert.deepEqual(values("speed"), [-0.1, 0.1, 0.3]);
  });

  it("give a chosen rarity its affixes", () => {
    const items = ok(newEngine(1).add("blade/sabre", a, { quantity: 20, state: { rarity: "rare" } }));
    assert.deepEqual(distinct(items.map(({ state }) => `${state.rarity} ${ids(state).length}`)), ["rare 2", "rare 3"]);
  });

  it("are kept with the item, so a table that has changed leaves its bonuses alone", () => {
    const state = sabres.find((each) => `${ids(each)}` === "dull");
    const rebalanced = createCatalog({ ...files, affixes: files.affixes.map(({ id }) => ({ id })) });
    assert.deepEqual(rebalanced.bonusesOf({ kind: "blade/sabre", state }).attributes, { damage: -1 });
  });
});
