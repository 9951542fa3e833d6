import type { Presence } from "@colyseus/core";
import { DONE, type Outcome, type Refusal, refusal } from "../../engine/outcome.ts";
import { logError } from "../../log.ts";
import { inSlices } from "../../slices.ts";
import type { InventoryStore } from "../../stores/store.ts";
import type { Reference } from "../../verbs/fields.ts";
import { publish } from "../handover.ts";
import { isSharedKey } from "../keys.ts";
import { type Lease, leaseKeyOf } from "../lease.ts";
import type { Leases } from "../leases.ts";
import type { SavingOptions } from "../options.ts";
import { restore } from "../restore.ts";
import type { SavingEngine } from "../saving-engine.ts";
import { withTimeout } from "../with-timeout.ts";

/** A copy is refreshed no more often than a usual patch, and spends at most a tenth of the time on it. */
const [MIN_REFRESH_MS, PAUSE_PER_REFRESH] = [50, 10];
const RETRY_MS = 1000;
const UNAVAILABLE = Object.freeze(refusal("store_unavailable", "It could not be loaded from the store. Try again."));

export interface SharedParts {
  readonly engine: SavingEngine;
  readonly leases: Leases;
  readonly store: InventoryStore;
  readonly presence: Presence;
  /** This room's, so that it does not hear itself. */
  readonly address: string;
  readonly options: Required<SavingOptions>;
}

interface Shared {
  readonly key: string;
  readonly template: string;
  /** Those who need it in memory, and those who have just got its lease. */
  users: number;
  pins: number;
  onUnpinned?: () => void;
  lease?: Lease;
  taking?: Promise<Outcome<Lease>>;
  /** The lease goes as soon as nobody has it pinned. */
  due: boolean;
  /** Rises with each taking, which outdates any refresh that is under way. */
  turns: number;
  /** Resolves once it is in memory, and hears of other rooms' saves. */
  loaded?: Promise<Outcome<void>>;
  /** Whether the store may have more than the copy, and whether something is seeing to that. */
  stale: boolean;
  refreshing: boolean;
  readonly onSaved: (address: string) => void;
}

const topicOf = (key: string): string => `inventory:${key}`;

/** Inventories whose lease moves to whichever room needs to write. Between turns a room has a copy, and does nothing. */
export class SharedInventories {
  readonly #parts: SharedParts;
  readonly #byKey = new Map<string, Shared>();
  /** The keys that each refusal of `needLeases` waits for. */
  readonly #needs = new WeakMap<object, readonly string[]>();

  constructor(parts: SharedParts) {
    this.#parts = parts;
    parts.leases.copies.onDoubt = (key) => this.#byKey.get(key)?.onSaved("");
  }

  /** Keeps one in memory, once it is loaded, until the function that this returns is called. */
  retain(key: string, template: string): () => void {
    const shared = this.#byKey.get(key) ?? this.#create(key, template);
    let retained = true;
    shared.users++;
    return () => {
      if (retained) shared.users--;
      retained = false;
      this.#settle(shared);
    };
  }

  /** Loads one that is retained, making it if it is new, and keeps it up to date. Resolves with its id. */
  async open(key: string): Promise<Outcome<string>> {
    const shared = this.#byKey.get(key) as Shared;
    shared.loaded ??= this.#subscribe(shared);
    const outcome = await shared.loaded;
    const id = this.#parts.leases.copies.idOf(key);
    if (outcome.ok && id !== undefined) return { ok: true, value: id };
    return outcome.ok ? UNAVAILABLE : outcome;
  }

  /** The refusal of a transaction that touched these, when some of them are copies. */
  needLeases(keys: readonly string[]): Refusal {
    const refused = refusal("locked", "This room has only a copy of the shared inventory now. Use withShared.");
    this.#needs.set(refused, keys);
    return refused;
  }

  /** The keys to `hold` before a request that names these ids, if it would change something that is only a copy. */
  neededFor(references: readonly Reference[]): readonly string[] | undefined {
    if (this.#byKey.size === 0) return undefined;
    const { engine, leases } = this.#parts;
    const written = references.filter((each) => each.type !== "id" && each.need !== "read");
    const keys = written.map(({ id }) => leaseKeyOf(engine.inventoryOf(id))).filter(isSharedKey);
    return keys.some((key) => leases.get(key)?.status !== "held") ? keys : undefined;
  }

  /** The keys to `hold` before trying again, if that is why a transaction was refused. */
  neededBy(outcome: Outcome<unknown>): readonly string[] | undefined {
    return outcome.ok ? undefined : this.#needs.get(outcome);
  }

  /** Waits for this room's turn at some that are in use. They are held until this turn of the event loop ends. */
  async hold(keys: readonly string[]): Promise<Outcome<void>> {
    const afterwards: (() => void)[] = [];
    try {
      // In one order, so that no two rooms wait for each other.
      for (const key of new Set(keys.toSorted())) {
        const shared = this.#byKey.get(key);
        if (!shared) return refusal("not_found", "The shared inventory has been closed.");
        afterwards.push(this.retain(key, shared.template));
        // Once another room has asked, only those who were waiting already get this turn.
        for (let late = shared.due; late || shared.lease?.status !== "held"; late = false) {
          shared.taking ??= this.#take(shared);
          const outcome = await shared.taking;
          if (!outcome.ok) return outcome;
        }
        afterwards.push(this.#pin(shared));
      }
      return DONE;
    } finally {
      setImmediate(() => {
        for (const each of afterwards) each();
      });
    }
  }

  /** Runs `attempt`, a transaction, in this room's turn. If it touches other shared inventories, it runs again with those. */
  async inTurn<T>(key: string, attempt: (inventoryId: string) => Outcome<T>): Promise<Outcome<T>> {
    for (const keys = new Set([key]); ; ) {
      const held = await this.hold([...keys]);
      if (!held.ok) return held;
      const outcome = attempt(this.#parts.leases.copies.idOf(key) as string);
      const more = this.neededBy(outcome)?.filter((other) => !keys.has(other));
      if (!more?.length) return outcome;
      for (const other of more) keys.add(other);
    }
  }

  /** Tells other rooms that a save has changed one. */
  announce(key: string): void {
    void publish(this.#parts.presence, topicOf(key), this.#parts.address);
  }

  /** For a room that is closing. */
  stop(): void {
    for (const shared of this.#byKey.values()) this.#forget(shared);
  }

  #create(key: string, template: string): Shared {
    const onSaved = (address: string): void => {
      if (address === this.#parts.address) return;
      shared.stale = true;
      void this.#keepFresh(shared);
    };
    const shared: Shared = {
      key,
      template,
      users: 0,
      pins: 0,
      due: false,
      turns: 0,
      stale: false,
      refreshing: false,
      onSaved,
    };
    this.#byKey.set(key, shared);
    return shared;
  }

  async #subscribe(shared: Shared): Promise<Outcome<void>> {
    const { presence, leases, options } = this.#parts;
    try {
      await withTimeout(Promise.resolve(presence.subscribe(topicOf(shared.key), shared.onSaved)), options.timeoutMs);
      await this.#refresh(shared);
      const outcome = leases.copies.idOf(shared.key) === undefined ? await this.hold([shared.key]) : DONE;
      if (!outcome.ok) this.#unsubscribe(shared);
      return outcome;
    } catch (error) {
      logError(`"${shared.key}" could not be loaded.`, error);
      this.#unsubscribe(shared);
      return UNAVAILABLE;
    }
  }

  #unsubscribe(shared: Shared): void {
    if (!shared.loaded) return;
    shared.loaded = undefined;
    Promise.resolve(this.#parts.presence.unsubscribe(topicOf(shared.key), shared.onSaved)).catch((error) =>
      logError("A room could not leave the presence.", error),
    );
  }

  async #take(shared: Shared): Promise<Outcome<Lease>> {
    const { leases, options } = this.#parts;
    const { key, template } = shared;
    while (shared.pins > 0) await new Promise<void>((resolve) => Object.assign(shared, { onUnpinned: resolve }));
    if (shared.lease) await leases.release(shared.lease);
    const turn = ++shared.turns;
    const endTurn = (): undefined => {
      if (shared.turns !== turn) return;
      shared.due = true;
      this.#settle(shared);
    };
    [shared.lease, shared.due] = [undefined, false];
    const request = { key, template, saved: true, yields: true, shared: true, onAsked: endTurn };
    const outcome = await leases.acquire({ ...request, onTaken: () => shared.onSaved("") });
    shared.taking = undefined;
    if (!outcome.ok) {
      void this.#keepFresh(shared);
      return outcome;
    }
    [shared.lease, shared.stale] = [outcome.value, false];
    setImmediate(this.#pin(shared));
    // Well before a taker that cannot reach this room would force it.
    setTimeout(endTurn, options.takeoverMs / 3).unref();
    return outcome;
  }

  #pin(shared: Shared): () => void {
    shared.pins++;
    return () => {
      if (--shared.pins === 0) shared.onUnpinned?.();
      this.#settle(shared);
    };
  }

  /** Lets go of the lease if that is due, and of the copy if nobody uses it. */
  #settle(shared: Shared): void {
    const { leases } = this.#parts;
    const { key, lease } = shared;
    if (shared.pins > 0 || shared.taking || this.#byKey.get(key) !== shared) return;
    if (lease && (shared.due || shared.users === 0)) {
      void leases.release(lease).then(() => {
        if (shared.lease !== lease) return;
        shared.lease = undefined;
        this.#settle(shared);
        void this.#keepFresh(shared);
      });
    } else if (shared.users === 0) {
      this.#forget(shared);
      leases.copies.replace(key);
    }
  }

  #forget(shared: Shared): void {
    this.#byKey.delete(shared.key);
    this.#unsubscribe(shared);
  }

  async #keepFresh(shared: Shared): Promise<void> {
    if (shared.refreshing) return;
    shared.refreshing = true;
    while (shared.stale && shared.loaded && !this.#isHeld(shared)) {
      shared.stale = false;
      const pauseMs = await this.#refresh(shared).catch((error) => {
        if (shared.loaded) logError(`The copy of "${shared.key}" could not be refreshed. That is tried again.`, error);
        shared.stale = true;
        return RETRY_MS;
      });
      await new Promise((resolve) => setTimeout(resolve, pauseMs).unref());
    }
    shared.refreshing = false;
  }

  #isHeld({ key }: Shared): boolean {
    const lease = this.#parts.leases.get(key);
    return lease?.main !== undefined && lease.status !== "lost";
  }

  /** Resolves with how long to pause before the next. */
  async #refresh(shared: Shared): Promise<number> {
    const { engine, leases, store, options } = this.#parts;
    const { key, template, turns, taking } = shared;
    if (this.#isHeld(shared)) return 0;
    const stored = await withTimeout(store.load(key), options.timeoutMs);
    if (stored.inventories.length === 0) return MIN_REFRESH_MS;
    const start = performance.now();
    const { tree } = await inSlices(restore(engine.tree, key, stored, { template }));
    // A turn of this room's may have come and gone, with changes that these rows lack.
    const isOutdated = shared.turns !== turns || shared.taking !== taking;
    if (isOutdated || this.#isHeld(shared)) shared.stale = true;
    else if (this.#byKey.get(key) === shared) leases.copies.replace(key, tree);
    return Math.max(MIN_REFRESH_MS, PAUSE_PER_REFRESH * (performance.now() - start));
  }
}
