import { notFound } from "../../../engine/arguments.ts";
import type { Outcome } from "../../../engine/outcome.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import { logError } from "../../../log.ts";
import type { Host, ModuleLease } from "../../../server/host/module.ts";
import type { Job } from "../../../slices.ts";
import type { Player } from "../../../verbs/player.ts";
import type { WorldState } from "../world-state.ts";
import type { ChestLoot } from "./chest-loot.ts";
import { Copies } from "./copies.ts";

/** How long an owner's copies stay loaded with none open, so that going from chest to chest costs one load. */
const IDLE_MS = 10_000;
/** Owners whose copies are being moved out of a format 1 world's key. */
const MIGRATIONS_AT_ONCE = 16;
const MIGRATION_RETRY_MS = 10_000;

/**
 * Each owner's contents of a world's personal chests. They have one key for each owner, loaded while that owner uses
 * them, so the keys do not multiply with chests that come and go, and a load can clear away what those left behind.
 */
export class PersonalChests {
  readonly copies: Copies;
  readonly #host: Host;
  readonly #worldState: WorldState;
  readonly #loot: ChestLoot;
  /** The name of the world, if it is saved. */
  readonly #world: string | undefined;
  /** Who last had each lease's copies open, and when. */
  readonly #uses = new WeakMap<ModuleLease, { readonly player: Player; at: number }>();
  readonly #migration = { owners: [] as string[], running: 0, retryAt: 0 };

  constructor(host: Host, worldState: WorldState, loot: ChestLoot, world: string | undefined) {
    this.#host = host;
    this.#worldState = worldState;
    this.#loot = loot;
    this.#world = world;
    this.copies = new Copies(host, worldState);
  }

  /** For a saved world that has just been loaded. Any copies that came with it are of format 1. */
  *start(): Job {
    yield* this.copies.start();
    this.#migration.owners = this.copies.owners();
  }

  /** Resolves with the id of the player's copy of the chest at an entity. Their first opening makes and fills it. */
  async open(player: Player, entity: string, chestId: string): Promise<Outcome<string>> {
    const owner = player.ownerKey;
    const loaded = await this.#load(owner, player);
    if (player.ended) return player.ended;
    if (!loaded.ok) return loaded;
    this.#uses.set(loaded.value, { player, at: Date.now() });
    const chest = this.#worldState.of(entity)?.chest;
    if (!chest || loaded.value.status !== "held") return notFound(chestId);
    this.copies.merge(owner, entity);
    const existing = this.copies.find(owner, entity);
    if (existing) return { ok: true, value: existing };
    const create = (tx: Transaction): string => {
      const copy = { chest: chestId, owner, site: entity };
      const id = this.#worldState.create(tx, chest.template, { copy }, { lease: loaded.value });
      this.#loot.fill(tx, id, chest, player.client, owner);
      return id;
    };
    return this.#host.transact(create, { players: [player] });
  }

  tick(now: number): void {
    const migration = this.#migration;
    while (migration.owners.length > 0 && migration.running < MIGRATIONS_AT_ONCE && now >= migration.retryAt) {
      void this.#migrate(migration.owners.pop() as string);
    }
  }

  #isInUse(lease: ModuleLease, now: number): boolean {
    const use = this.#uses.get(lease);
    if (!use || use.player.ended) return false;
    for (const inventory of use.player.opened.keys()) if (lease.inventories.has(inventory)) use.at = now;
    // The copies of a player without an owner id are kept nowhere else.
    return use.player.owner === undefined || now - use.at < IDLE_MS;
  }

  #load(owner: string, player?: Player): Promise<Outcome<ModuleLease>> {
    const world = this.#worldState.lease;
    const isGuest = player !== undefined && player.owner === undefined;
    return this.#host.leases.acquire(
      { world: this.#world ?? "room", ownerKey: owner },
      {
        storage: isGuest ? "none" : world ? "store" : "memory",
        player,
        // A copy that stayed in the store for its template's former name would look as if it had never been rolled.
        templateOf: (state) => this.#worldState.of(this.#worldState.inState(state)?.copy?.site)?.chest?.template,
        keepWhile: (lease, now) => this.#isInUse(lease, now),
        onLoaded: (lease) => {
          if (world && world.status !== "held") return;
          // Without `reliesOn`, a room that has lost the world, and not heard yet, would delete newer chests' copies.
          const options = { reason: "removeChest", reliesOn: world };
          this.#host.transact((tx) => this.copies.prune(tx, owner, lease, world), options);
        },
      },
    );
  }

  /** An owner's copies move in one transaction. Those that it leaves still work, and move at the owner's next load. */
  async #migrate(owner: string): Promise<void> {
    const migration = this.#migration;
    migration.running++;
    const outcome = await this.#load(owner).catch((error) => logError("Personal chests could not be migrated.", error));
    migration.running--;
    if (outcome?.ok) return;
    migration.owners.unshift(owner);
    migration.retryAt = Date.now() + MIGRATION_RETRY_MS;
  }
}
