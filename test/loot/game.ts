import assert from "node:assert/strict";
import { CatalogError, createCatalog } from "colyseus-inventory/engine";

const storage = (containers: object) => ({ "inventory/storage": { containers } });

export const items = [
  { kind: "gem" },
  { kind: "ore" },
  { kind: "coin" },
  { kind: "scope", tags: { "equipment/slot": { slots: ["Sight"] } } },
  { kind: "bag", tags: storage({ main: { grid: { w: 4, h: 4 } } }) },
  {
    kind: "gun",
    tags: {
      "item/durability": {},
      ...storage({
        rail: { equipment: ["Sight"], auto: false },
        rounds: { slots: 2, accepts: ["ore"], auto: false },
      }),
    },
  },
].map((item) => ({ name: item.kind, ...item }));

export const inventories = [{ id: "crate", containers: { main: { slots: 9 } } }];

export const catalogOf = (definitions: object) => createCatalog({ items, inventories, ...definitions });

export const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, n) => make(n));

/** Asserts that something throws just one problem, and what it says. */
export function assertProblem(load: () => unknown, expected: RegExp): void {
  assert.throws(load, (error) => {
    assert.ok(error instanceof CatalogError, String(error));
    assert.equal(error.problems.length, 1, error.message);
    assert.match(error.message, expected);
    return true;
  });
}

/** Within four standard errors. The seeds are fixed, so this never fails by chance. */
export function assertMean(samples: number[], expected: number): void {
  const mean = samples.reduce((sum, value) => sum + value, 0) / samples.length;
  const variance = samples.reduce((sum, value) => sum + (value - expected) ** 2, 0) / samples.length;
  assert.ok(Math.abs(mean - expected) <= 4 * Math.sqrt(variance / samples.length) + 1e-5, `${mean} for ${expected}`);
}
