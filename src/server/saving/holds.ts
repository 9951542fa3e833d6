import type { Change, Records } from "../../engine/changes.ts";
import { type Outcome, refusal } from "../../engine/outcome.ts";
import type { InventoryStore } from "../../stores/store.ts";
import { logError } from "../log.ts";
import type { SavingOptions } from "../options.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Handover } from "./handover.ts";
import { type Hold, holdKeyOf } from "./hold.ts";
import { type Layout, restore } from "./restore.ts";
import type { Saver } from "./saver.ts";
import { take } from "./take.ts";
import { withTimeout } from "./waiting.ts";

export interface HoldRequest extends Layout {
  readonly key: string;
  readonly saved: boolean;
  /** True for a player's inventories, which go to the newer login. A chest or a world is refused to others. */
  readonly yields: boolean;
  /** False once nobody waits for the taking, which must then not unseat a newer login. Default: true. */
  isWanted?(): boolean;
  /** The hold has gone to someone else. */
  onTaken(): void;
}

interface Tenure {
  readonly hold: Hold;
  readonly request: HoldRequest;
  /** Never rejects. */
  loaded: Promise<Outcome<Hold>>;
  released?: Promise<void>;
}

export interface HoldsParts {
  readonly engine: RoomEngine;
  readonly store: InventoryStore;
  readonly saver: Saver;
  readonly handover: Handover;
  readonly options: Required<SavingOptions>;
}

const IN_USE = Object.freeze(refusal("locked", "It is in use in another room."));
const UNAVAILABLE = Object.freeze(refusal("store_unavailable", "It could not be loaded from the store. Try again."));

/** A save can fail for the sake of another hold, so one that this hold needs gets a few tries. */
const SAVE_TRIES = 3;

/** The life of each of a room's holds: take, load, and at last freeze, save, release and unload. */
export class Holds {
  readonly #parts: HoldsParts;
  readonly #tenures = new Map<string, Tenure>();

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
    const deadline = Date.now() + takeoverMs + timeoutMs;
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
        const decision = (request.isWanted?.() ?? true) ? this.onAsk(key) : "refused";
        if (typeof decision === "string") return IN_USE;
        await inTime(decision);
      }
      const tenure: Tenure = { hold, request, loaded: Promise.resolve(IN_USE) };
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
    tenure.released ??= this.#release(tenure);
    return tenure.released;
  }

  async releaseAll(): Promise<void> {
    await Promise.all([...this.#tenures.values()].map(({ hold }) => this.release(hold)));
  }

  onAsk(key: string): "gone" | "refused" | Promise<void> {
    const tenure = this.#tenures.get(key);
    if (!tenure) return "gone";
    if (tenure.released) return tenure.released;
    if (!tenure.request.yields) return "refused";
    const released = this.release(tenure.hold);
    tenure.request.onTaken();
    return released;
  }

  /** The store has given these keys to another room. Nothing unsaved may be left. */
  lose(keys: readonly string[]): void {
    for (const tenure of keys.flatMap((key) => this.#tenures.get(key) ?? [])) {
      const told = tenure.released !== undefined;
      tenure.hold.status = "lost";
      this.#unload(tenure.hold);
      void this.release(tenure.hold);
      if (!told) tenure.request.onTaken();
    }
  }

  async #load(hold: Hold, request: HoldRequest): Promise<Outcome<Hold>> {
    const { engine, store, handover, options } = this.#parts;
    const goOn = (): boolean => hold.status === "taking" && (request.isWanted?.() ?? true);
    if (hold.saved && !(await take(hold, goOn, store, handover, options))) return IN_USE;
    for (let tries = 0; tries < SAVE_TRIES && hold.status === "taking"; tries++) {
      const stored = hold.saved ? await withTimeout(store.load(hold.key), options.timeoutMs) : undefined;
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
      for (const { hold: other, released } of this.#tenures.values()) {
        if (other.epoch > 0 && !released) saver.add({ changes: [], written: new Map(), reliesOn: other });
      }
      await saver.saved();
      return false;
    }
    const written = new Map([...records.inventories.keys()].map((id) => [id, hold]));
    if (changes.length > 0) saver.add({ changes, written, loading: true });
    return (await saver.saved()).ok && !clashes();
  }

  async #release({ hold, loaded }: Tenure): Promise<void> {
    const { saver } = this.#parts;
    await loaded;
    for (let tries = 0; tries < SAVE_TRIES && hold.status !== "lost"; tries++) {
      if (hold.epoch > 0) saver.add({ changes: [], written: new Map(), releases: hold });
      // An unsaved hold waits too: an undo may still need its inventories.
      if ((await saver.saved()).ok) break;
    }
    this.#unload(hold);
    this.#tenures.delete(hold.key);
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
