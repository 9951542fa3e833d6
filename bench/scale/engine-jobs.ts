// The jobs that need no room.
import assert from "node:assert/strict";
import { type Catalog, InventoryEngine, type Item, lootOdds, rollLoot } from "../../src/entries/server.ts";
import { catalog, catalogWith, ITEMS } from "./game.ts";
import { type Job, times, value } from "./job.ts";

const [own, other] = [{ parent: "own" }, { parent: "other" }];
const SHAPES = ["gem", "plank", "shield"];

const kinds = (count: number): object[] => times(count, (n) => ({ kind: `ore/${n}`, name: `Ore ${n}`, weight: n }));

/** `prepare` gets two empty inventories of a template, and returns what is measured. */
function onEngine(
  name: string,
  template: string,
  prepare: (engine: InventoryEngine, size: number) => () => unknown,
  size = ITEMS,
): Job {
  return {
    name,
    size,
    prepare(count) {
      const engine = new InventoryEngine(catalog);
      for (const { parent } of [own, other]) value(engine.createInventory(parent, template));
      return { run: prepare(engine, count) };
    },
  };
}

function repeat(count: number, step: (index: number) => unknown): void {
  for (let index = 0; index < count; index++) step(index);
}

function addShapes(engine: InventoryEngine, count: number): void {
  repeat(count, (n) => value(engine.add(SHAPES[n % SHAPES.length] as string, own)));
}

function onTable(name: string, run: (catalog: Catalog, tableId: string) => unknown): Job {
  return {
    name,
    size: 1000,
    prepare(size) {
      const entries = times(size, (n) => ({ kind: `ore/${n}`, weight: 1 + (n % 7) }));
      const pools = [false, true].map((unique) => ({ entries, unique, rolls: size / 2 }));
      const withTable = catalogWith({ items: kinds(size), lootTables: [{ id: "vein", pools }] });
      return { run: () => run(withTable, "vein") };
    },
  };
}

/** `prepare` gets an inventory that holds nothing but N/10 empty bags. */
function amongBags(name: string, bag: string, prepare: (engine: InventoryEngine, size: number) => () => unknown): Job {
  return onEngine(
    name,
    "bags",
    (engine, size) => {
      value(engine.add(bag, own, { quantity: size / 10 }));
      return prepare(engine, size);
    },
    500,
  );
}

export const BAG_JOBS: readonly Job[] = [
  amongBags("N adds that overflow through N/10 bags", "pouch", (engine, size) => {
    return () => repeat(size, () => value(engine.add("gem", own)));
  }),
  amongBags("N adds among N/10 bags that fill up by weight or by shape", "satchel", (engine, size) => {
    return () => repeat(size, (n) => value(engine.add(n % 10 === 0 ? "shield" : "gem", own)));
  }),
  amongBags("N adds that fill N/10 preferred bags behind N/10 others", "pouch", (engine, size) => {
    value(engine.add("quiver", own, { quantity: size / 10 }));
    return () => repeat(size, () => value(engine.add("arrow", own)));
  }),
  amongBags("N spends from N/10 bags", "pouch", (engine, size) => {
    value(engine.add("gem", own, { quantity: size }));
    return () => repeat(size, () => value(engine.spend("gem", own)));
  }),
  amongBags("N crafts from N/10 bags", "pouch", (engine, size) => {
    value(engine.add("gem", own, { quantity: size }));
    return () => repeat(size, () => value(engine.craft("sell", own)));
  }),
  amongBags("N rounds of moving a bag, a spend and an add, among N/10 bags", "pouch", (engine, size) => {
    const bags = engine.itemsIn(own);
    value(engine.add("gem", own, { quantity: size }));
    return () =>
      repeat(size, (n) => {
        value(engine.move((bags[(n * 7) % bags.length] as Item).id, { ...own, slot: bags.length + n }));
        value(engine.spend("gem", own));
        value(engine.add("gem", own));
      });
  }),
  amongBags("N adds that are refused by N/10 full bags", "pouch", (engine, size) => {
    value(engine.add("gem", own, { quantity: size }));
    return () => repeat(size, () => assert.ok(!engine.add("gem", own).ok));
  }),
];

export const ENGINE_JOBS: readonly Job[] = [
  {
    name: "Load a catalog of N items",
    size: 4000,
    prepare(size) {
      const items = kinds(size);
      return { run: () => catalogWith({ items }) };
    },
  },
  onEngine("Fill a slot list with N adds", "list", (engine, size) => () => addShapes(engine, size)),
  onEngine("Fill a grid with N adds of three sizes", "grid", (engine, size) => () => addShapes(engine, size)),
  ...BAG_JOBS,
  onEngine("Sort a grid of N items", "grid", (engine, size) => {
    addShapes(engine, size);
    return () => value(engine.sort(own));
  }),
  onEngine("`moveAll` of N items between grids", "grid", (engine, size) => {
    addShapes(engine, size);
    return () => value(engine.moveAll(own, other));
  }),
  onEngine("N splits and merges among N items", "grid", (engine, size) => {
    addShapes(engine, size);
    const { id, place } = value(engine.add("coin", own, { quantity: 2 }))[0] as Item;
    return () => repeat(size, () => value(engine.move(value(engine.split(id, { quantity: 1 })).id, place)));
  }),
  onEngine("N writes of state among N items", "list", (engine, size) => {
    const gems = value(engine.add("gem", own, { quantity: size }));
    return () => repeat(size, (n) => value(engine.setState((gems[n] as Item).id, { cut: n })));
  }),
  onEngine("Move a bag of N items to another inventory", "list", (engine, size) => {
    const { id } = value(engine.add("sack", own))[0] as Item;
    value(engine.add("gem", { parent: id }, { quantity: size }));
    return () => value(engine.move(id, other));
  }),
  onEngine(
    "1,000 adds under N levels of bags",
    "list",
    (engine, levels) => {
      let { parent } = own;
      for (let level = 0; level < levels; level++) parent = (value(engine.add("sack", { parent }))[0] as Item).id;
      return () => repeat(1000, () => value(engine.add("gem", { parent })));
    },
    3,
  ),
  onEngine("N crafts from N items", "list", (engine, size) => {
    value(engine.add("gem", own, { quantity: size }));
    return () => repeat(size, () => value(engine.craft("sell", own)));
  }),
  {
    name: "`checkRecipes` of N recipes on N items",
    size: 1000,
    prepare(size) {
      const inputs = (n: number): object[] => [{ kind: `ore/${n}` }, { kind: "gem", quantity: 2 }];
      const recipes = times(size, (n) => ({ id: `r${n}`, inputs: inputs(n), outputs: [{ kind: "coin" }] }));
      const engine = new InventoryEngine(catalogWith({ items: kinds(size), recipes }));
      value(engine.createInventory(own.parent, "list"));
      repeat(size, (n) => value(engine.add(n % 2 ? "gem" : `ore/${n}`, own)));
      return { run: () => engine.checkRecipes(own) };
    },
  },
  onTable("Roll N draws from N entries", (withTable, id) => rollLoot(withTable, id, 1)),
  onTable("The odds of N entries", lootOdds),
];
