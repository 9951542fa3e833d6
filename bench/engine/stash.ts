// Finding space in, and sorting, a tall stash that is nine tenths full.

import assert from "node:assert/strict";
import { seededRandom } from "../../src/catalog/random.ts";
import type { Records } from "../../src/engine/changes.ts";
import type { Container } from "../../src/engine/containers/container.ts";
import type { Spot } from "../../src/engine/records.ts";
import { NO_STATE } from "../../src/engine/state.ts";
import { traitsOf } from "../../src/engine/traits.ts";
import { Tree } from "../../src/engine/tree.ts";
import {
  type Catalog,
  createCatalog,
  footprint,
  InventoryEngine,
  type ItemDefinition,
  loadCatalog,
  type Size,
} from "../../src/entries/server.ts";
import { dice } from "../data.ts";
import { must, race } from "../measure.ts";
import { atLeast, atMost, noAim, type Row, time } from "../report.ts";

const GRID = { w: 10, h: 68 };
const STASH = { parent: "stash" };
const TICK_MICROSECONDS = 50_000;

/** A stash of items with the sizes of a catalog's, in the order in which they came. */
function fillStash(source: Catalog): InventoryEngine {
  const items = source.items.map(({ kind, name, weight, size }) => ({ kind, name, weight, size }));
  const probe = { kind: "probe", name: "Probe", size: { w: 2, h: 2 } };
  const inventories = [{ id: "stash", containers: { main: { grid: GRID } } }];
  const engine = new InventoryEngine(createCatalog({ items: [...items, probe], inventories }));
  must(engine.createInventory("stash", "stash"));
  const roll = dice(2);
  for (let cells = 0; cells < 0.9 * GRID.w * GRID.h; ) {
    const { kind, size } = items[roll(items.length)] as (typeof items)[number];
    if (engine.add(kind, STASH).ok) cells += size.w * size.h;
  }
  return engine;
}

/** The search alone, which no public call runs without also making the item. */
function searchAlone({ catalog }: InventoryEngine, records: Records): () => Spot | undefined {
  const tree = new Tree(catalog, { prefix: "b", issued: 0, seed: 0, random: seededRandom });
  tree.overwrite(records);
  const grid = tree.inventories.get("stash")?.containers[0] as Container;
  const traits = traitsOf(catalog, catalog.definition("probe") as ItemDefinition, NO_STATE);
  return () => grid.firstFit(traits, { turning: "upright" });
}

type Box = Size & { readonly x: number; readonly y: number };

/** The simple way: a set of "x,y" strings, made for each call. */
function firstFitBySet(boxes: readonly Box[], size: Size): { x: number; y: number } | undefined {
  const taken = new Set<string>();
  for (const { x, y, w, h } of boxes) {
    for (let row = y; row < y + h; row++) for (let column = x; column < x + w; column++) taken.add(`${column},${row}`);
  }
  const isFree = (x: number, y: number): boolean => {
    for (let row = y; row < y + size.h; row++) {
      for (let column = x; column < x + size.w; column++) if (taken.has(`${column},${row}`)) return false;
    }
    return true;
  };
  for (let y = 0; y + size.h <= GRID.h; y++) {
    for (let x = 0; x + size.w <= GRID.w; x++) if (isFree(x, y)) return { x, y };
  }
  return undefined;
}

export async function stash(folder: string): Promise<Row[]> {
  const engine = fillStash(await loadCatalog(folder));
  const items = engine.items("stash");
  const boxes = items.map((item): Box => {
    const { x = 0, y = 0, rot } = item.place;
    return { ...footprint(engine.catalog.sizeOf(item), rot), x, y };
  });
  const inventories = new Map([["stash", engine.inventoryOf("stash")]]);
  const search = searchAlone(engine, { inventories, items: new Map(items.map((item) => [item.id, item])) });
  const dryRun = () => must(engine.can((tx) => tx.add("probe", STASH)))[0]?.place;
  const setFit = () => firstFitBySet(boxes, { w: 2, h: 2 });
  for (const spot of [search(), dryRun()]) assert.deepEqual({ x: spot?.x, y: spot?.y }, setFit());
  const repeat = (work: () => unknown) => (times: number) => {
    let last: unknown;
    for (let left = times; left > 0; left--) last = work();
    return last;
  };
  const [fit, tried, bySet] = await race(repeat(search), repeat(dryRun), repeat(setFit));
  // A dry run, so that each sort starts from the same disorder. Its rollback is timed too.
  const [sort] = await race(repeat(() => must(engine.can((tx) => tx.sort(STASH)))));
  return [
    {
      work: "First fit in the stash",
      ours: time(fit),
      beside: `A set of strings: ${time(bySet)}`,
      ...atLeast(50, bySet / fit, "× the rate"),
    },
    {
      work: "The same through `can`, with `add` and its rollback",
      ours: time(tried),
      beside: "The same",
      ...noAim(bySet / tried, "× the rate"),
    },
    {
      work: `Sort its ${items.length} items`,
      ours: time(sort),
      beside: "A 50 ms tick",
      ...atMost(10, (100 * sort) / TICK_MICROSECONDS, "%"),
    },
  ];
}
