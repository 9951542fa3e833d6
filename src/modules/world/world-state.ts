import type { ChestRules, Position } from "../../catalog/definitions.ts";
import { findInventory } from "../../engine/arguments.ts";
import { setReservedState } from "../../engine/inventory-state.ts";
import type { Inventory } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { LEASE_FIELD } from "../../saving/lease.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { Session } from "../../server/players/session.ts";
import { withCurrentNames } from "./renames.ts";

export interface ChestFacts extends ChestRules {
  readonly id: string;
  readonly template: string;
  /** What fills it: a loot table, or the entries of a spawner. */
  readonly loot?: string;
  readonly spawner?: string;
  /** The name of its random stream. */
  readonly stream: string;
  /** Its contents are saved by themselves, and loaded while it is open. */
  readonly saved?: boolean;
  /** It goes when it is empty. */
  readonly corpse?: boolean;
}

/** What the world keeps in an inventory's state. Times are wall time, in epoch milliseconds. */
export interface WorldFacts {
  /** Of a pile or a chest. */
  readonly position?: Position;
  readonly chest?: ChestFacts;
  /** How often a chest has been filled, or a spawner's berth tried. */
  readonly rolls?: number;
  /** Of a marker: the id that has been seeded. Each of a spawner's `maxAlive` berths has one. */
  readonly seeded?: string;
  /** Of a pile or a chest: the berth that it fills. */
  readonly berth?: string;
  /** Of a pile or a corpse: the key of the player whose share it is in, or `GAME`. Format 1 does not have it. */
  readonly placedBy?: string;
  /** Of a corpse. */
  readonly spilledAt?: number;
  /** Of one player's contents of a personal chest. A later chest can have the same id, but never the same `site`. */
  readonly copy?: { readonly chest: string; readonly owner: string; readonly site?: string };
  /** When a chest restocks, or a berth is tried again. */
  readonly refillAt?: number;
  readonly despawnAt?: number;
  readonly despawnMs?: number;
  /** When players can no longer put off its despawning. Set when they first do. */
  readonly overtimeEndsAt?: number;
}

type Watcher = (
  inventory: string,
  before: WorldFacts | undefined,
  after: WorldFacts | undefined,
  loaded: boolean,
) => void;

export const GAME = "game";

/** Names an owner in facts. A player without an owner id has a key too, for as long as they stay. */
export function ownerKeyOf({ lease }: Session): string {
  return lease?.key ?? "";
}

const WORLD_FIELD = "$world";

function factsIn(inventory: Inventory | undefined): WorldFacts | undefined {
  return inventory?.state[WORLD_FIELD] as WorldFacts | undefined;
}

export function despawning(despawnMs: number | undefined): Pick<WorldFacts, "despawnAt" | "despawnMs"> {
  return despawnMs === undefined || despawnMs === Infinity ? {} : { despawnMs, despawnAt: Date.now() + despawnMs };
}

/** Being in the engine, the world's facts are committed, undone and saved together with the items. */
export class Facts {
  readonly #engine: SavingEngine;
  readonly #leaseKey: string | undefined;

  constructor(engine: SavingEngine, leaseKey: string | undefined) {
    this.#engine = engine;
    this.#leaseKey = leaseKey;
  }

  /** With today's names for what the catalog has renamed. */
  of(inventory: string | undefined): WorldFacts | undefined {
    return this.#read(this.#engine.tree.inventories.get(inventory ?? "")?.record);
  }

  /** With the names that were stored. */
  stored(inventory: string): WorldFacts | undefined {
    return factsIn(this.#engine.tree.inventories.get(inventory)?.record);
  }

  /** Makes an inventory that is part of the world, and returns its id. */
  create(tx: Transaction, template: string, facts: WorldFacts, leaseKey = this.#leaseKey): string {
    const { tree } = this.#engine;
    const { id } = tx.createInventory(tree.newId(), template, { belongsTo: null });
    setReservedState(tree, id, LEASE_FIELD, leaseKey);
    setReservedState(tree, id, WORLD_FIELD, facts);
    return id;
  }

  /** Only inside a transaction. A fact that is undefined is deleted. */
  update(inventory: string, patch: WorldFacts): void {
    const { tree } = this.#engine;
    const { record } = findInventory(tree, inventory);
    setReservedState(tree, inventory, WORLD_FIELD, { ...factsIn(record), ...patch });
  }

  /** Calls back for each inventory of the world that a commit, a load or an undo makes, changes or deletes. */
  watch(watcher: Watcher): void {
    this.#engine.observe((changes, cause) => {
      for (const change of changes) {
        if (change.type !== "inventory") continue;
        const [before, after] = [this.#read(change.before), this.#read(change.after)];
        if (before || after) watcher(change.inventory, before, after, cause === "load");
      }
    });
  }

  #read(inventory: Inventory | undefined): WorldFacts | undefined {
    const facts = factsIn(inventory);
    return facts && withCurrentNames(this.#engine.catalog, facts);
  }
}
