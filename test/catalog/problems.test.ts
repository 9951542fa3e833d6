import assert from "node:assert/strict";
import { createCatalog } from "colyseus-inventory/engine";
import { assertProblems, item, problemsOf } from "./problems.ts";

const ore = item("ore");
const withItem = (fields: object) => ({ items: [item("a", fields)] });
const withTag = (tag: string, settings: unknown) => withItem({ tags: { [tag]: settings } });
const withContainer = (main: object) => withTag("inventory/storage", { containers: { main } });
const template = { id: "t", containers: { gear: { equipment: ["Cape"] } } };
const withTemplate = (fields: object) => ({ items: [ore], inventories: [{ ...template, ...fields }] });
const table = (id: string, entry: object, rolls: unknown = 1) => ({ id, pools: [{ rolls, entries: [entry] }] });
const withTables = (...lootTables: object[]) => ({ items: [ore], lootTables });
const spawner = { id: "s", position: { x: 0, y: 0 } };
const withSpawner = (fields: object) => ({ items: [ore], spawners: [{ ...spawner, ...fields }] });
const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));
const cyclic: Record<string, unknown> = {};
cyclic.self = cyclic;

describe("a faulty definition gets one problem, with its repair:", () => {
  const cases: [string, object, RegExp][] = [
    ["a misspelled list", { item: [] }, /^item is not a known field\. Did you mean "items"/],
    ["a field like no other", withItem({ colour: 1 }), /Remove it, or use one of: kind, version, name/],
    ["a number in quotes", withItem({ weight: "5" }), /weight is "5"\. It must be a number/],
    ["a size as a list", withItem({ size: [1, 2] }), /must be an object in { }, with fields such as "w", "h"/],
    ["half a cell", withItem({ size: { w: 1.5, h: 1 } }), /size\.w is 1\.5\. It must be a whole number/],
    ["a space after a kind", withItem({ kind: "a " }), /ends with a space/],
    ["an invisible character", withItem({ kind: "a\u200Bb" }), /invisible character/],
    ["a stray slash", withItem({ kind: "ammo/" }), /stray "\/"/],
    ["a misspelled tag", withTag("inventory/stackabel", {}), /Did you mean "inventory\/stackable"/],
    ["a misspelled family", withTag("inventroy/stackable", {}), /Did you mean "inventory\/stackable"/],
    ["a plural family", withTag("items/foldable", {}), /Did you mean "item\/foldable"/],
    ["data in a reserved family", withTag("item/flavour", {}), /family of its own/],
    ["a huge stack", withTag("inventory/stackable", { maxStack: 1e30 }), /at most 4294967295/],
    ["a function", withTag("game/x", { run() {} }), /tags\["game\/x"]\.run is not plain JSON/],
    ["a date", withTag("game/x", new Date()), /is not plain JSON/],
    ["NaN in the game's data", withTag("game/x", [Number.NaN]), /Correct it/],
    ["an object that holds itself", withTag("game/x", cyclic), /holds itself/],
    ["__proto__", withTemplate({ containers: JSON.parse('{"__proto__":{"slots":1}}') }), /"__proto__" cannot be/],
    [
      "a stack that stores",
      withItem({ tags: { "inventory/stackable": { maxStack: 2 }, "inventory/storage": { grid: { w: 1, h: 1 } } } }),
      /both a stack and a container/,
    ],
    [
      "a filter beside containers",
      withTag("inventory/storage", { containers: { a: { slots: 1 } }, accepts: [] }),
      /Move it into each container/,
    ],
    ["two layouts", withContainer({ slots: 1, equipment: true }), /has "slots" and "equipment"\. Keep one/],
    ["no layout", withContainer({}), /needs one of "grid", "slots", "equipment"/],
    ["a wildcard", withContainer({ slots: 1, accepts: ["ammo/*"] }), /already matches everything below it/],
    ["a slot named twice", withContainer({ equipment: ["Ring", "Ring"] }), /names a slot twice/],
    [
      "an unknown slot",
      { ...withTag("equipment/slot", { slots: ["cape"] }), inventories: [template] },
      /Did you mean "Cape"/,
    ],
    ["a reserved id", withTemplate({ id: "$ground" }), /reserved/],
    ["an unknown starting kind", withTemplate({ startingItems: [{ kind: "Ore" }] }), /Did you mean "ore"/],
    [
      "an unknown starting container",
      withTemplate({ startingItems: [{ kind: "ore", container: "gaer" }] }),
      /startingItems\[0]\.container .*Did you mean "gear"/,
    ],
    [
      "an unknown starting slot",
      withTemplate({ startingItems: [{ kind: "ore", slot: "Head" }] }),
      /"Head", which is not an equipment slot of this template/,
    ],
    ["a template twice", [withTemplate({}), { inventories: [template] }], /"t" is already defined at definitions\[0]/],
    ["a table twice", withTables(table("t", { kind: "ore" }), table("t", { kind: "ore" })), /already defined/],
    ["a spawner twice", { items: [ore], spawners: times(2, () => ({ ...spawner, kind: "ore" })) }, /already defined/],
    ["an unknown table", withTables(table("t", { table: "elsewhere" })), /not a loot table\. Define it/],
    ["a table in itself", withTables(table("t", { table: "t" })), /closes a cycle: t -> t/],
    ["no weight above 0", withTables(table("t", { kind: "ore", weight: 0 })), /nothing to draw/],
    ["a range the wrong way round", withTables(table("t", { kind: "ore" }, { min: 2, max: 1 })), /Swap them/],
    ["a range as text", withTables(table("t", { kind: "ore" }, "1-3")), /must be a whole number, { "min", "max" }/],
    ["a quantity of nothing", withTables(table("t", { nothing: true, quantity: 2 })), /only beside a "kind"/],
    ["a spawner of nothing", withSpawner({}), /needs one of "kind", "entries", "loot"/],
    ["an unknown chest", withSpawner({ chest: "barrel" }), /not an inventory template/],
    ["a spawner's unknown table", withSpawner({ loot: "barrel" }), /not a loot table/],
  ];
  for (const [name, files, message] of cases) it(name, () => assertProblems(problemsOf(files), message));

  it("a folder's name in place of objects", () => {
    assert.throws(() => createCatalog("definitions" as never), /use loadCatalog/);
  });
});

describe("the catalog's limits", () => {
  const chain = (depth: number) =>
    times(depth, (n) => table(`t${n}`, n + 1 < depth ? { table: `t${n + 1}` } : { kind: "ore" }));
  const limits: [string, number, (size: number) => object][] = [
    ["grid side", 1024, (w) => withContainer({ grid: { w, h: 1 } })],
    [
      "containers",
      64,
      (count) => withTemplate({ containers: Object.fromEntries(times(count, (n) => [`c${n}`, { slots: 1 }])) }),
    ],
    ["stack", 2 ** 32 - 1, (maxStack) => withTag("inventory/stackable", { maxStack })],
    ["length of a kind", 256, (length) => withItem({ kind: "k".repeat(length) })],
    ["loot table depth", 256, (depth) => withTables(...chain(depth))],
    ["draws", 100_000, (draws) => withTables(table("t", { table: "u" }), table("u", { kind: "ore" }, draws - 1))],
    ["definitions", 100_000, (count) => ({ lootTables: times(count, (n) => ({ id: `t${n}`, pools: [] })) })],
  ];
  for (const [name, limit, files] of limits) {
    it(`${name}: ${limit} loads, and one more does not`, () => {
      assertProblems(problemsOf(files(limit)));
      assertProblems(problemsOf(files(limit + 1)), new RegExp(`\\b${limit}\\b`));
    });
  }
});
