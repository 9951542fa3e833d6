import assert from "node:assert/strict";
import { createCatalog, footprint, InventoryEngine } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import fc from "fast-check";
import { cellsOf } from "../../src/testing/invariants.ts";
import { crate, layout, newEngine, ok, put, refused } from "./game.ts";

const SHAPES = ["X", "XX", "XX/XX", "XXX/XXX", "X./XX", ".XX/XX.", "..X/XXX", "X.X", ".X/X.", "XXX/X.X/XXX", "X/./X"];
const items = SHAPES.map((rows, index) => ({ kind: `s${index}`, name: rows, shape: rows.split("/") }));
const engineWith = (grid: object) => {
  const engine = new InventoryEngine(
    createCatalog({ items, inventories: [{ id: "g", containers: { main: { grid } } }] }),
  );
  ok(engine.createInventory("g", "g"));
  return engine;
};

describe("shapes and masks", () => {
  for (const [rot, picture] of [
    [0, "..X/XXX"],
    [90, "X./X./XX"],
    [180, "XXX/X.."],
    [270, "XX/.X/.X"],
  ] as const) {
    it(`turn clockwise by ${rot}, from the corner of the box`, () => {
      const engine = engineWith({ w: 4, h: 4 });
      const [item] = ok(engine.add("s6", { parent: "g", x: 1, y: 1, rot }));
      const covered = picture
        .split("/")
        .map((row, y) => [...row].map((_, x) => (engine.itemAt({ parent: "g", x: x + 1, y: y + 1 }) ? "X" : ".")));
      assert.equal(covered.map((row) => row.join("")).join("/"), picture);
      assert.equal(footprint(engine.catalog.sizeOf(item), rot).shape?.join("/"), picture);
    });
  }

  it("leave their gaps to other items, even one with the same corner", () => {
    const engine = newEngine();
    put(engine, "hook", { ...crate, x: 0, y: 0, rot: 270 });
    refused(engine, "occupied", () => engine.add("key", { ...crate, x: 1, y: 0 }));
    put(engine, "key", crate);
    assert.deepEqual(layout(engine, "crate"), ["key main:0,0", "hook main:0,0 r270"]);
  });

  it("may overhang a missing cell with a gap, and never with a cell", () => {
    const engine = newEngine();
    ok(engine.createInventory("cave", "cave"));
    refused(engine, "out_of_bounds", () => engine.add("hook", { parent: "cave", x: 0, y: 0, rot: 0 }));
    put(engine, "hook", { parent: "cave", x: 0, y: 0 });
    assert.deepEqual(layout(engine, "cave"), ["hook main:0,0 r270"]);
  });

  it("merge at a stack's corner, however the two are turned", () => {
    for (const from of [0, 90, 180, 270] as const) {
      for (const rot of [0, 90, 180, 270] as const) {
        const engine = newEngine();
        put(engine, "hook", { ...crate, x: 0, y: 0, rot });
        ok(engine.move(put(engine, "hook", { ...crate, x: 2, y: 2, rot: from }), { ...crate, x: 0, y: 0 }));
        assert.deepEqual(layout(engine, "crate"), [`hook*2 main:0,0${rot ? ` r${rot}` : ""}`]);
      }
    }
  });

  it("get the first fit that trying every cell finds", () => {
    const upTo = (max: number) => fc.noBias(fc.nat(max));
    const grids = fc
      .tuple(upTo(7), upTo(7), upTo(4), fc.array(upTo(9), { minLength: 64, maxLength: 64 }))
      .map(([w, h, holes, dice]) =>
        Array.from({ length: h + 1 }, (_, y) =>
          Array.from({ length: w + 1 }, (_, x) => (dice[y * 8 + x] < holes ? "." : "X")).join(""),
        ),
      )
      .filter((mask) => mask.join("").includes("X"));
    const step = fc.tuple(upTo(items.length - 1), upTo(2), upTo(40));
    let placed = 0;
    const property = fc.property(grids, fc.array(step, { minLength: 25, maxLength: 25 }), (mask, steps) => {
      const [w, h] = [mask[0].length, mask.length];
      const engine = engineWith(mask.join("").includes(".") ? { w, h, mask } : { w, h });
      for (const [index, extra, victim] of steps) {
        const gone = engine.items("g")[victim];
        if (gone) ok(engine.remove(gone.id));
        const { kind, shape } = items[index];
        const taken = new Set<string>();
        const cells = (size, { x, y, rot }) => cellsOf(size, rot).map(([dx, dy]) => [x + dx, y + dy]);
        const take = (size, spot) => cells(size, spot).map((cell) => taken.add(`${cell}`));
        for (const item of engine.items("g")) take(engine.catalog.sizeOf(item), item.place);
        const size = { w: shape[0].length, h: shape.length, shape };
        const spots = [0, 90, 180, 270].flatMap((rot) =>
          Array.from({ length: w * h }, (_, cell) => ({ x: cell % w, y: Math.floor(cell / w), rot })),
        );
        const expected = Array.from({ length: extra + 1 }, () => {
          const spot = spots.find((each) =>
            cells(size, each).every(([x, y]) => mask[y]?.[x] === "X" && !taken.has(`${x},${y}`)),
          );
          if (spot) take(size, spot);
          return spot;
        });
        const outcome = engine.add(kind, { parent: "g" }, { quantity: extra + 1 });
        const found = outcome.ok ? outcome.value.map(({ place: { x, y, rot } }) => ({ x, y, rot })) : outcome.code;
        assert.deepEqual(found, expected.includes(undefined) ? "no_space" : expected);
        if (outcome.ok) placed++;
      }
      assertInvariants(engine, ["g"]);
    });
    fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 80) });
    assert.ok(placed > 100);
  });
});

describe("a grid with many shapes", () => {
  it("gives each the first place, also one that was freed or only taken in a dry run", () => {
    const engine = new InventoryEngine(
      createCatalog({
        items: [{ kind: "ring", name: "Ring", shape: ["XXX", "X.X", "XXX"] }],
        inventories: [{ id: "yard", containers: { main: { grid: { w: 6, h: 300 } } } }],
      }),
    );
    ok(engine.createInventory("yard", "yard"));
    const add = () => ok(engine.add("ring", { parent: "yard" }))[0];
    const rings = Array.from({ length: 100 }, () => add());
    assert.deepEqual(
      rings.map(({ place }) => [place.x, place.y]),
      rings.map((_, index) => [(index % 2) * 3, Math.floor(index / 2) * 3]),
    );
    ok(engine.can((tx) => [1, 2, 3].map(() => tx.add("ring", { parent: "yard" }))));
    assert.equal(add().place.y, 150);
    for (let more = 0; more < 70; more++) add();
    ok(engine.remove(rings[3].id));
    assert.deepEqual(add().place, rings[3].place);
  });
});
