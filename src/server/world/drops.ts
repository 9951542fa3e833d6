import type { Client } from "@colyseus/core";
import type { Catalog } from "../../catalog/catalog.ts";
import type { LootTable, Spawner } from "../../catalog/definitions.ts";
import { type Random, type Seed, seededRandom } from "../../catalog/random.ts";
import { refuseIf } from "../../engine/outcome.ts";
import type { Item, Target } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { type Drop, rollTable } from "../../loot/roll.ts";
import type { GameHooks } from "./game-hooks.ts";
import { mostThatFits } from "./most-that-fits.ts";

export interface Roll {
  readonly drops: readonly Drop[];
  /** What the items' own rolls follow from. */
  readonly seed: string;
}

type Table = Pick<LootTable, "guaranteed" | "pools">;

/** One table for each spawner, as what makes a draw quick is cached by table. */
const spawnerTables = new WeakMap<Spawner, Table>();

export function tableOf(spawner: Spawner): Table {
  const table = spawnerTables.get(spawner) ?? { pools: [{ rolls: 1, entries: spawner.entries }] };
  spawnerTables.set(spawner, table);
  return table;
}

/** A world's randomness. Each chest and spawner has streams of its own, so adding one does not reshuffle the others. */
export class Dice {
  readonly #catalog: Catalog;
  readonly #seed: Seed;
  readonly #hooks: GameHooks;

  constructor(catalog: Catalog, seed: Seed, hooks: GameHooks) {
    this.#catalog = catalog;
    this.#seed = seed;
    this.#hooks = hooks;
  }

  seedFor(...stream: Seed[]): string {
    return JSON.stringify([this.#seed, ...stream].map(String));
  }

  random(...stream: Seed[]): Random {
    return seededRandom(this.seedFor(...stream));
  }

  roll(table: Table | undefined, source: { id: string; client?: Client }, ...stream: Seed[]): Roll {
    const context = table && this.#hooks.lootContext(source.id, source.client);
    const drops = table && context ? rollTable(this.#catalog, table, this.random(...stream), context) : [];
    return { drops, seed: this.seedFor(...stream, "items") };
  }
}

/** Makes drops with their contents, the largest first so that they pack well. Returns what did not fit, unmade. */
export function makeDrops(tx: Transaction, { drops, seed }: Roll, into: (drop: Drop) => Target): Drop[] {
  const area = ({ kind }: Drop): number => {
    const size = tx.catalog.definition(kind)?.size;
    return size ? size.w * size.h : 0;
  };
  const overflow: Drop[] = [];
  for (const [index, drop] of [...drops.entries()].sort(([, a], [, b]) => area(b) - area(a))) {
    const { kind, quantity, state, contents = [] } = drop;
    const [to, own] = [into(drop), `${seed} ${index}`];
    const add = (on: Transaction, units: number): Item[] =>
      on.add(kind, to, { quantity: units, state, seed: own, reason: "loot" });
    const units = mostThatFits(quantity, (tried) => {
      const trial = tx.can((on) => add(on, tried));
      // That is a mistake in the table, and not a lack of room.
      refuseIf(!trial.ok && trial.code === "bad_request" ? trial : undefined);
      return trial.ok;
    });
    if (units < quantity) overflow.push({ ...drop, quantity: quantity - units });
    if (units === 0) continue;
    const parent = (add(tx, units)[0] as Item).id;
    const inside = ({ container, slot }: Drop): Target => ({ parent, container, slot });
    for (const left of makeDrops(tx, { drops: contents, seed: own }, inside)) overflow.push(left);
  }
  return overflow;
}

/** The stacks that some drops come to, without their contents. */
export function stacksOf(catalog: Catalog, { drops }: Roll): number {
  return drops.reduce(
    (sum, { kind, quantity }) => sum + Math.ceil(quantity / (catalog.definition(kind)?.maxStack ?? 1)),
    0,
  );
}
