// `client.view` belongs to the game, which may assign, replace, clear, dispose or share it at any time. These are
// found out from the view's `id` and `changes`, which are public but not documented.
import type { Client } from "@colyseus/core";
import { type Ref, StateView } from "@colyseus/schema";
import { INVENTORY_VIEW_TAG, type InventoryState } from "../../../schema/index.ts";
import { logError } from "../log.ts";
import { expectInternals } from "./internals.ts";

export function checkViewInternals(): void {
  expectInternals("StateView", new StateView(), { id: "number", changes: "object" });
}

/** Which of a room's clients each view serves. */
export type ViewOwners = WeakMap<StateView, ClientView>;

/** Keeps what the plugin shows one client in that client's view, whatever the game does to the view. */
export class ClientView {
  /** An upper bound on what has been added to the view since the last patch. */
  pendingBytes = 0;
  readonly #owners: ViewOwners;
  /** What the client has, with a bound on the bytes of its largest structure. */
  readonly #held = new Map<Ref, () => number>();
  #view: StateView | undefined;
  #root: InventoryState | undefined;

  constructor(owners: ViewOwners) {
    this.#owners = owners;
  }

  /** Whether the client has the view that it had, and the game has not cleared or disposed it. */
  isIntact({ view }: Client, state: Ref, root: InventoryState): boolean {
    if (!view || view !== this.#view || this.#root !== root) return false;
    return view.id >= 0 && view.has(state) && view.has(root) && view.has(root.catalog);
  }

  has(entry: Ref): boolean {
    return this.#view?.has(entry) ?? false;
  }

  /** Run for all clients before any `repair`, as a view that one has given up may be another's now. */
  releaseUnless(current: StateView | undefined): void {
    if (this.#view !== current) this.#release();
  }

  /** Makes sure that the client's view shows all that the client has, so that what follows is a true difference. */
  repair(client: Client, state: Ref, root: InventoryState): void {
    let { view } = client;
    if (view && (this.#owners.get(view) ?? this) !== this) {
      logError(
        "Two clients were given one StateView, which would show each the other's items. One now has an empty view of its own. Give every client its own view.",
      );
      view = undefined;
    }
    if (view !== this.#view || !view) {
      this.#release();
      view = client.view = this.#view = view ?? new StateView(true);
      this.#owners.set(view, this);
    } else if (this.isIntact(client, state, root)) return;
    // Clearing a view that the game had added the field to leaves the adding queued. Seen again, it can be taken out.
    else if (view.id >= 0 && this.#root === root && !view.has(root)) this.#show(root);
    // A disposed view no longer says what the game had added to it, but would still send that.
    if (view.id < 0) view.changes.clear();
    if (this.#root !== root) this.#held.clear();
    this.#root = root;
    this.#show(root.catalog, INVENTORY_VIEW_TAG);
    for (const [entry, bytes] of this.#held) this.add(entry, bytes);
  }

  /** Takes out those of some entries that the game has added. */
  removeStrays(entries: readonly Ref[]): void {
    for (const entry of entries.filter((each) => this.has(each) && !this.#held.has(each))) {
      this.#view?.remove(entry);
      this.pendingBytes += 16;
    }
    // The game's adding has queued the rest afresh.
    for (const bytes of this.#held.values()) this.pendingBytes += bytes();
  }

  add(entry: Ref, bytes: () => number): void {
    this.#held.set(entry, bytes);
    this.#show(entry);
    this.pendingBytes += bytes();
  }

  remove(entry: Ref): void {
    this.#held.delete(entry);
    this.#view?.remove(entry);
    this.pendingBytes += 16;
  }

  /** For a client that will get a full state. Sent after it, queued changes would repeat it or delete live items. */
  dropQueuedChanges(): void {
    this.#view?.changes.clear();
    this.pendingBytes = 0;
  }

  #show(entry: Ref, tag?: number): void {
    const view = this.#view;
    view?.add(entry, tag);
    // A game that walks or clears its view's `items` must find only its own there.
    if (view?.iterable && view.items.at(-1) === entry) view.items.pop();
  }

  #release(): void {
    const view = this.#view;
    if (!view) return;
    this.#view = undefined;
    this.#owners.delete(view);
    // A disposed view shows nothing, and its old bit may be another view's by now.
    if (view.id >= 0) for (const entry of this.#held.keys()) view.remove(entry);
  }
}
