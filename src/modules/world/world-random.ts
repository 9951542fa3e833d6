import type { Client } from "@colyseus/core";
import type { Catalog } from "../../catalog/catalog.ts";
import type { LootContext, LootTable, Spawner } from "../../catalog/definitions.ts";
import { type Random, type Seed, seededRandom } from "../../catalog/random.ts";
import { type LootStamp, rollLoot } from "../../loot/roll.ts";
import type { Roll } from "../../server/loot/make-drops.ts";
import type { GameHooks } from "./game-hooks.ts";

export type Table = Pick<LootTable, "guaranteed" | "pools">;

/** What a roll is for. Its own `context` and `stamp` win over those that the world's options give. */
interface RollSource {
  readonly id: string;
  readonly client?: Client;
  readonly context?: LootContext;
  readonly stamp?: LootStamp;
}

/** One table for each spawner, as what makes a draw quick is cached by table. */
const spawnerTables = new WeakMap<Spawner, Table>();

export function tableOf(spawner: Spawner): Table {
  const table = spawnerTables.get(spawner) ?? { pools: [{ rolls: 1, entries: spawner.entries }] };
  spawnerTables.set(spawner, table);
  return table;
}

/** A world's randomness. Each chest and spawner has streams of its own, so adding one does not reshuffle the others. */
export class WorldRandom {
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

  stream(...stream: Seed[]): Random {
    return seededRandom(this.seedFor(...stream));
  }

  roll(table: Table | undefined, source: RollSource, ...stream: Seed[]): Roll {
    const context = table && { ...this.#hooks.lootContext(source.id, source.client), ...source.context };
    const stamp = table && (source.stamp ?? this.#hooks.lootStamp(source.id, source.client));
    const drops = table && context ? rollLoot(this.#catalog, table, this.seedFor(...stream), context, stamp) : [];
    return { drops, seed: this.seedFor(...stream, "items") };
  }
}

/** The stacks that some drops come to, without their contents. */
export function stacksOf(catalog: Catalog, { drops }: Roll): number {
  return drops.reduce(
    (sum, { kind, quantity }) => sum + Math.ceil(quantity / (catalog.definition(kind)?.maxStack ?? 1)),
    0,
  );
}
