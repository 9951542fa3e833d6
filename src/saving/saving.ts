import type { Presence } from "@colyseus/core";
import { type Change, inventoriesTouched, recordsBefore } from "../engine/changes.ts";
import { frozen, queueChanges } from "../engine/events.ts";
import { type Outcome, type Refusal, refusal } from "../engine/outcome.ts";
import type { Inventory } from "../engine/records.ts";
import { logError } from "../log.ts";
import type { InventoryStore } from "../stores/store.ts";
import { Backoff, grantSubject } from "./backoff.ts";
import type { Entry } from "./build-save.ts";
import { Handover } from "./handover.ts";
import { type Lease, leaseKeyOf } from "./lease.ts";
import { Leases } from "./leases.ts";
import type { SaveCounters, SavingOptions } from "./options.ts";
import { CLOSING, Saver } from "./saver.ts";
import type { CommitHook, CommitOptions, SavingEngine } from "./saving-engine.ts";
import { MAX_TIMEOUT_MS, withTimeout } from "./with-timeout.ts";

/** How long a closed room goes on sending its last save, in units of `timeoutMs`. */
const TIMEOUTS_AFTER_CLOSING = 30;

export interface SavingParts {
  readonly store: InventoryStore;
  /** The process's own: that of a room stops before the room's last save. */
  readonly presence: Presence;
  readonly saving: Required<SavingOptions>;
  readonly counters: SaveCounters;
}

/** Stands between an engine and the store: admits transactions, queues them, and undoes those that fail. It needs no Room. */
export class Saving implements CommitHook {
  readonly leases: Leases;
  readonly backoff = new Backoff();
  /** Seeding a large room is one long turn in which nothing can be saved, so the backlog is bounded only after it. */
  bounded = false;
  /** Why transactions were last undone, if they ever were. */
  lastFailure: string | undefined;
  onGrant: (key: string) => void = () => {};
  /** The room can never save again, and must close. `why` is a sentence for the log. */
  onFatal: (why: string) => void = () => {};
  readonly #engine: SavingEngine;
  readonly #options: SavingParts;
  readonly #saver: Saver;
  readonly #handover: Handover;
  #inBackground = false;

  constructor(engine: SavingEngine, options: SavingParts) {
    const { store, presence, saving, counters } = options;
    this.#engine = engine;
    this.#options = options;
    this.#handover = new Handover(presence, {
      onAsk: (key) => this.leases.onAsk(key),
      busyMs: (key) => this.leases.busyMs(key),
      onGrant: (key) => this.onGrant(key),
    });
    this.#saver = new Saver({
      catalog: engine.catalog,
      store,
      room: engine.tree.source.prefix,
      holder: this.#handover.address,
      timeoutMs: saving.timeoutMs,
      maxBacklog: saving.maxBacklog,
      unrecorded: new Set(saving.historyExcludes.flatMap((filter) => engine.catalog.kindsMatching(filter))),
      counters,
      onFailure: (entries, lostKeys, message) => this.#undo(entries, lostKeys, message),
      onFatal: (reason) => this.onFatal(`${CLOSING} Was a backup restored, or did a replica take over? ${reason}`),
    });
    this.leases = new Leases({ engine, store, saver: this.#saver, handover: this.#handover, options: saving });
    engine.commitHook = this;
  }

  get backlog(): number {
    return this.#saver.backlog;
  }

  start(): Promise<void> {
    return withTimeout(this.#handover.start(), this.#options.saving.timeoutMs);
  }

  /** Saves and releases everything. If the store stays down this returns at last, and the saving goes on for a while. */
  async stop(): Promise<void> {
    const { store, saving } = this.#options;
    const finish = async (): Promise<void> => {
      await this.leases.releaseAll();
      await this.#saver.saved();
      await Promise.all([this.#handover.stop(), store.closeRoom(this.#engine.tree.source.prefix)]);
    };
    const abandon = (): void => {
      logError("A closed room has given up on its last save.");
      this.#saver.abandon();
      // Or it would keep takers waiting, by answering that it is about to let go.
      this.#handover.stop().catch((error) => logError("A closed room could not leave the presence.", error));
    };
    const timer = setTimeout(abandon, Math.min(TIMEOUTS_AFTER_CLOSING * saving.timeoutMs, MAX_TIMEOUT_MS)).unref();
    const finishing = finish().finally(() => clearTimeout(timer));
    await withTimeout(finishing, 3 * saving.timeoutMs).catch((error) =>
      logError("The room closed before the store had confirmed its last save.", error),
    );
  }

  saved(delayMs?: number): Promise<Outcome<void>> {
    return this.#saver.saved(delayMs);
  }

  /** Starts the save of what nobody waits for. A room does so with each patch, which shows it to players. */
  flush(): void {
    this.#saver.flush();
  }

  /** Runs work that the room repeats by itself. Its transactions are refused on inventories that are backing off. */
  inBackground(work: () => void): void {
    const outer = this.#inBackground;
    this.#inBackground = true;
    try {
      work();
    } finally {
      this.#inBackground = outer;
    }
  }

  guard(changes: readonly Change[]): Refusal | undefined {
    if (!this.#saver.canSave && changes.length > 0) return refusal("store_unavailable", CLOSING);
    if (this.bounded && changes.length > 0 && this.#saver.backlog >= this.#options.saving.maxBacklog) {
      return refusal("store_unavailable", "Too many changes are waiting for the store. Try again soon.");
    }
    for (const [id, { key, deleted }] of this.#keysTouched(changes)) {
      const lease = this.leases.get(key);
      if (lease?.status !== "held") return refusal("locked", "The inventory is leaving this room.");
      if (this.#inBackground && this.backoff.isPaused(id)) {
        return refusal("store_unavailable", "The store rejected the last such change. Try again later.");
      }
      if (deleted && (id === lease.main || id === lease.inbox)) {
        return refusal("locked", "A player's or a saved chest's inventory cannot be deleted. Use clear.");
      }
    }
    return undefined;
  }

  record(changes: readonly Change[], { reliesOn, claims }: CommitOptions): void {
    const written = new Map<string, Lease>();
    for (const [id, { key }] of this.#keysTouched(changes)) {
      const lease = this.leases.get(key);
      if (lease?.saved) written.set(id, lease);
    }
    // Behind unsaved transactions even this one is queued: it may have built on them, and must be undone with them.
    if (written.size === 0 && !reliesOn?.saved && this.#saver.backlog === 0) return;
    const repeats = claims?.map(grantSubject) ?? (this.#inBackground ? [...written.keys()] : undefined);
    // While a room is being created, a failure of any of its saves refuses it.
    this.#saver.add({ changes, written, reliesOn, claims, repeats }, !this.bounded);
    if (repeats) this.backoff.resetOnceSaved(repeats, this.#saver.saved());
  }

  /** The held inventories among those that some changes touch, by id. */
  #keysTouched(changes: readonly Change[]): Map<string, { key: string; deleted: boolean }> {
    let earlier: Map<string, Inventory | undefined> | undefined;
    for (const change of changes) {
      if (change.type === "inventory") earlier = (earlier ?? new Map()).set(change.inventory, change.before);
    }
    const keys = new Map<string, { key: string; deleted: boolean }>();
    for (const id of inventoriesTouched(changes)) {
      const now = leaseKeyOf(this.#engine.inventoryOf(id));
      const key = leaseKeyOf(earlier?.get(id)) ?? now;
      if (key !== undefined) keys.set(id, { key, deleted: now !== key });
    }
    return keys;
  }

  #undo(entries: readonly Entry[], lostKeys: readonly string[], message: string): void {
    const { events } = this.#engine;
    this.lastFailure = message;
    const changes = entries.flatMap((entry) => (entry.loading ? [] : entry.changes));
    if (lostKeys.length === 0) this.backoff.pause(entries.flatMap(({ repeats }) => repeats ?? []));
    queueChanges(events, this.#engine.overwrite(recordsBefore(changes), "undo"));
    if (changes.length > 0) events.queue("undone", { changes: frozen(changes), message });
    this.leases.lose(lostKeys);
    events.deliver();
  }
}
