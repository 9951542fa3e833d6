import assert from "node:assert/strict";
import { createCatalog, InventoryEngine } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import fc from "fast-check";
import { layout, ok, put } from "./game.ts";

const SIDES = [1, 2, 3, 4];
const catalog = createCatalog({
  items: [
    ...SIDES.flatMap((w) => SIDES.map((h) => ({ kind: `${w}x${h}`, name: "Block", size: { w, h } }))),
    { kind: "ell", name: "Ell", shape: ["X.", "XX"] },
    { kind: "zed", name: "Zed", shape: [".XX", "XX."] },
  ],
  inventories: [
    { id: "heap", containers: { main: { slots: "unlimited" } } },
    { id: "small", containers: { main: { grid: { w: 4, h: 4 } } } },
    { id: "cave", containers: { main: { grid: { w: 5, h: 4, mask: [".XXXX", "XX.XX", "XXXXX", "XXXX."] } } } },
    { id: "large", containers: { main: { grid: { w: 9, h: 9 } } } },
    { id: "huge", containers: { main: { grid: { w: 40, h: 40, mask: hugeMask() } } } },
  ],
});

/** Only a corner of 4x4 cells, in a grid too large to search. */
function hugeMask(): string[] {
  return Array.from({ length: 40 }, (_, y) => (y < 4 ? "XXXX" : "").padEnd(40, "."));
}

function start(template: string) {
  const engine = new InventoryEngine(catalog);
  for (const id of ["heap", template]) ok(engine.createInventory(id, id));
  return { engine, grid: { parent: template } };
}

describe("packing", () => {
  const TIGHT = ["2x3 main:0,0 r90", "1x4 main:3,0", "2x2 main:0,2"];

  it("sort finds a layout that no first fit does", () => {
    const { engine, grid } = start("small");
    for (const kind of ["2x2", "2x3", "1x4"]) put(engine, kind, grid);
    const before = layout(engine, "small");
    ok(engine.sort(grid));
    assert.notDeepEqual(layout(engine, "small"), before);
    assertInvariants(engine, ["small"]);
  });

  it("moveAll does too", () => {
    const { engine, grid } = start("small");
    for (const kind of ["2x2", "2x3", "1x4", "1x1", "1x1"]) put(engine, kind, { parent: "heap" });
    assert.deepEqual(ok(engine.moveAll({ parent: "heap" }, grid)), []);
    assertInvariants(engine, ["small"]);
  });

  it("sort keeps the large items in place where it finds no layout, and tidies the rest", () => {
    const { engine, grid } = start("huge");
    put(engine, "2x3", { ...grid, x: 0, y: 0, rot: 90 });
    for (const kind of ["1x4", "2x2"]) put(engine, kind, grid);
    put(engine, "1x1", { ...grid, x: 2, y: 3 });
    ok(engine.sort(grid));
    assert.deepEqual(layout(engine, "huge"), [...TIGHT, "1x1 main:2,2"]);
  });

  it("sort succeeds on any full grid, keeps every item, and changes nothing the second time", () => {
    const dice = fc.sample(fc.noBias(fc.nat(2 ** 20)), { seed: 1, numRuns: 9000 });
    const pick = <T>(list: readonly T[]): T => list[(dice.pop() as number) % list.length];
    for (let round = 0; round < 60; round++) {
      const { engine, grid } = start(pick(["small", "cave", "large"]));
      for (let tries = 0; tries < 60; tries++) engine.add(pick(catalog.items).kind, { ...grid, rot: pick([0, 90]) });
      const count = engine.itemCount(grid.parent);
      ok(engine.sort(grid));
      const sorted = engine.items(grid.parent);
      ok(engine.sort(grid));
      assert.deepEqual([engine.items(grid.parent), sorted.length], [sorted, count]);
      assertInvariants(engine, [grid.parent]);
    }
  });
});
