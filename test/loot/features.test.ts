import assert from "node:assert/strict";
import { createCatalog, lootOdds, rollLoot } from "colyseus-inventory/engine";
import { assertMean, catalogOf, times } from "./game.ts";

const [gem, ore, coin] = [{ kind: "gem" }, { kind: "ore" }, { kind: "coin" }];
const pool = (rolls: unknown, ...entries: object[]) => ({ pools: [{ rolls, entries }] });
const unique = (rolls: unknown, ...entries: object[]) => ({ pools: [{ rolls, entries, unique: true }] });
const half = { id: "half", ...pool(1, gem, { nothing: true }) };
const withTable = (table: object) => catalogOf({ lootTables: [half, { id: "t", ...table }] });
const flat = (drops) => drops.flatMap((drop) => [drop, ...flat(drop.contents ?? [])]);
const unitsOf = (drops, kind) => drops.reduce((sum, drop) => sum + (drop.kind === kind ? drop.quantity : 0), 0);

const lucky = pool(1, { ...gem, weight: 0, luck: 2 }, { ...ore, weight: 3 });
const gated = pool(1, { ...gem, when: { level: { min: 5 } } }, ore, { ...coin, weight: 2, when: { zone: "cave" } });
const steps = [gem, { ...ore, weight: 2 }, { ...coin, weight: 3 }];

/** A table, a context, and each kind's chance and mean as worked out on paper. The mean defaults to the chance. */
const CASES: Record<string, [object, object, Record<string, number[]>]> = {
  guaranteed: [
    { guaranteed: [{ ...ore, quantity: 2 }, { table: "half" }, { ...coin, when: { boss: true } }], pools: half.pools },
    {},
    { ore: [1, 2], gem: [0.75, 1] },
  ],
  "no luck": [lucky, {}, { ore: [1] }],
  luck: [lucky, { luck: 0.5 }, { ore: [0.75], gem: [0.25] }],
  "nothing with weight": [pool(2, { ...gem, weight: 0, luck: 1 }), {}, {}],
  "one condition met": [gated, { level: 5 }, { gem: [0.5], ore: [0.5] }],
  "both conditions met": [gated, { level: 9, zone: "cave" }, { gem: [0.25], ore: [0.25], coin: [0.5] }],
  "no condition met": [pool(1, { ...gem, when: { boss: true } }), { boss: false }, {}],
  "a pool's condition": [{ pools: [{ entries: [gem], when: { boss: true } }, { entries: [ore] }] }, {}, { ore: [1] }],
  unique: [unique(2, ...steps), {}, { gem: [5 / 12], ore: [11 / 15], coin: [17 / 20] }],
  "unique, run dry": [unique({ min: 1, max: 4 }, gem, ore, { ...coin, weight: 0 }), {}, { gem: [7 / 8], ore: [7 / 8] }],
  "unique, sharing a kind": [
    unique(2, { table: "half" }, { table: "half" }, ore),
    {},
    { gem: [0.75 / 3 + 1 / 3, 2 / 3], ore: [2 / 3] },
  ],
  "unique, beside a huge weight": [
    unique(2, { ...gem, weight: 1e15 }, { ...ore, weight: 0.01 }, { ...coin, weight: 0.03 }),
    {},
    { gem: [1], ore: [0.25], coin: [0.75] },
  ],
  "unique, with luck and a condition": [
    unique([{ value: 2, weight: 1 }], gem, { ...ore, luck: 1 }, { ...coin, luck: 2, when: { luck: { min: 1 } } }),
    { luck: 1 },
    { gem: [5 / 12], ore: [11 / 15], coin: [17 / 20] },
  ],
  contents: [
    pool(1, { kind: "bag", contents: [{ table: "half" }, { kind: "bag", contents: [{ ...gem, quantity: 3 }] }] }, ore),
    {},
    { bag: [0.5, 1], gem: [0.5, 1.75], ore: [0.5] },
  ],
};

describe("loot features", () => {
  for (const [name, [table, context, expected]] of Object.entries(CASES)) {
    it(`has exact odds that the rolls follow: ${name}`, () => {
      const catalog = withTable(table);
      const odds = lootOdds(catalog, "t", context);
      assert.deepEqual(odds.map(({ kind }) => kind).sort(), Object.keys(expected).sort());
      const rolls = times(800, (seed) => flat(rollLoot(catalog, "t", seed, context)));
      assert.ok(rolls.flat().every(({ kind }) => kind in expected));
      for (const row of odds) {
        const [chance, mean = chance] = expected[row.kind];
        assert.deepEqual(Object.keys(row), ["kind", "chance", "mean"]);
        assert.ok(Math.abs(row.chance - chance) + Math.abs(row.mean - mean) < 1e-12, JSON.stringify(row));
        const units = rolls.map((drops) => unitsOf(drops, row.kind));
        assertMean(units, mean);
        assertMean(units.map(Math.sign), chance);
      }
    });
  }

  it("gives state and contents with their places, and keeps other rows plain", () => {
    const contents = [
      { kind: "scope", slot: "Sight" },
      { table: "shot", container: "rounds" },
      { ...ore, slot: 1, when: { boss: true } },
    ];
    const guaranteed = [{ kind: "gun", state: { durability: 7 }, contents }, gem, { kind: "bag", contents: [] }];
    const lootTables = [
      { id: "t", guaranteed },
      { id: "shot", guaranteed: [{ ...ore, quantity: 6 }] },
    ];
    assert.deepEqual(rollLoot(catalogOf({ lootTables }), "t", 1), [
      {
        kind: "gun",
        quantity: 1,
        state: { durability: 7 },
        contents: [
          { kind: "scope", quantity: 1, slot: "Sight" },
          { kind: "ore", quantity: 6, container: "rounds" },
        ],
      },
      { kind: "gem", quantity: 1 },
      { kind: "bag", quantity: 1 },
    ]);
  });

  it("tells contexts apart, whichever it was asked about before", () => {
    const whens = [{ n: 3 }, { n: "3" }, { n: [1, "x"] }, { n: { min: 2, max: 4 } }, { n: false }, { toString: "a" }];
    const catalog = withTable(unique(9, ...whens.map((when, index) => ({ ...gem, quantity: index + 1, when }))));
    const met = (n) => rollLoot(catalog, "t", 1, { n }).map(({ quantity }) => quantity);
    const values = [3, "3", 1, "x", 1.9, 2, 2.5, 4, 4.1, false, 0, undefined];
    const expected = ["1,4", "2", "3", "3", "", "4", "4", "4", "", "5", "", ""];
    assert.deepEqual(
      [...values, ...values].map((n) => met(n).sort().join()),
      [...expected, ...expected],
    );
  });

  it("stays right past the number of contexts that it remembers", () => {
    const catalog = withTable(pool(1, ...times(300, (n) => ({ ...gem, quantity: n + 1, when: { n } }))));
    for (const n of [...times(300, Number), 0]) assert.equal(rollLoot(catalog, "t", 1, { n })[0].quantity, n + 1);
  });

  it("marks what a large unique pool makes an estimate, and only that", () => {
    const kinds = times(60, (n) => `k${n}`);
    const entries = kinds.map((kind, n) => ({ kind, weight: n === 0 ? 1e-9 : n }));
    const catalog = createCatalog({
      items: [...kinds, "gem"].map((kind) => ({ kind, name: kind })),
      lootTables: [
        { id: "large", ...unique(10, ...entries) },
        { id: "above", guaranteed: [gem, { table: "large" }] },
        { id: "pair", ...unique(2, ...entries) },
        { id: "all", ...unique(60, ...entries) },
        { id: "alike", ...unique(10, ...times(60, () => gem)) },
      ],
    });
    const [first, ...rest] = lootOdds(catalog, "above");
    assert.deepEqual(first, { kind: "gem", chance: 1, mean: 1 });
    assert.deepEqual(rest, lootOdds(catalog, "large"));
    assert.equal(rest.filter(({ estimate, chance }) => estimate && chance > 0).length, 60);
    const rolls = times(600, (seed) => rollLoot(catalog, "large", seed));
    assert.ok(rolls.every((drops) => new Set(drops.map(({ kind }) => kind)).size === 10));
    for (const { kind, chance } of rest.slice(0, 50))
      assertMean(
        rolls.map((drops) => unitsOf(drops, kind)),
        chance,
      );
    assert.ok(lootOdds(catalog, "alike")[0].chance > 1 - 1e-9);
    for (const id of ["pair", "all"]) assert.equal(lootOdds(catalog, id).filter((row) => !row.estimate).length, 60);
  });

  it("rolls a chain of the greatest depth", () => {
    const lootTables = times(256, (n) => ({ id: `t${n}`, guaranteed: [n < 255 ? { table: `t${n + 1}` } : gem] }));
    const catalog = catalogOf({ lootTables });
    assert.deepEqual(rollLoot(catalog, "t0", 1), [{ kind: "gem", quantity: 1 }]);
    assert.deepEqual(lootOdds(catalog, "t0"), [{ kind: "gem", chance: 1, mean: 1 }]);
  });

  it("throws for a bad context", () => {
    const catalog = withTable(lucky);
    for (const [context, message] of [
      [null, /plain object .* not null/],
      [Promise.resolve({}), /not an instance of Promise/],
      [{ luck: -1 }, /"luck" is -1/],
      [{ luck: "2" }, /"luck" is "2"/],
      [{ luck: Number.NaN }, /"luck" is NaN/],
      [{ tags: ["a"] }, /"tags" is a list/],
      [{ level: Infinity }, /"level" is Infinity/],
    ]) {
      assert.throws(() => rollLoot(catalog, "t", 1, context), message);
      assert.throws(() => lootOdds(catalog, "t", context), message);
    }
  });
});
