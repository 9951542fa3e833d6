import { inventoriesTouched } from "../engine/changes.ts";
import type { InventoryNode } from "../engine/nodes.ts";
import { type Outcome, refusal } from "../engine/outcome.ts";
import type { Tree } from "../engine/tree.ts";
import { logError } from "../log.ts";
import { inSlices, type Job } from "../slices.ts";
import type { InventoryStore } from "../stores/store.ts";
import type { Denial, Handover } from "./handover.ts";
import { type Lease, leaseKeyOf } from "./lease.ts";
import { loadRows } from "./load-rows.ts";
import type { SavingOptions } from "./options.ts";
import { byInventory, piecesOf, sizeOf, without } from "./pieces.ts";
import { type Layout, type Restored, restore } from "./restore.ts";
import type { Saver } from "./saver.ts";
import type { SavingEngine } from "./saving-engine.ts";
import { take } from "./take.ts";
import { Deadline, withTimeout } from "./with-timeout.ts";

export interface LeaseRequest extends Layout {
  readonly key: string;
  readonly saved: boolean;
  /** True for a player's inventories, which go to the newer login. A chest or a world is refused to others. */
  readonly yields: boolean;
  /** False once nobody waits for the taking, which must then not unseat a newer login. Default: true. */
  isWanted?(): boolean;
  /** How much longer than usual to wait for a holder that is answering. Default: 0. */
  readonly patienceMs?: number;
  /** How much longer the game may still need it. Whoever asks for it waits so much longer. Default: 0. */
  busyMs?(): number;
  /** Another room asks for it. One that yields may deny that, or else release it in its own time. Default: at once. */
  onAsked?(): Denial | undefined;
  /** The holder has denied this request. Resolves with whether to ask again. Default: false. */
  onDenied?(denial: Denial): Promise<boolean>;
  /** The lease has gone to someone else. */
  onTaken(): void;
}

interface LeaseEntry {
  readonly lease: Lease;
  readonly request: LeaseRequest;
  /** Never rejects. */
  loaded: Promise<Outcome<Lease>>;
  /** Whether its release has begun, and when that has ended. */
  releasing: boolean;
  readonly released: PromiseWithResolvers<void>;
  /** What it is bringing into the room, while that takes several slices. */
  arriving?: Tree;
  /** Set when it begins to leave the room's memory. */
  unloaded?: Promise<void>;
}

export interface LeasesParts {
  readonly engine: SavingEngine;
  readonly store: InventoryStore;
  readonly saver: Saver;
  readonly handover: Handover;
  readonly options: Required<SavingOptions>;
}

const IN_USE = Object.freeze(refusal("locked", "It is in use in another room."));
const CLOSED = Object.freeze(refusal("disconnected", "The room has closed."));
const UNAVAILABLE = Object.freeze(refusal("store_unavailable", "It could not be loaded from the store. Try again."));

/** A save can fail for the sake of another lease, so one that this lease needs gets a few tries. */
const SAVE_TRIES = 3;

function denied({ message }: Denial): Outcome<Lease> {
  return message === undefined ? IN_USE : refusal("vetoed", message);
}

/** The life of each of a room's leases: take, load, and at last freeze, save, release and unload. */
export class Leases {
  readonly #parts: LeasesParts;
  readonly #entries = new Map<string, LeaseEntry>();
  #closed = false;

  constructor(parts: LeasesParts) {
    this.#parts = parts;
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

  /** Takes and loads. The lease can be asked for at any moment, so check its status after awaiting this. */
  async acquire(request: LeaseRequest): Promise<Outcome<Lease>> {
    const { key, saved } = request;
    const { takeoverMs, timeoutMs } = this.#parts.options;
    const deadline = new Deadline(takeoverMs + timeoutMs + (request.patienceMs ?? 0));
    const lease: Lease = {
      key,
      saved,
      status: "taking",
      epoch: 0,
      inventories: new Set(),
      unavailable: [],
      awaiting: new Set(),
    };
    let outcome: Outcome<Lease>;
    try {
      // Even this room's own copy is let go and loaded anew: another room may have had it in between.
      while (this.#entries.has(key)) {
        const decision = (request.isWanted?.() ?? true) ? this.onAsk(key) : {};
        if (!(decision instanceof Promise)) return denied(decision === "gone" ? {} : decision);
        deadline.putOff(this.busyMs(key));
        await deadline.race(decision);
      }
      if (this.#closed) return CLOSED;
      const entry: LeaseEntry = {
        lease,
        request,
        loaded: Promise.resolve(IN_USE),
        releasing: false,
        released: Promise.withResolvers<void>(),
      };
      this.#entries.set(key, entry);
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
    if (!entry.releasing) void this.#release(entry);
    return entry.released.promise;
  }

  /** For a room that is closing: nothing can be acquired afterwards. */
  async releaseAll(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#entries.values()].map(({ lease }) => this.release(lease)));
  }

  onAsk(key: string): "gone" | Denial | Promise<void> {
    const entry = this.#entries.get(key);
    if (!entry) return "gone";
    const { lease, request, releasing, released } = entry;
    if (releasing) return released.promise;
    if (!request.yields) return request.onAsked?.() ?? {};
    if (request.onAsked && lease.status === "held") return request.onAsked() ?? released.promise;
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

  async #load(entry: LeaseEntry, deadline: Deadline): Promise<Outcome<Lease>> {
    const { lease, request } = entry;
    const { engine, store, handover, options } = this.#parts;
    const goOn = (): boolean => lease.status === "taking" && (request.isWanted?.() ?? true);
    while (lease.saved && lease.epoch === 0) {
      const denial = await take(lease, goOn, deadline, store, handover, options);
      if (denial && !(goOn() && (await request.onDenied?.(denial)))) return denied(denial);
    }
    for (let tries = 0; tries < SAVE_TRIES && lease.status === "taking"; tries++) {
      const stored = lease.saved ? await withTimeout(loadRows(store, lease.key), options.timeoutMs) : undefined;
      const isTaking = (): boolean => lease.status === "taking";
      const restored = await inSlices(restore(engine.tree, lease.key, stored, request), { goOn: isTaking });
      if (!restored || (lease.saved && !(await this.#confirm(lease, restored)))) continue;
      if (await inSlices(this.#install(entry, restored))) return { ok: true, value: lease };
    }
    return lease.status === "taking" ? UNAVAILABLE : IN_USE;
  }

  /**
   * Saves what a load changed, and makes sure that none of its items is in this room already, or could come back by
   * an undo. That happens when another room has forced one of our leases and moved its items; a save finds out which.
   */
  async #confirm(lease: Lease, { tree, changes, inbox }: Restored): Promise<boolean> {
    const { saver } = this.#parts;
    if (lease.status !== "taking") return false;
    if (this.#clashes(tree)) {
      for (const { lease: other, releasing } of this.#entries.values()) {
        if (other.epoch > 0 && !releasing) saver.add({ changes: [], written: new Map(), reliesOn: other });
      }
      await saver.saved();
      await Promise.all([...this.#entries.values()].map(({ unloaded }) => unloaded));
      return false;
    }
    // Items move between a lease's inventories only by way of its inbox.
    for (const part of inbox === undefined ? byInventory(changes) : [changes]) {
      const written = new Map([...inventoriesTouched(part)].map((id) => [id, lease]));
      if (part.length > 0) saver.add({ changes: part, written, loading: true });
    }
    return (await saver.saved()).ok;
  }

  /** Whether some of a tree's items are in the room, or on their way in. */
  #clashes({ items }: Tree): boolean {
    const arriving = [...this.#entries.values()].flatMap(({ arriving, unloaded }) => (!unloaded && arriving) || []);
    return [this.#parts.engine.tree, ...arriving].some((other) => {
      const [few, many] = items.size < other.items.size ? [items, other.items] : [other.items, items];
      for (const id of few.keys()) if (many.has(id)) return true;
      return false;
    });
  }

  /** Brings what was restored into the room. It is frozen until its last piece comes. Returns whether it is held. */
  *#install(entry: LeaseEntry, { tree, changes: _, ...found }: Restored): Job<boolean> {
    const { lease } = entry;
    if (lease.status !== "taking" || (lease.saved && this.#clashes(tree))) return false;
    Object.assign(lease, found);
    entry.arriving = tree;
    try {
      let left = tree.inventories.size + tree.items.size;
      for (const piece of piecesOf(tree.inventories.values())) {
        if (lease.status !== "taking") return false;
        left -= sizeOf(piece);
        if (left === 0) lease.status = "held";
        this.#parts.engine.overwrite(piece, "load");
        if (left > 0) yield sizeOf(piece);
      }
      if (tree.inventories.size === 0) lease.status = "held";
      return true;
    } finally {
      entry.arriving = undefined;
    }
  }

  async #release(entry: LeaseEntry): Promise<void> {
    const { saver } = this.#parts;
    const { lease } = entry;
    entry.releasing = true;
    await entry.loaded;
    for (let tries = 0; tries < SAVE_TRIES && lease.status !== "lost"; tries++) {
      if (lease.epoch > 0) saver.add({ changes: [], written: new Map(), releases: lease });
      // An unsaved lease waits too: an undo may still need its inventories.
      if ((await saver.saved()).ok) break;
    }
    await this.#unload(entry);
    this.#entries.delete(lease.key);
    entry.released.resolve();
  }

  /** A room that is closing keeps what it has, frozen, as its memory is about to be collected. */
  #unload(entry: LeaseEntry): Promise<void> {
    const { engine } = this.#parts;
    function* job(): Job {
      const roots = Array.from(entry.lease.inventories, (id) => engine.tree.inventories.get(id) as InventoryNode);
      for (const piece of piecesOf(roots, "whole")) {
        engine.overwrite(without(piece), "unload");
        yield sizeOf(piece);
      }
    }
    entry.unloaded ??= this.#closed ? Promise.resolve() : inSlices(job(), { goOn: () => !this.#closed });
    return entry.unloaded;
  }

  #unavailable(key: string, error: unknown): Outcome<Lease> {
    logError(`"${key}" could not be loaded.`, error);
    return UNAVAILABLE;
  }
}
