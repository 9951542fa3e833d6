import type { Schema } from "@colyseus/schema";
import type { InventoryState } from "../../../schema/index.ts";
import type { Change } from "../../engine/changes.ts";
import type { Player } from "../../verbs/player.ts";
import type { FieldEncoder } from "../colyseus/field-encoder.ts";
import type { FieldView } from "../colyseus/field-view.ts";

/** How one kind of entry is made from the engine's data. */
export interface Writer<Entry> {
  create(): Entry;
  /** Brings an entry up to date. Of its items it writes those named, or all if `itemIds` is undefined. */
  write(entry: Entry, key: string, itemIds?: Iterable<string>): void;
}

/** Which keys of a map each player sees. All hiding of state comes down to this. */
export interface Audience {
  /** The same set as before means nothing new, apart from what `takeToggled` gives. */
  keysFor(player: Player): ReadonlySet<string>;
  /** For an audience that changes a player's set in place: the keys that have come or gone since the last call. */
  takeToggled?(player: Player): Iterable<string> | undefined;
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
  readonly #encoder: FieldEncoder;
  readonly #shown = new Map<FieldView, ReadonlySet<string>>();
  readonly #stale = new Map<string, Set<string>>();
  /** Keys that a view has lost in this patch. */
  readonly #removed = new Set<string>();
  /** Often all views go from one set of keys to another, as when a player joins a room without a world. */
  #lastStep: Step | undefined;

  constructor(encoder: FieldEncoder, source: MapSource<Entry>) {
    this.#map = source.mapIn(encoder.root);
    this.#writer = source;
    this.#encoder = encoder;
  }

  /** Notes that an entry, and perhaps one of its items, must be written before the next patch. */
  touch(key: string | undefined, itemId?: string): void {
    if (key === undefined || !this.#map.has(key)) return;
    const itemIds = this.#stale.get(key) ?? new Set<string>();
    this.#stale.set(key, itemId === undefined ? itemIds : itemIds.add(itemId));
  }

  /** Writes a whole entry anew, if anybody sees it: its key has come to mean something else. Call it before `write`. */
  rewrite(key: string): void {
    const entry = this.#map.get(key);
    if (entry) this.#writer.write(entry, key);
  }

  /** The first step of a patch. New viewers come after it, so they never get what has already left an entry. */
  write(): void {
    if (this.#stale.size === 0) return;
    for (const [key, itemIds] of this.#stale) this.#writer.write(this.#map.get(key) as Entry, key, itemIds);
    this.#stale.clear();
  }

  /**
   * The second step: makes these keys all that a view has of this map. Passing the same set again is free.
   * `toggled` has the keys by which the set that was passed last has changed since.
   */
  show(view: FieldView, keys: ReadonlySet<string>, toggled?: Iterable<string>): void {
    let before = this.#shown.get(view) ?? NO_KEYS;
    if (before === keys) {
      if (toggled && keys !== NO_KEYS) for (const key of toggled) this.#toggle(view, key, keys.has(key));
      return;
    }
    if (toggled && before !== NO_KEYS) {
      const asShown = new Set(before);
      for (const key of toggled) if (!asShown.delete(key)) asShown.add(key);
      before = asShown;
    }
    if (toggled || this.#lastStep?.before !== before || this.#lastStep.after !== keys)
      this.#lastStep = stepBetween(before, keys);
    for (const key of this.#lastStep.removed) this.#toggle(view, key, false);
    for (const key of this.#lastStep.added) this.#toggle(view, key, true);
    if (keys.size > 0) this.#shown.set(view, keys);
    else this.#shown.delete(view);
  }

  /** How many entries a view has. */
  countIn(view: FieldView): number {
    return this.#shown.get(view)?.size ?? 0;
  }

  /** The last step. Deleting sooner could delete and set one key within a patch, which corrupts clients. */
  prune(): void {
    if (this.#removed.size === 0) return;
    for (const key of this.#removed) if (!this.#encoder.isShown(this.#map.get(key) as Entry)) this.#map.delete(key);
    this.#removed.clear();
  }

  #toggle(view: FieldView, key: string, shown: boolean): void {
    if (shown) view.add(this.#map.get(key) ?? this.#create(key));
    else {
      view.remove(this.#map.get(key) as Entry);
      this.#removed.add(key);
    }
  }

  #create(key: string): Entry {
    const entry = this.#writer.create();
    this.#writer.write(entry, key);
    this.#map.set(key, entry);
    return entry;
  }
}

interface Step {
  readonly before: ReadonlySet<string>;
  readonly after: ReadonlySet<string>;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

function stepBetween(before: ReadonlySet<string>, after: ReadonlySet<string>): Step {
  const [removed, added]: [string[], string[]] = [[], []];
  for (const key of before) if (!after.has(key)) removed.push(key);
  for (const key of after) if (!before.has(key)) added.push(key);
  return { before, after, removed, added };
}
