import { type Outcome, refusal } from "../engine/outcome.ts";
import { logError } from "../log.ts";
import { inSlices } from "../slices.ts";
import { DEAD_HOLDER } from "../stores/store.ts";
import type { Denial } from "./handover.ts";
import { ownerOf } from "./keys.ts";
import { type Lease, leaseKeyOf } from "./lease.ts";
import type { LeaseEntry, LeaseRequest } from "./lease-request.ts";
import { Loader } from "./loader.ts";
import { hasMail } from "./mail/messages.ts";
import type { Saver } from "./saver.ts";
import type { SavingEngine } from "./saving-engine.ts";
import { Copies } from "./shared/copies.ts";
import { type TakeParts, take } from "./take.ts";
import { Deadline, withTimeout } from "./with-timeout.ts";

export interface LeasesParts extends TakeParts {
  readonly engine: SavingEngine;
  readonly saver: Saver;
  /** Runs what came due in a lease's inventories while they were not loaded. Undefined if nothing did. */
  catchUp(lease: Lease): Promise<void> | undefined;
}

const IN_USE = Object.freeze(refusal("locked", "It is in use in another room."));
const CLOSED = Object.freeze(refusal("disconnected", "The room has closed."));
const UNAVAILABLE = Object.freeze(refusal("store_unavailable", "It could not be loaded from the store. Try again."));

/** A save can fail for the sake of another lease, so one that this lease needs gets a few tries. */
const SAVE_TRIES = 3;

function denied({ message }: Denial): Outcome<Lease> {
  return message === undefined ? IN_USE : refusal("vetoed", message);
}

function newLease({ key, saved, unrecorded }: LeaseRequest): Lease {
  return {
    key,
    saved,
    unrecorded,
    status: "taking",
    epoch: 0,
    inventories: new Set(),
    unavailable: [],
    awaiting: new Set(),
  };
}

/** The life of each of a room's leases: take, load, and at last freeze, save, release and unload. */
export class Leases {
  readonly copies: Copies;
  readonly #parts: LeasesParts;
  readonly #loader: Loader;
  readonly #entries = new Map<string, LeaseEntry>();
  /** So that reading one owner's mail does not cost a walk through everybody's leases. */
  readonly #byOwner = new Map<string, Set<Lease>>();
  #closed = false;

  constructor(parts: LeasesParts) {
    this.#parts = parts;
    this.copies = new Copies(parts.engine, (key) => this.get(key));
    const { timeoutMs } = parts.options;
    this.#loader = new Loader({ ...parts, copies: this.copies, entries: this.#entries, timeoutMs });
    parts.engine.observe((changes) => {
      for (const change of changes) {
        if (change.type !== "inventory") continue;
        this.get(leaseKeyOf(change.before))?.inventories.delete(change.inventory);
        this.get(leaseKeyOf(change.after))?.inventories.add(change.inventory);
      }
    });
  }

  get(key: string | undefined): Lease | undefined {
    return key === undefined ? undefined : this.#entries.get(key)?.lease;
  }

  /** Default: those of all owners. */
  held(ownerKey?: string): Lease[] {
    const leases =
      ownerKey === undefined
        ? Array.from(this.#entries.values(), ({ lease }) => lease)
        : [...(this.#byOwner.get(ownerKey) ?? [])];
    return leases.filter(({ status }) => status === "held");
  }

  /** Holds a key that this room has just made up, which nobody else can know yet. Its first save takes it. */
  create(key: string, listener?: Pick<LeaseRequest, "onTaken" | "onInsisted">): Lease {
    const request = { key, saved: true, yields: false, onTaken(): void {}, ...listener };
    const lease: Lease = { ...newLease(request), status: "held", created: true };
    this.#add(lease, request);
    return lease;
  }

  /** Takes and loads. The lease can be asked for at any moment, so check its status after awaiting this. */
  async acquire(request: LeaseRequest): Promise<Outcome<Lease>> {
    const { key } = request;
    const { takeoverMs, timeoutMs } = this.#parts.options;
    const deadline = new Deadline(takeoverMs + timeoutMs + (request.patienceMs ?? 0));
    const lease = newLease(request);
    let outcome: Outcome<Lease>;
    try {
      // Even this room's own copy is let go and loaded anew: another room may have had it in between.
      while (this.#entries.has(key)) {
        const decision = (request.isWanted?.() ?? true) ? this.onAsk(key, request.insists) : {};
        if (!(decision instanceof Promise)) return denied(decision === "gone" ? {} : decision);
        deadline.putOff(this.busyMs(key));
        await deadline.race(decision);
      }
      if (this.#closed) return CLOSED;
      const entry = this.#add(lease, request);
      entry.loaded = this.#load(entry, deadline).catch((error) => this.#unavailable(key, error));
      outcome = await deadline.race(entry.loaded);
    } catch (error) {
      outcome = this.#unavailable(key, error);
    }
    if (!outcome.ok) void this.release(lease);
    return outcome;
  }

  /** Freezes a lease's inventories at once, and lets them go when they are saved. Never rejects. */
  release(lease: Lease): Promise<void> {
    const entry = this.#entries.get(lease.key);
    if (entry?.lease !== lease) return Promise.resolve();
    if (lease.status !== "lost") lease.status = "releasing";
    const letGo = (wasHeld: boolean) => (lease.forced && !wasHeld ? this.#leaveDead(lease) : this.#saveRelease(lease));
    if (!entry.releasing) void this.#release(entry, letGo);
    return entry.released.promise;
  }

  /**
   * Like `release`, but deletes the key and all under it from the store. That comes before letting go, so that it
   * cannot fail the save of a later holder. Resolves with whether it is known to have happened.
   */
  async erase(lease: Lease): Promise<boolean> {
    const { store, saver, options } = this.#parts;
    const entry = this.#entries.get(lease.key);
    if (entry?.lease !== lease || lease.status !== "held" || !hasMail(store)) return false;
    lease.status = "releasing";
    let erased = false;
    await this.#release(entry, async () => {
      if (!(await saver.saved()).ok) return this.#saveRelease(lease);
      try {
        await withTimeout(store.erase(lease.key), options.timeoutMs);
        erased = true;
      } catch (error) {
        logError(`"${lease.key}" could not be erased.`, error);
      }
    });
    return erased;
  }

  /** For a room that is closing: nothing can be acquired afterwards. */
  async releaseAll(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#entries.values()].map(({ lease }) => this.release(lease)));
  }

  onAsk(key: string, insists = false): "gone" | Denial | Promise<void> {
    const entry = this.#entries.get(key);
    if (!entry) return "gone";
    const { lease, request, releasing, released } = entry;
    if (insists && !releasing) request.onInsisted?.();
    if (insists || releasing) return released.promise;
    if (!request.yields) return request.onAsked?.() ?? {};
    if (request.onAsked && (lease.status === "held" || request.shared)) return request.onAsked() ?? released.promise;
    void this.release(lease);
    request.onTaken();
    return released.promise;
  }

  busyMs(key: string): number {
    return this.#entries.get(key)?.request.busyMs?.() ?? 0;
  }

  /** The store has given these keys to another room. Nothing unsaved may be left. */
  lose(keys: readonly string[]): void {
    for (const entry of keys.flatMap((key) => this.#entries.get(key) ?? [])) {
      const told = entry.releasing;
      entry.lease.status = "lost";
      void this.#unload(entry);
      void this.release(entry.lease);
      if (!told) entry.request.onTaken();
    }
  }

  #add(lease: Lease, request: LeaseRequest): LeaseEntry {
    const released = Promise.withResolvers<void>();
    const entry = { lease, request, loaded: Promise.resolve(IN_USE), releasing: false, released };
    const owner = ownerOf(lease.key);
    this.#entries.set(lease.key, entry);
    this.#byOwner.set(owner, (this.#byOwner.get(owner) ?? new Set<Lease>()).add(lease));
    return entry;
  }

  async #load(entry: LeaseEntry, deadline: Deadline): Promise<Outcome<Lease>> {
    const { lease, request } = entry;
    const goOn = (): boolean => lease.status === "taking" && (request.isWanted?.() ?? true);
    while (lease.saved && lease.epoch === 0) {
      const { shared: queues, insists, from } = request;
      const denial = await take(lease, { goOn, deadline, queues, insists, from }, this.#parts);
      if (denial && !(goOn() && (await request.onDenied?.(denial)))) return denied(denial);
    }
    for (let tries = 0; tries < SAVE_TRIES && lease.status === "taking"; tries++) {
      if (request.load === false) lease.status = "held";
      if (request.load !== false && !(await this.#loader.load(entry))) continue;
      const behind = this.#parts.catchUp(lease);
      if (behind) await behind;
      return { ok: true, value: lease };
    }
    return lease.status === "taking" ? UNAVAILABLE : IN_USE;
  }

  async #release(entry: LeaseEntry, letGo: (wasHeld: boolean) => Promise<void>): Promise<void> {
    entry.releasing = true;
    await letGo((await entry.loaded).ok);
    await this.#unload(entry);
    const [owner, { lease }] = [ownerOf(entry.lease.key), entry];
    const owned = this.#byOwner.get(owner);
    if (owned?.delete(lease) && owned.size === 0) this.#byOwner.delete(owner);
    this.#entries.delete(lease.key);
    entry.released.resolve();
  }

  async #saveRelease(lease: Lease): Promise<void> {
    const { saver } = this.#parts;
    for (let tries = 0; tries < SAVE_TRIES && lease.status !== "lost"; tries++) {
      if (lease.epoch > 0 || lease.created) saver.add({ changes: [], written: new Map(), releases: lease });
      // An unsaved lease waits too: an undo may still need its inventories.
      if ((await saver.saved()).ok) break;
    }
  }

  /** Nobody here has learnt that the key's last room crashed, so its next taker must. */
  async #leaveDead({ key, epoch }: Lease): Promise<void> {
    const { store, saver, options } = this.#parts;
    await saver.saved();
    await withTimeout(store.take(key, epoch, DEAD_HOLDER), options.timeoutMs).catch((error) =>
      logError(`"${key}" could not be released.`, error),
    );
  }

  /** A room that is closing keeps what it has, frozen, as its memory is about to be collected. */
  #unload(entry: LeaseEntry): Promise<void> {
    const goOn = (): boolean => !this.#closed;
    entry.unloaded ??=
      goOn() && !entry.request.shared ? inSlices(this.#loader.unload(entry), { goOn }) : Promise.resolve();
    return entry.unloaded;
  }

  #unavailable(key: string, error: unknown): Outcome<Lease> {
    logError(`"${key}" could not be loaded.`, error);
    return UNAVAILABLE;
  }
}
