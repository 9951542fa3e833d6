// Single verbs on the engine, beside the peer and beside themselves in a larger inventory.
import assert from "node:assert/strict";
import { createCatalog, InventoryEngine, type Item } from "../../src/entries/engine.ts";
import { must, race, type Work } from "../measure.ts";
import { atLeast, atMost, noAim, type Row, time } from "../report.ts";
import { peerInventory, peerItem, peerMust } from "./peer.ts";

const [SLOTS, HELD] = [40, 30];
const KINDS = Array.from({ length: HELD }, (_, index) => `tool/${index}`);
const kindAt = (index: number): string => KINDS[index % HELD] as string;

const catalog = createCatalog({
  items: KINDS.map((kind) => ({ kind, name: kind, weight: 250 })),
  inventories: [
    { id: "pack", maxWeight: 50_000, containers: { main: { slots: SLOTS } } },
    { id: "hoard", containers: { main: { grid: { w: 200, h: 200 } } } },
  ],
});

function fill(engine: InventoryEngine, id: string, template: string, items: number): Item[] {
  must(engine.createInventory(id, template));
  return Array.from({ length: items }, (_, index) => must(engine.add(kindAt(index), { parent: id }))).flat();
}

function ourSide(onArrived: () => void): { move: Work; addAndRemove: Work } {
  const engine = new InventoryEngine(catalog);
  const ids = fill(engine, "a", "pack", HELD).map(({ id }) => id);
  fill(engine, "b", "pack", HELD);
  engine.on("moved", onArrived);
  engine.on("added", onArrived);
  let [moves, adds] = [0, 0];
  return {
    move(times) {
      for (let left = times; left > 0; left--, moves++) {
        must(engine.move(ids[(moves >> 1) % HELD] as string, { parent: moves % 2 === 0 ? "b" : "a" }));
      }
    },
    addAndRemove(times) {
      for (let left = times; left > 0; left--) {
        const made = must(engine.add(kindAt(adds++), { parent: "a" }));
        must(engine.remove((made[0] as Item).id));
      }
    },
  };
}

async function peerSide(onArrived: () => void): Promise<{ move: Work; addAndRemove: Work }> {
  const [a, b] = [peerInventory("a", SLOTS, onArrived), peerInventory("b", SLOTS, onArrived)];
  const items = KINDS.map((kind) => peerItem(kind, a));
  for (const item of items) peerMust(await a.addItem(item));
  for (const kind of KINDS) peerMust(await b.addItem(peerItem(kind, b)));
  let [moves, adds] = [0, 0];
  return {
    async move(times) {
      for (let left = times; left > 0; left--, moves++) {
        const item = items[(moves >> 1) % HELD] as (typeof items)[number];
        peerMust(await (moves % 2 === 0 ? a : b).removeItem(item.getInventoryId()));
        peerMust(await (moves % 2 === 0 ? b : a).addItem(item));
      }
    },
    async addAndRemove(times) {
      for (let left = times; left > 0; left--) {
        const item = peerItem(kindAt(adds++), a);
        peerMust(await a.addItem(item));
        peerMust(await a.removeItem(item.getInventoryId()));
      }
    },
  };
}

/** Moves some items from all over an inventory in turn, each to the cell that the last one left. */
function movesAmong(count: number, moving: number, thenCount = false): Work {
  const engine = new InventoryEngine(catalog);
  const ids = fill(engine, "a", "hoard", count).flatMap(({ id }, index) => (index % (count / moving) === 0 ? id : []));
  let free: Item["place"] = { parent: "a", container: "main", x: 199, y: 199, rot: 0 };
  let moves = 0;
  return (times) => {
    for (let left = times; left > 0; left--) {
      const { id, kind, place } = engine.item(ids[(moves++ * 77) % moving] as string) as Item;
      must(engine.move(id, free));
      free = place;
      if (thenCount) engine.count("a", kind);
    }
  };
}

export async function verbs(): Promise<Row[]> {
  const heard = { ours: 0, peer: 0 };
  const [ours, peer] = [ourSide(() => void heard.ours++), await peerSide(() => void heard.peer++)];
  const [move, peerMove] = await race(ours.move, peer.move);
  const [add, peerAdd] = await race(ours.addAndRemove, peer.addAndRemove);
  assert.ok(heard.ours > 1000 && heard.peer > 1000);
  const [small, some, large] = await race(movesAmong(200, 200), movesAmong(20_000, 200), movesAmong(20_000, 20_000));
  const [smallCounted, largeCounted] = await race(movesAmong(200, 200, true), movesAmong(20_000, 20_000, true));
  return [
    {
      work: "Move between two inventories",
      ours: time(move),
      beside: `The peer: ${time(peerMove)}`,
      ...atLeast(3.5, peerMove / move, "× the rate"),
    },
    {
      work: "Add and remove",
      ours: time(add),
      beside: `The peer: ${time(peerAdd)}`,
      ...atLeast(3, peerAdd / add, "× the rate"),
    },
    {
      work: "Move 200 of 20,000 items in turn",
      ours: time(some),
      beside: `Among 200: ${time(small)}`,
      ...atMost(1.5, some / small, "× the time"),
    },
    {
      work: "Move all 20,000 in turn",
      ours: time(large),
      beside: `Among 200: ${time(small)}`,
      ...atMost(1.5, large / small, "× the time"),
    },
    {
      work: "The same, with a `count` after each",
      ours: time(largeCounted),
      beside: `Among 200: ${time(smallCounted)}`,
      ...noAim(largeCounted / smallCounted, "× the time"),
    },
  ];
}
