import { notFound } from "../../../engine/arguments.ts";
import type { Outcome } from "../../../engine/outcome.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import { logError } from "../../../log.ts";
import type { LootDrop } from "../../../loot/roll.ts";
import { personalKey } from "../../../saving/keys.ts";
import type { Lease } from "../../../saving/lease.ts";
import type { Leases } from "../../../saving/leases.ts";
import type { SavingEngine } from "../../../saving/saving-engine.ts";
import type { Session } from "../../../server/players/session.ts";
import { OnDemandLeases } from "../on-demand-leases.ts";
import { PackedLeases } from "../packed-leases.ts";
import { type Facts, ownerKeyOf } from "../world-state.ts";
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
  readonly #engine: SavingEngine;
  readonly #facts: Facts;
  readonly #loot: ChestLoot;
  readonly #leases: OnDemandLeases;
  readonly #packed: PackedLeases;
  /** Who last had each lease's copies open, and when. */
  readonly #uses = new WeakMap<Lease, { readonly session: Session; at: number }>();
  /** Undefined in a world that is not saved. */
  #world: Lease | undefined;
  readonly #migration = { owners: [] as string[], running: 0, retryAt: 0 };

  constructor(engine: SavingEngine, facts: Facts, leases: Leases, loot: ChestLoot) {
    this.#engine = engine;
    this.#facts = facts;
    this.#loot = loot;
    this.#leases = new OnDemandLeases(leases);
    this.#packed = new PackedLeases(engine);
    this.copies = new Copies(engine, facts, leases);
  }

  /** For a saved world that has just been loaded. Any copies that came with it are of format 1. */
  start(world: Lease): void {
    this.#world = world;
    this.#migration.owners = this.copies.owners();
    this.#saveRenamedTemplates(world);
  }

  /** Resolves with the id of the player's copy of the chest at a site. Their first opening makes and fills it. */
  async open(session: Session, site: string, chestId: string): Promise<Outcome<string>> {
    const owner = ownerKeyOf(session);
    const loaded = await this.#load(owner, session);
    if (session.ended) return session.ended;
    if (!loaded.ok) return loaded;
    this.#uses.set(loaded.value, { session, at: Date.now() });
    const chest = this.#facts.of(site)?.chest;
    if (!chest || loaded.value.status !== "held") return notFound(chestId);
    const existing = this.copies.find(owner, site);
    if (existing) return { ok: true, value: existing };
    const create = (tx: Transaction): { id: string; overflow: LootDrop[] } => {
      const id = this.#facts.create(tx, chest.template, { copy: { chest: chestId, owner, site } }, loaded.value.key);
      return { id, overflow: this.#loot.fill(tx, id, chest, session.client, owner) };
    };
    const outcome = this.#engine.transact(create, { asker: session.lease });
    if (!outcome.ok) return outcome;
    this.#loot.report(chestId, outcome.value.overflow);
    return { ok: true, value: outcome.value.id };
  }

  tick(now: number): void {
    this.#leases.releaseUnused((lease) => this.#isInUse(lease, now));
    const migration = this.#migration;
    while (migration.owners.length > 0 && migration.running < MIGRATIONS_AT_ONCE && now >= migration.retryAt) {
      void this.#migrate(migration.owners.pop() as string);
    }
  }

  #isInUse(lease: Lease, now: number): boolean {
    const use = this.#uses.get(lease);
    if (!use || use.session.ended) return false;
    for (const inventory of use.session.opened.keys()) if (lease.inventories.has(inventory)) use.at = now;
    // The copies of a player without an owner id are kept nowhere else.
    return !use.session.lease?.saved || now - use.at < IDLE_MS;
  }

  #load(owner: string, session?: Session): Promise<Outcome<Lease>> {
    const world = this.#world;
    const lasting = session?.lease?.saved ?? true;
    const saved = lasting && world !== undefined;
    const key = personalKey(saved ? world.key : "unsaved:world:", owner);
    // Another room asks only if it has the world.
    return this.#leases.load({ key, saved, yields: true }, session, (lease) => {
      if (lasting && !saved) this.#packed.unpack(key);
      if (world && world.status !== "held") return;
      // It relies on the world's lease: a room that has lost the world, and not heard yet, would delete newer chests' copies.
      this.#engine.transact((tx) => this.copies.tidy(tx, owner, lease, world), { reason: "removeChest", asker: world });
    });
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

  /**
   * Copies get the new name as they are loaded, and an older catalog cannot load those. It must find the new name on
   * the chest too, and keep it shut, or it would roll for their owners again.
   */
  #saveRenamedTemplates(world: Lease): void {
    if (this.#engine.catalog.renamedTemplates.size === 0) return;
    this.#engine.transact(() => {
      for (const inventory of world.inventories) {
        const stored = this.#facts.stored(inventory)?.chest;
        const template = stored?.personal && this.#engine.catalog.renamedTemplates.get(stored.template);
        if (template) this.#facts.update(inventory, { chest: { ...stored, template } });
      }
    });
  }
}
