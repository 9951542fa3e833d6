import assert from "node:assert/strict";
import { createCatalog, lootOdds, rollLoot } from "colyseus-inventory/engine";
import { assertMean } from "./game.ts";

const [gem, ore] = [{ kind: "gem" }, { kind: "ore" }];
const nothing = (weight: number) => ({ nothing: true, weight });
const pool = (rolls: unknown, ...entries: object[]) => ({ rolls, entries });

/** Each table's pools, then its rows as worked out on paper: kind, chance, mean. */
const TABLES: Record<string, [object[], ...[string, number, number][]]> = {
  empty: [[]],
  certain: [[pool(1, { ...ore, quantity: 3 }, { ...gem, weight: 0 })], ["ore", 1, 3]],
  weighted: [[pool(1, gem, { ...ore, weight: 3 }, nothing(6))], ["ore", 0.3, 0.3], ["gem", 0.1, 0.1]],
  thrice: [[pool(3, gem, nothing(1))], ["gem", 7 / 8, 1.5]],
  rangeOfRolls: [[pool({ min: 0, max: 2 }, gem, nothing(1))], ["gem", (0 + 1 / 2 + 3 / 4) / 3, 0.5]],
  laterRange: [[pool({ min: 2, max: 3 }, gem, nothing(1))], ["gem", (3 / 4 + 7 / 8) / 2, 1.25]],
  listOfRolls: [
    [
      pool(
        [
          { value: 0, weight: 3 },
          { value: 2, weight: 1 },
        ],
        gem,
        nothing(1),
      ),
    ],
    ["gem", 3 / 16, 0.25],
  ],
  maybeNone: [[pool(1, { ...ore, quantity: { min: 0, max: 3 } })], ["ore", 0.75, 1.5]],
  listed: [
    [
      pool(1, {
        ...ore,
        quantity: [
          { value: 0, weight: 1 },
          { value: 10, weight: 4 },
        ],
      }),
    ],
    ["ore", 0.8, 8],
  ],
  twoPools: [
    [pool(1, gem, nothing(1)), pool(1, gem, gem, nothing(6)), pool(0, ore)],
    ["gem", 5 / 8, 0.75],
  ],
  nested: [[pool(2, { table: "thrice" }, ore)], ["ore", 0.75, 1], ["gem", 1 - (9 / 16) ** 2, 1.5]],
  rare: [[pool(1, gem, nothing(1e15 - 1))], ["gem", 1e-15, 1e-15]],
  rarer: [[pool({ min: 1, max: 3 }, { table: "rare" }, nothing(999))], ["gem", 2e-18, 2e-18]],
  scarce: [[pool({ min: 1, max: 2 }, gem, nothing(999_999))], ["gem", (1e-6 + (2e-6 - 1e-12)) / 2, 1.5e-6]],
};

const items = [gem, ore].map(({ kind }) => ({ kind, name: kind }));
const lootTables = Object.entries(TABLES).map(([id, [pools]]) => ({ id, pools }));
const catalog = createCatalog({ items, lootTables });

describe("loot", () => {
  for (const [id, [, ...rows]] of Object.entries(TABLES)) {
    it(`has exact odds that the rolls follow: ${id}`, () => {
      const odds = lootOdds(catalog, id);
      const rounded = (row: unknown[]) =>
        row.map((value) => (typeof value === "number" ? value.toPrecision(10) : value));
      assert.deepEqual(
        odds.map(({ kind, chance, mean }) => rounded([kind, chance, mean])),
        rows.map(rounded),
      );

      const rolls = Array.from({ length: 2000 }, (_, seed) => rollLoot(catalog, id, seed));
      assert.ok(rolls.flat().every(({ kind, quantity }) => quantity >= 1 && rows.some((row) => row[0] === kind)));
      for (const { kind, chance, mean } of odds) {
        const units = rolls.map((drops) =>
          drops.reduce((sum, drop) => sum + (drop.kind === kind ? drop.quantity : 0), 0),
        );
        assertMean(units, mean);
        assertMean(units.map(Math.sign), chance);
      }
    });
  }

  it("gives the same rows for the same seed, whatever else the catalog holds", () => {
    const other = createCatalog({ items: items.toReversed(), lootTables: lootTables.toReversed() });
    const rolls = (from) => ["a", "b", "c", 1, 2, 3].map((seed) => rollLoot(from, "nested", seed));
    assert.deepEqual(rolls(catalog), rolls(other));
    // Games share seeds, so a new release must not change what one gives.
    assert.deepEqual(
      rolls(catalog).map((drops) => drops.map(({ kind }) => kind[0]).join("")),
      ["gggggg", "o", "gggg", "ogg", "gggg", "ogg"],
    );
  });

  it("throws for an unknown table or a bad seed", () => {
    assert.throws(() => lootOdds(catalog, "nestde"), /Did you mean "nested"/);
    assert.throws(() => rollLoot(catalog, "__proto__", 1), /no loot table/);
    for (const seed of [undefined, null, Number.NaN, {}])
      assert.throws(() => rollLoot(catalog, "nested", seed), /seed/);
  });
});
