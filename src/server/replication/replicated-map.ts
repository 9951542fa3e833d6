import type { Schema } from "@colyseus/schema";
import type { InventoryState } from "../../../schema/index.ts";
import type { Change } from "../../engine/changes.ts";
import type { Player } from "../../verbs/player.ts";
import type { FieldView } from "../colyseus/field-encoder.ts";

/** How one kind of entry is made from the engine's data. */
export interface Writer<Entry> {
  create(): Entry;
  /** Brings an entry up to date. Of its items it writes those named, or all if `itemIds` is undefined. */
  write(entry: Entry, key: string, itemIds?: Iterable<string>): void;
}

/** Which keys of a map each player sees. All hiding of state comes down to this. */
export interface Audience {
  /** A set is replaced and never changed, so that the same object means nothing new. */
  keysFor(player: Player): ReadonlySet<string>;
  /** While this stays the same, `keysFor` is asked only for players who come or open something. Default: it is asked before each patch. */
  version?(): unknown;
}

export interface MapSource<Entry extends Schema = Schema> extends Writer<Entry> {
  mapIn(root: InventoryState): Map<string, Entry>;
  readonly audience: Audience;
  /** The key of the entry that must be written again after a change, if any. */
  keyOf?(change: Change): string | undefined;
}

export interface MapWrites {
  /** Has an entry written again before the next patch, if anybody sees it. Safe to pass unbound. */
  readonly touch: (key: string) => void;
}

export const NO_KEYS: ReadonlySet<string> = new Set();

/** Shows each player the entry under their own session id. */
export function ownKey(): Audience {
  return { keysFor: ({ sessionId }) => new Set([sessionId]), version: () => 0 };
}

/**
 * One map of the replicated state. An entry is made when its first viewer comes and deleted when its last one goes,
 * so what nobody sees costs nothing, and no schema object ever changes parent.
 */
export class ReplicatedMap<Entry extends Schema> {
  readonly #map: Map<string, Entry>;
  readonly #writer: Writer<Entry>;
  readonly #viewers = new Map<string, number>();
  readonly #shown = new Map<FieldView, ReadonlySet<string>>();
  readonly #stale = new Map<string, Set<string>>();
  readonly #unwatched = new Set<string>();

  constructor(map: Map<string, Entry>, writer: Writer<Entry>) {
    this.#map = map;
    this.#writer = writer;
  }

  /** Notes that an entry, and perhaps one of its items, must be written before the next patch. */
  touch(key: string | undefined, itemId?: string): void {
    if (key === undefined || !this.#viewers.has(key)) return;
    const itemIds = this.#stale.get(key) ?? new Set<string>();
    this.#stale.set(key, itemId === undefined ? itemIds : itemIds.add(itemId));
  }

  /** Writes a whole entry anew, if anybody sees it: its key has come to mean something else. Call it before `write`. */
  rewrite(key: string): void {
    const entry = this.#map.get(key);
    if (entry) this.#writer.write(entry, key);
    this.#stale.delete(key);
  }

  /** The first step of a patch. New viewers come after it, so they never get what has already left an entry. */
  write(): void {
    if (this.#stale.size === 0) return;
    for (const [key, itemIds] of this.#stale) this.#writer.write(this.#map.get(key) as Entry, key, itemIds);
    this.#stale.clear();
  }

  /** The second step: makes these keys all that a view has of this map. Passing the same set again is free. */
  show(view: FieldView, keys: ReadonlySet<string>): void {
    const before = this.#shown.get(view);
    if (before === keys) return;
    for (const key of before ?? []) if (!keys.has(key)) this.#remove(view, key);
    for (const key of keys) if (!before?.has(key)) this.#add(view, key);
    if (keys.size > 0) this.#shown.set(view, keys);
    else this.#shown.delete(view);
  }

  /** How many entries a view has. */
  countIn(view: FieldView): number {
    return this.#shown.get(view)?.size ?? 0;
  }

  /** The last step. Deleting sooner could delete and set one key within a patch, which corrupts clients. */
  prune(): void {
    if (this.#unwatched.size === 0) return;
    for (const key of this.#unwatched) {
      if (this.#viewers.get(key) !== 0) continue;
      this.#viewers.delete(key);
      this.#map.delete(key);
    }
    this.#unwatched.clear();
  }

  #add(view: FieldView, key: string): void {
    let entry = this.#map.get(key);
    if (!entry) {
      entry = this.#writer.create();
      this.#writer.write(entry, key);
      this.#map.set(key, entry);
    }
    this.#viewers.set(key, (this.#viewers.get(key) ?? 0) + 1);
    view.add(entry);
  }

  #remove(view: FieldView, key: string): void {
    view.remove(this.#map.get(key) as Entry);
    this.#viewers.set(key, (this.#viewers.get(key) ?? 1) - 1);
    this.#unwatched.add(key);
  }
}
