import type { ItemState } from "../../catalog/definitions.ts";
import type { JsonFields } from "../../catalog/json.ts";
import type { TemplateId } from "../../catalog/names.ts";
import type { Inventory } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Host, ModuleLease } from "../../server/host/module.ts";
import type { Job } from "../../slices.ts";
import { hasRenames, withCurrentNames } from "./renames.ts";
import type { WorldData } from "./world-data.ts";

type Watcher = (
  inventory: string,
  before: WorldData | undefined,
  after: WorldData | undefined,
  loaded: boolean,
) => void;

/** Reads and writes the world's data. It lies in inventories' state, so it is committed, undone and saved with items. */
export class WorldState {
  /** Undefined for a world that is not saved. */
  lease: ModuleLease | undefined;
  readonly #host: Host;
  readonly #watchers: Watcher[] = [];
  /**
   * The inventories made since the last change, which indexes have not heard of, and the same by the chest, actor or seed id
   * that they have. Some were rolled back, and their ids may have been issued again, so each is checked when it is read.
   */
  readonly #created = new Set<string>();
  readonly #createdById = new Map<string, Set<string>>();

  constructor(host: Host) {
    this.#host = host;
    const forgetCreated = (): void => {
      if (this.#created.size > 0) this.#created.clear();
      if (this.#createdById.size > 0) this.#createdById.clear();
    };
    // Refused transactions have no changes.
    host.on("tick", forgetCreated);
    host.on("changes", (changes, cause) => {
      forgetCreated();
      for (const change of changes) {
        if (change.type !== "inventory") continue;
        const before = this.of(change.before);
        const after = this.of(change.after);
        if (before || after)
          for (const watcher of this.#watchers) watcher(change.inventory, before, after, cause === "load");
      }
    });
  }

  /** With today's names for what the catalog has renamed. */
  of(inventory: string | Inventory | undefined): WorldData | undefined {
    const data = this.stored(inventory);
    return data && withCurrentNames(this.#host.reads.catalog, data);
  }

  /** With the names that were stored. */
  stored(inventory: string | Inventory | undefined): WorldData | undefined {
    return this.#host.stateOf<WorldData>(inventory);
  }

  /** The same, for an inventory that is not loaded. */
  inState(state: ItemState): WorldData | undefined {
    return this.stored({ state } as Inventory);
  }

  /** The inventories that the open transaction has made. */
  uncommitted(): string[] {
    return [...this.#created].filter((inventory) => this.stored(inventory));
  }

  /** The chest, the actor, or the marker of a seeded id, if the open transaction has made it. */
  findUncommitted(type: "chest" | "actor" | "marker", id: string): string | undefined {
    return [...(this.#createdById.get(id) ?? [])].find((inventory) => {
      const data = this.stored(inventory);
      return (type === "marker" ? data?.seeded : data?.[type]?.id) === id;
    });
  }

  /** Makes an inventory that is part of the world, and returns its id. `state` is the game's. */
  create(
    tx: Transaction,
    template: TemplateId,
    data: WorldData,
    { lease = this.lease, state, unsaved }: { lease?: ModuleLease; state?: JsonFields; unsaved?: boolean } = {},
  ): string {
    const inventory = this.#host.createInventory(tx, template, { lease: unsaved ? undefined : lease, state });
    this.#host.setState(tx, inventory, data);
    this.#created.add(inventory);
    const id = data.chest?.id ?? data.actor?.id ?? data.seeded;
    if (id !== undefined) this.#createdById.set(id, (this.#createdById.get(id) ?? new Set<string>()).add(inventory));
    return inventory;
  }

  /** A field that is undefined is deleted. */
  update(tx: Transaction, inventory: string, patch: WorldData): void {
    this.#host.setState(tx, inventory, patch);
  }

  /** `update` as a transaction of its own. Returns whether it committed. */
  commit(inventory: string, patch: WorldData): boolean {
    return this.#host.transact((tx) => this.update(tx, inventory, patch)).ok;
  }

  /** Saves today's names in place of the former, so that the catalog can drop its renames once a room has run. */
  *saveCurrentNames(): Job {
    const { catalog } = this.#host.reads;
    if (!hasRenames(catalog)) return;
    for (const inventory of [...(this.lease?.inventories ?? [])]) {
      const stored = this.stored(inventory);
      const current = stored && withCurrentNames(catalog, stored);
      if (current && current !== stored) this.commit(inventory, current);
      yield;
    }
  }

  /**
   * Calls back for each inventory of the world that a commit, a load or an undo makes, changes or deletes, before the
   * world's `changes` listeners hear of it.
   */
  watch(watcher: Watcher): void {
    this.#watchers.push(watcher);
  }
}
