import type { Presence } from "@colyseus/core";
import { type Change, inventoriesTouched, recordsBefore } from "../engine/changes.ts";
import { frozen, queueChanges } from "../engine/events.ts";
import { type Outcome, type Refusal, refusal, refuse } from "../engine/outcome.ts";
import type { Inventory } from "../engine/records.ts";
import { logError } from "../log.ts";
import type { InventoryStore } from "../stores/store.ts";
import { Backoff, grantSubject } from "./backoff.ts";
import type { Entry } from "./build-save.ts";
import { Deposits, type Forfeit } from "./deposits/deposits.ts";
import { DueSteps } from "./due-steps.ts";
import { Handover, type HandoverListener, pingHolder } from "./handover.ts";
import { isParcelKey, isSharedKey, ownerOf } from "./keys.ts";
import { inboxIdOf, type Lease, leaseKeyOf } from "./lease.ts";
import { Leases } from "./leases.ts";
import { hasMail, NO_MAIL } from "./mail/messages.ts";
import { noticesOf } from "./mail/parcel.ts";
import { packParcel } from "./mail/send.ts";
import type { SaveCounters, SavingOptions } from "./options.ts";
import { CLOSING, Saver } from "./saver.ts";
import type { CommitHook, CommitOptions, SavingEngine } from "./saving-engine.ts";
import { SharedInventories } from "./shared/shared-inventories.ts";
import { MAX_TIMEOUT_MS, withTimeout } from "./with-timeout.ts";

/** How long a closed room goes on sending its last save, in units of `timeoutMs`. */
const TIMEOUTS_AFTER_CLOSING = 30;

const LEAVING = Object.freeze(refusal("locked", "The inventory is leaving this room."));

export interface SavingParts {
  readonly store: InventoryStore;
  /** The process's own: that of a room stops before the room's last save. */
  readonly presence: Presence;
  readonly saving: Required<SavingOptions>;
  readonly counters: SaveCounters;
  /** Default: no deposit is forfeit. */
  readonly forfeit?: Forfeit;
  /** True for a script, which does not look for mail. */
  readonly script?: boolean;
}

/** Stands between an engine and the store: admits transactions, queues them, and undoes those that fail. It needs no Room. */
export class Saving implements CommitHook {
  readonly engine: SavingEngine;
  readonly leases: Leases;
  readonly shared: SharedInventories;
  readonly due: DueSteps;
  readonly backoff = new Backoff();
  /** Seeding a large room is one long turn in which nothing can be saved, so the backlog is bounded only after it. */
  bounded = false;
  /** Why transactions were last undone, if they ever were. */
  lastFailure: string | undefined;
  /** An owner has new mail. Settles when it has been dealt with. */
  onMail: (ownerKey: string) => Promise<unknown> | undefined = () => undefined;
  /** The room can never save again, and must close. `why` is a sentence for the log. */
  onFatal: (why: string) => void = () => {};
  readonly #options: SavingParts;
  readonly #saver: Saver;
  readonly #handover: Handover;
  readonly #deposits: Deposits | undefined;
  #inBackground = false;

  constructor(engine: SavingEngine, options: SavingParts) {
    const { store, presence, saving, counters } = options;
    this.engine = engine;
    this.#options = options;
    const listener: HandoverListener = {
      onAsk: (key, insists) => this.leases.onAsk(key, insists),
      busyMs: (key) => this.leases.busyMs(key),
      onMail: (key) => (this.leases.get(key) ? Promise.resolve(this.onMail(ownerOf(key))) : "gone"),
    };
    this.#handover = new Handover(presence, listener, options.script ? 0 : saving.grantPollMs);
    this.#saver = new Saver({
      catalog: engine.catalog,
      store,
      room: engine.tree.source.prefix,
      holder: this.#handover.address,
      timeoutMs: saving.timeoutMs,
      maxBacklog: saving.maxBacklog,
      unrecorded: new Set(saving.historyExcludes.flatMap((filter) => engine.catalog.kindsMatching(filter))),
      counters,
      onSaved: (keys) => {
        for (const key of keys) if (isSharedKey(key)) this.shared.announce(key);
      },
      onFailure: (entries, lostKeys, message) => this.#undo(entries, lostKeys, message),
      onFatal: (reason) => this.onFatal(`${CLOSING} Was a backup restored, or did a replica take over? ${reason}`),
    });
    this.due = new DueSteps({
      engine,
      saver: this.#saver,
      maxBacklog: saving.maxBacklog,
      leaseOf: (key) => this.leases.get(key),
      takeTurn: (key) => this.shared.hold([key]),
      inBackground: (work) => this.inBackground(work),
    });
    const catchUp = (lease: Lease) => this.due.afterLoad(lease);
    this.leases = new Leases({ engine, store, saver: this.#saver, handover: this.#handover, options: saving, catchUp });
    const { leases } = this;
    this.shared = new SharedInventories({
      engine,
      leases,
      store,
      presence,
      address: this.#handover.address,
      options: saving,
    });
    const [saver, forfeit, ping] = [this.#saver, options.forfeit ?? (() => false), this.ping.bind(this)];
    this.#deposits = hasMail(store) ? new Deposits({ engine, leases, saver, forfeit, ping }) : undefined;
    engine.commitHook = this;
    engine.tree.inboxOf = inboxIdOf;
    engine.tree.send = (...parcel) =>
      hasMail(store) ? packParcel(engine.tree, ...parcel, engine.acting[0]?.ownerKey) : refuse("not_accepted", NO_MAIL);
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
      this.shared.stop();
      await this.leases.releaseAll();
      await this.#saver.saved();
      await Promise.all(this.#deposits?.owners().map((key) => this.ping(key)) ?? []);
      await Promise.all([this.#handover.stop(), store.closeRoom(this.engine.tree.source.prefix)]);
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

  /** Tells the room that has a key, if there is one, that it has mail. Never rejects. */
  ping(key: string): Promise<void> {
    return pingHolder(this.#options.store, this.#options.presence, key);
  }

  /** Runs work that the room repeats by itself. Its transactions are refused on inventories that are backing off. */
  inBackground<T>(work: () => T): T {
    const outer = this.#inBackground;
    this.#inBackground = true;
    try {
      return work();
    } finally {
      this.#inBackground = outer;
    }
  }

  guard(changes: readonly Change[], dryRun: boolean): Refusal | undefined {
    if (!this.#saver.canSave && changes.length > 0) return refusal("store_unavailable", CLOSING);
    if (this.bounded && changes.length > 0 && this.#saver.backlog >= this.#options.saving.maxBacklog) {
      return refusal("store_unavailable", "Too many changes are waiting for the store. Try again soon.");
    }
    if (this.#deposits?.areFrozen(changes)) return LEAVING;
    const touched = this.#keysTouched(changes);
    for (const [id, { key, deleted, created }] of touched) {
      const lease = this.leases.get(key);
      if (lease?.status !== "held") {
        if ((created && isParcelKey(key)) || (dryRun && isSharedKey(key))) continue;
        if (!isSharedKey(key)) return LEAVING;
        return this.shared.needLeases(Array.from(touched.values(), (each) => each.key).filter(isSharedKey));
      }
      if (this.#inBackground && this.backoff.isPaused(id)) {
        return refusal("store_unavailable", "The store rejected the last such change. Try again later.");
      }
      if (deleted && (id === lease.main || id === lease.inbox)) {
        return refusal("locked", "A player's or a saved chest's inventory cannot be deleted. Use clear.");
      }
    }
    return undefined;
  }

  record(
    changes: readonly Change[],
    { players, reliesOn = players?.[0]?.lease, claims, grants, rows }: CommitOptions,
  ): void {
    const written = new Map<string, Lease>();
    const parcels: Inventory[] = [];
    for (const [id, { key, created }] of this.#keysTouched(changes)) {
      const isNewParcel = created && isParcelKey(key);
      const lease = isNewParcel ? this.leases.create(key) : this.leases.get(key);
      if (lease?.saved) written.set(id, lease);
      if (isNewParcel) parcels.push(this.engine.inventoryOf(id) as Inventory);
    }
    const player = players?.[0];
    const { stored, undo, notices } = this.#deposits?.follow(changes, written, player) ?? {};
    // Behind unsaved transactions even this one is queued: it may have built on them, and must be undone with them.
    if (written.size === 0 && !reliesOn?.saved && this.#saver.backlog === 0) return;
    if (parcels.length > 0 || notices) {
      const put = [...(grants?.put ?? []), ...(notices ?? []), ...parcels.flatMap(noticesOf)];
      grants = { put, deleted: grants?.deleted ?? [] };
    }
    const repeats = claims?.map(grantSubject) ?? (this.#inBackground ? [...written.keys()] : undefined);
    const by = player?.lease?.saved ? player.ownerKey : undefined;
    // While a room is being created, a failure of any of its saves refuses it.
    this.#saver.add({ changes, stored, undo, by, written, reliesOn, claims, grants, rows, repeats }, !this.bounded);
    if (repeats) this.backoff.resetOnceSaved(repeats, this.#saver.saved());
    for (const parcel of parcels) this.#dispatch(written.get(parcel.id) as Lease);
  }

  /** A parcel leaves the room with the save that makes it. */
  #dispatch(lease: Lease): void {
    const saved = this.#saver.saved();
    void this.leases.release(lease).then(async () => (await saved).ok && this.ping(ownerOf(lease.key)));
  }

  /** The held inventories among those that some changes touch, by id. */
  #keysTouched(changes: readonly Change[]): Map<string, { key: string; created: boolean; deleted: boolean }> {
    let earlier: Map<string, Inventory | undefined> | undefined;
    for (const change of changes) {
      if (change.type === "inventory") earlier = (earlier ?? new Map()).set(change.inventory, change.before);
    }
    const keys = new Map<string, { key: string; created: boolean; deleted: boolean }>();
    for (const id of inventoriesTouched(changes)) {
      const [was, now] = [earlier?.get(id), leaseKeyOf(this.engine.inventoryOf(id))];
      const key = leaseKeyOf(was) ?? now;
      if (key !== undefined) keys.set(id, { key, created: !was && earlier?.has(id) === true, deleted: now !== key });
    }
    return keys;
  }

  #undo(entries: readonly Entry[], lostKeys: readonly string[], message: string): void {
    const { events } = this.engine;
    this.lastFailure = message;
    const changes = entries.flatMap((entry) => (entry.loading ? [] : entry.changes));
    if (lostKeys.length === 0) this.backoff.pause(entries.flatMap(({ repeats }) => repeats ?? []));
    for (const entry of entries.toReversed()) entry.undo?.();
    const records = recordsBefore(changes);
    this.leases.copies.evict(records.items.keys());
    queueChanges(events, this.engine.overwrite(records, "undo"));
    if (changes.length > 0) events.queue("undone", { changes: frozen(changes), message });
    this.leases.lose(lostKeys);
    events.deliver();
  }
}
