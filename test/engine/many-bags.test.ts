// Among many bags a search skips what it remembers as useless. Here a second engine is told where each unit goes, by a
// plain search that remembers nothing.
import assert from "node:assert/strict";
import {
  type AddOptions,
  InventoryEngine,
  type Item,
  type Outcome,
  type PartialPlace,
  type Reads,
  type Transaction,
} from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import fc from "fast-check";
import { catalog, heap, newEngine, ok, put, shelf } from "./game.ts";

const SEED = Number(process.env.SEED ?? 20260101);
const RUNS = Number(process.env.RUNS ?? 3);

const INVENTORIES = ["shelf", "crate"];
const BAGS = ["pouch", "pouch", "pouch", "basket", "rig", "pack", "sack"];
const GOODS = ["ammo/bolt", "ammo/bolt", "ammo/bolt", "ammo/flare", "key", "hat", "plank", "hook", "crank", "brick"];

interface Area {
  readonly parent: string;
  readonly container: string;
}

/** Outer containers first, then in reading order. */
function reachable(reads: Reads, parent: string): Area[] {
  const areas: Area[] = [];
  const holders = [parent];
  for (const holder of holders) {
    for (const { name, auto, type } of reads.containers(holder)) {
      const area = { parent: holder, container: name };
      if (auto && type !== "equipment") areas.push(area);
      if (auto) holders.push(...reads.itemsIn(area).map(({ id }) => id));
    }
  }
  return areas;
}

function stacksOf(reads: Reads, areas: readonly Area[], kind: string): Item[] {
  return areas.flatMap((area) => reads.itemsIn(area).filter((item) => item.kind === kind));
}

/** Tries a verb at each place in turn, and runs it at the first that takes it. */
function atFirst<Place>(tx: Transaction, places: readonly Place[], verb: (tx: Transaction, to: Place) => unknown) {
  verb(tx, places.find((place) => tx.can((inner) => verb(inner, place)).ok) ?? tx.refuse("no_space", "None does."));
}

type Verbs = Record<"add" | "spend", (tx: Transaction, kind: string, parent: string, quantity: number) => unknown> & {
  move(tx: Transaction, id: string, parent: string): unknown;
};

const searched: Verbs = {
  add: (tx, kind, parent, quantity) => tx.add(kind, { parent }, { quantity }),
  spend: (tx, kind, parent, quantity) => tx.spend(kind, { parent }, { quantity }),
  move: (tx, id, parent) => tx.move(id, { parent }, { quantity: 1 }),
};

const plain: Verbs = {
  add(tx, kind, parent, quantity) {
    for (let unit = 0; unit < quantity; unit++) {
      const areas = reachable(tx, parent);
      atFirst(tx, [...stacksOf(tx, areas, kind).map(({ place }) => place), ...areas], (on, to) => on.add(kind, to));
    }
  },
  spend(tx, kind, parent, quantity) {
    const stacks = stacksOf(tx, reachable(tx, parent), kind).filter(({ id }) => tx.itemCount(id) === 0);
    const isHeld = ({ id }: Item) => Number(tx.inventoryOf(parent)?.hand === id);
    let left = quantity;
    for (const stack of stacks.sort((a, b) => isHeld(a) - isHeld(b) || a.quantity - b.quantity)) {
      if (left > 0) tx.remove(stack.id, { quantity: Math.min(left, stack.quantity) });
      left -= stack.quantity;
    }
    if (left > 0) tx.refuse("not_enough", "Too few.");
  },
  move(tx, id, parent) {
    const areas = reachable(tx, parent);
    const stacks = stacksOf(tx, areas, tx.item(id)?.kind ?? "").filter((stack) => stack.id !== id);
    atFirst(tx, [...stacks.map(({ place }) => place), ...areas], (on, to) => on.move(id, to, { quantity: 1 }));
  },
};

/** Each inventory gets a sack of bags, some within others. They hold open stacks of bolts, and are then filled up. */
function crowd(engines: readonly InventoryEngine[], pick: <T>(list: readonly T[]) => T): void {
  const add = (kind: string, to: PartialPlace, options?: AddOptions) =>
    engines.map((engine) => engine.add(kind, to, options))[0];
  const slots = (main: number) => ({ state: { unlockedSlots: { main } } });
  for (const parent of INVENTORIES) {
    for (const engine of engines) ok(engine.createInventory(parent, parent));
    const bags = ok(add("sack", { parent }, slots(40)));
    while (bags.length < 70) {
      const kind = pick(BAGS);
      const added = add(kind, { parent: pick([bags[0], pick(bags)]).id }, kind === "sack" ? slots(3) : undefined);
      if (added.ok) bags.push(...added.value);
    }
    for (const { id } of [...bags, ...bags]) {
      const [{ name }] = engines[0].containers(id);
      add("ammo/bolt", { parent: id, container: name }, { quantity: pick([1, 2, 3, 7]) });
    }
    ok(add("hook", { parent }, { quantity: 5 }));
    while (add("hat", { parent }).ok);
  }
}

describe("verbs among many bags", () => {
  it("choose what a plain search does, through rollbacks, and bags that move, change size and empty", () => {
    const succeeded = new Map<string, number>();
    for (const seed of fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: RUNS })) {
      const dice = fc.sample(fc.noBias(fc.nat(2 ** 20)), { seed, numRuns: 20_000 });
      const pick = <T>(list: readonly T[]): T => list[(dice.pop() as number) % list.length];
      const [ours, reference] = [new InventoryEngine(catalog), new InventoryEngine(catalog)];
      crowd([ours, reference], pick);

      const draw = (): [string, (tx: Transaction, verbs: Verbs) => unknown] => {
        const items = INVENTORIES.flatMap((id) => ours.items(id));
        const bags = items.filter(({ id }) => ours.containers(id).length > 0);
        const idOf = (from: readonly Item[]) => pick(from.length > 0 ? from : items).id;
        const small = bags.filter(({ id }) => ours.itemCount(id) < 20);
        const large = bags.filter((each) => !small.includes(each));
        const parent = pick([...INVENTORIES, idOf(large)]);
        const [bag, other, sack] = [idOf(small), idOf(bags), idOf(small.filter(({ kind }) => kind === "sack"))];
        const [item, hook] = [idOf(items), idOf(items.filter(({ kind }) => kind === "hook"))];
        const [kind, bagKind, quantity, slots] = [pick(GOODS), pick(BAGS), pick([1, 1, 2, 7, 12]), pick([0, 1, 4])];
        const steps: Record<string, (tx: Transaction, verbs: Verbs) => unknown> = {
          add: (tx, verbs) => verbs.add(tx, kind, parent, quantity),
          addBag: (tx, verbs) => verbs.add(tx, bagKind, parent, Math.min(2, quantity)),
          spend: (tx, verbs) => verbs.spend(tx, kind, parent, quantity),
          move: (tx, verbs) => verbs.move(tx, item, parent),
          moveBag: (tx) => tx.move(bag, { parent: other }),
          swapBags: (tx) => tx.swap(bag, other),
          insertBag: (tx) => tx.add("pouch", { parent: sack, container: "main" }),
          resize: (tx) => tx.setSlots({ parent: sack }, slots),
          empty: (tx) => tx.clear({ parent: bag }),
          remove: (tx) => tx.itemCount(item) < 20 && tx.remove(item, { quantity: 1 }),
          hold: (tx) => tx.setHand(tx.inventoryOf(hook)?.id ?? "", hook),
        };
        const name = pick([...Object.keys(steps), "add", "add", "add", "add", "spend", "spend", "move", "move"]);
        return [name, steps[name]];
      };

      for (let round = 0; round < 200; round++) {
        const steps = Array.from({ length: pick([1, 1, 3]) }, draw);
        const keep = pick([true, true, true, false]);
        const run = (engine: InventoryEngine, verbs: Verbs): Outcome<unknown> =>
          engine[keep ? "transact" : "can"]((tx) => {
            for (const [, step] of steps) step(tx, verbs);
            return INVENTORIES.map((id) => tx.items(id));
          });
        const [found, expected] = [run(ours, searched), run(reference, plain)];
        assert.deepEqual(found.ok && found.value, expected.ok && expected.value, `seed ${seed}, round ${round}`);
        for (const [name] of found.ok ? steps : []) succeeded.set(name, (succeeded.get(name) ?? 0) + 1);
      }
      assertInvariants(ours, INVENTORIES);
      for (const { id } of INVENTORIES.flatMap((each) => [{ id: each }, ...ours.items(each)])) {
        const bolts = ours
          .items(id)
          .reduce((sum, { kind, quantity }) => sum + (kind === "ammo/bolt" ? quantity : 0), 0);
        assert.equal(ours.count(id, "ammo/bolt"), bolts);
      }
    }
    assert.equal([...succeeded.values()].filter((times) => times >= 3).length, 11, "each kind of step succeeded");
  });

  it("spend the smallest stack of each bag before a larger one of any", () => {
    const engine = newEngine();
    for (const { id } of ok(engine.add("pouch", heap, { quantity: 40 }))) put(engine, "ammo/bolt", { parent: id }, 11);
    ok(engine.spend("ammo/bolt", heap, { quantity: 40 }));
    assert.deepEqual(
      new Set(stacksOf(engine, reachable(engine, "heap"), "ammo/bolt").map(({ quantity }) => quantity)),
      new Set([10]),
    );
  });

  it("find a bag that arrives among full ones, and let a bag at its weight limit rearrange its own", () => {
    const engine = newEngine();
    const pack = put(engine, "pack", shelf);
    const sack = put(engine, "sack", { parent: pack });
    ok(engine.setSlots({ parent: sack }, 20));
    ok(engine.add("pouch", { parent: sack }, { quantity: 20 }));
    const bolts = put(engine, "ammo/bolt", { parent: pack }, 10);
    ok(engine.add("key", shelf, { quantity: 2 + 7 + 2 * 20 }));
    assert.equal(engine.add("key", shelf).ok, false);

    ok(engine.setSlots({ parent: sack }, 21));
    const last = put(engine, "sack", { parent: sack, slot: 20 });
    assert.equal(engine.item(put(engine, "key", shelf))?.place.parent, last);

    ok(engine.add("brick", { parent: last }, { quantity: 2 }));
    assert.equal(engine.weight(pack), engine.maxWeight(pack));
    assert.equal(ok(engine.split(bolts, { quantity: 1, to: shelf })).place.parent, last);
  });
});
