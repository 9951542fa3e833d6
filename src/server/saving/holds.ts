import type { Change, Records } from "../../engine/changes.ts";
import { type Outcome, refusal } from "../../engine/outcome.ts";
import type { InventoryStore } from "../../stores/store.ts";
import { logError } from "../log.ts";
import type { SavingOptions } from "../options.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Denial, Handover } from "./handover.ts";
import { type Hold, holdKeyOf } from "./hold.ts";
import { loadRows } from "./load-rows.ts";
import { type Layout, restore } from "./restore.ts";
import type { Saver } from "./saver.ts";
import { take } from "./take.ts";
import { type Signal, signal, withTimeout } from "./waiting.ts";

export interface HoldRequest extends Layout {
  readonly key: string;
  readonly saved: boolean;
  /** True for a player's inventories, which go to the newer login. A chest or a world is refused to others. */
  readonly yields: boolean;
  /** False once nobody waits for the taking, which must then not unseat a newer login. Default: true. */
  isWanted?(): boolean;
  /** How much longer than usual to wait for a holder that is answering. Default: 0. */
  readonly patienceMs?: number;
  /** Another room asks for it. One that yields may deny that, or else release it in its own time. Default: at once. */
  onAsked?(): Denial | undefined;
  /** The holder has denied this request. Resolves with whether to ask again. Default: false. */
  onDenied?(denial: Denial): Promise<boolean>;
  /** The hold has gone to someone else. */
  onTaken(): void;
}

interface Tenure {
  readonly hold: Hold;
  readonly request: HoldRequest;
  /** Never rejects. */
  loaded: Promise<Outcome<Hold>>;
  /** Whether its release has begun, and when that has ended. */
  releasing: boolean;
  readonly released: Signal<void>;
}

export interface HoldsParts {
  readonly engine: RoomEngine;
  readonly store: InventoryStore;
  readonly saver: Saver;
  readonly handover: Handover;
  readonly options: Required<SavingOptions>;
}

const IN_USE = Object.freeze(refusal("locked", "It is in use in another room."));
const CLOSED = Object.freeze(refusal("disconnected", "The room has closed."));
const UNAVAILABLE = Object.freeze(refusal("store_unavailable", "It could not be loaded from the store. Try again."));

/** A save can fail for the sake of another hold, so one that this hold needs gets a few tries. */
const SAVE_TRIES = 3;

function denied({ message }: Denial): Outcome<Hold> {
  return message === undefined ? IN_USE : refusal("vetoed", message);
}

/** The life of each of a room's holds: take, load, and at last freeze, save, release and unload. */
export class Holds {
  readonly #parts: HoldsParts;
  readonly #tenures = new Map<string, Tenure>();
  #closed = false;

  constructor(parts: HoldsParts) {
    this.#parts = parts;
    parts.engine.observe((changes) => {
      for (const change of changes) {
        if (change.type !== "inventory") continue;
        this.get(holdKeyOf(change.before))?.inventories.delete(change.inventory);
        this.get(holdKeyOf(change.after))?.inventories.add(change.inventory);
      }
    });
  }

  get(key: string | undefined): Hold | undefined {
    return key === undefined ? undefined : this.#tenures.get(key)?.hold;
  }

  /** Takes and loads. The hold can be asked for at any moment, so check its status after awaiting this. */
  async acquire(request: HoldRequest): Promise<Outcome<Hold>> {
    const { key, saved } = request;
    const { takeoverMs, timeoutMs } = this.#parts.options;
    const deadline = Date.now() + takeoverMs + timeoutMs + (request.patienceMs ?? 0);
    const inTime = <T>(promise: Promise<T>): Promise<T> => withTimeout(promise, Math.max(0, deadline - Date.now()));
    const hold: Hold = {
      key,
      saved,
      status: "taking",
      epoch: 0,
      inventories: new Set(),
      unavailable: [],
      awaiting: new Set(),
    };
    let outcome: Outcome<Hold>;
    try {
      // Even this room's own copy is let go and loaded anew: another room may have had it in between.
      while (this.#tenures.has(key)) {
        const decision = (request.isWanted?.() ?? true) ? this.onAsk(key) : {};
        if (!(decision instanceof Promise)) return denied(decision === "gone" ? {} : decision);
        await inTime(decision);
      }
      if (this.#closed) return CLOSED;
      const tenure: Tenure = { hold, request, loaded: Promise.resolve(IN_USE), releasing: false, released: signal() };
      this.#tenures.set(key, tenure);
      tenure.loaded = this.#load(hold, request).catch((error) => this.#unavailable(key, error));
      outcome = await inTime(tenure.loaded);
    } catch (error) {
      outcome = this.#unavailable(key, error);
    }
    if (!outcome.ok) void this.release(hold);
    return outcome;
  }

  /** Freezes a hold's inventories at once, and lets them go when they are saved. Never rejects. */
  release(hold: Hold): Promise<void> {
    const tenure = this.#tenures.get(hold.key);
    if (tenure?.hold !== hold) return Promise.resolve();
    if (hold.status !== "lost") hold.status = "releasing";
    if (!tenure.releasing) void this.#release(tenure);
    return tenure.released.promise;
  }

  /** For a room that is closing: nothing can be acquired afterwards. */
  async releaseAll(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#tenures.values()].map(({ hold }) => this.release(hold)));
  }

  onAsk(key: string): "gone" | Denial | Promise<void> {
    const tenure = this.#tenures.get(key);
    if (!tenure) return "gone";
    const { hold, request, releasing, released } = tenure;
    if (releasing) return released.promise;
    if (!request.yields) return request.onAsked?.() ?? {};
    if (request.onAsked && hold.status === "held") return request.onAsked() ?? released.promise;
    void this.release(hold);
    request.onTaken();
    return released.promise;
  }

  /** The store has given these keys to another room. Nothing unsaved may be left. */
  lose(keys: readonly string[]): void {
    for (const tenure of keys.flatMap((key) => this.#tenures.get(key) ?? [])) {
      const told = tenure.releasing;
      tenure.hold.status = "lost";
      this.#unload(tenure.hold);
      void this.release(tenure.hold);
      if (!told) tenure.request.onTaken();
    }
  }

  async #load(hold: Hold, request: HoldRequest): Promise<Outcome<Hold>> {
    const { engine, store, handover, options } = this.#parts;
    const goOn = (): boolean => hold.status === "taking" && (request.isWanted?.() ?? true);
    while (hold.saved && hold.epoch === 0) {
      const denial = await take(hold, goOn, store, handover, options);
      if (denial && !(goOn() && (await request.onDenied?.(denial)))) return denied(denial);
    }
    for (let tries = 0; tries < SAVE_TRIES && hold.status === "taking"; tries++) {
      const stored = hold.saved ? await withTimeout(loadRows(store, hold.key), options.timeoutMs) : undefined;
      const { tree: _, records, changes, ...found } = restore(engine.tree, hold.key, stored, request);
      if (hold.saved && !(await this.#confirm(hold, records, changes))) continue;
      if (hold.status !== "taking") break;
      Object.assign(hold, found, { status: "held" });
      engine.overwrite(records, "load");
      return { ok: true, value: hold };
    }
    return hold.status === "taking" ? UNAVAILABLE : IN_USE;
  }

  /**
   * Saves what a load changed, and makes sure that none of its items is in this room already, or could come back by
   * an undo. That happens when another room has forced one of our holds and moved its items; a save finds out which.
   */
  async #confirm(hold: Hold, records: Records, changes: readonly Change[]): Promise<boolean> {
    const { engine, saver } = this.#parts;
    const clashes = (): boolean => [...records.items.keys()].some((id) => engine.item(id));
    if (hold.status !== "taking") return false;
    if (clashes()) {
      for (const { hold: other, releasing } of this.#tenures.values()) {
        if (other.epoch > 0 && !releasing) saver.add({ changes: [], written: new Map(), reliesOn: other });
      }
      await saver.saved();
      return false;
    }
    const written = new Map([...records.inventories.keys()].map((id) => [id, hold]));
    if (changes.length > 0) saver.add({ changes, written, loading: true });
    return (await saver.saved()).ok && !clashes();
  }

  async #release(tenure: Tenure): Promise<void> {
    const { saver } = this.#parts;
    const { hold } = tenure;
    tenure.releasing = true;
    await tenure.loaded;
    for (let tries = 0; tries < SAVE_TRIES && hold.status !== "lost"; tries++) {
      if (hold.epoch > 0) saver.add({ changes: [], written: new Map(), releases: hold });
      // An unsaved hold waits too: an undo may still need its inventories.
      if ((await saver.saved()).ok) break;
    }
    this.#unload(hold);
    this.#tenures.delete(hold.key);
    tenure.released.resolve();
  }

  #unload(hold: Hold): void {
    const { engine } = this.#parts;
    const ids = [...hold.inventories];
    const items = new Map(ids.flatMap((id) => engine.items(id)).map(({ id }) => [id, undefined]));
    engine.overwrite({ inventories: new Map(ids.map((id) => [id, undefined])), items }, "unload");
  }

  #unavailable(key: string, error: unknown): Outcome<Hold> {
    logError(`"${key}" could not be loaded.`, error);
    return UNAVAILABLE;
  }
}
