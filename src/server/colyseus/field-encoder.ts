// Any StateView changes how Colyseus sends a state: streams are no longer broadcast, and a client that has a view gets
// the root's `.view()` primitives. So the plugin's field has an encoder and views of its own, of which the game's know
// nothing. Their bytes follow the game's in the same message, and a client decodes both into one state.
import { type Client, ClientState } from "@colyseus/core";
import { Encoder, type Schema, StateView, schema, t } from "@colyseus/schema";
import { INVENTORY_VIEW_TAG, InventoryState, inventoryField } from "../../../schema/index.ts";
import { encodeViewPatch, growQuietly, mustGuardAdditions, withScratch } from "./buffers.ts";
import { forEachChange, type Queue, sortChanges, withQueue } from "./changes-by-view.ts";
import { itemCompactor } from "./compact-items.ts";
import { FieldView, type Recipient, type ViewIndex } from "./field-view.ts";
import { skipUnseenEntries } from "./full-state.ts";
import { forgetAllObjects, forgetRemovedObjects } from "./ref-counts.ts";
import { shareRefIds } from "./ref-ids.ts";
import type { StateField } from "./state-field.ts";

type Parent = Schema & { field: InventoryState | undefined };

const parentClasses = new Map<number, new () => Schema>();

/** Stands in for the game's state: it too has the refId 0, and the plugin's field at this index. */
function createParent(index: number): Parent {
  const padding = Object.fromEntries(Array.from({ length: index }, (_, each) => [`unused${each}`, t.boolean()]));
  const ParentClass = parentClasses.get(index) ?? schema({ ...padding, field: inventoryField().optional() });
  parentClasses.set(index, ParentClass);
  return new ParentClass() as Parent;
}

function mapsOf(root: InventoryState): object[] {
  const fields = Object.keys(root.toJSON()).map((name) => Reflect.get(root, name));
  return fields.filter((field) => field !== root.catalog);
}

/** Savings that lean on internals. Clients decode the same with and without each. */
export interface Shortcuts {
  readonly sortChanges: boolean;
  readonly compactItems: boolean;
}

const EMPTY_QUEUE: Queue = { next: undefined };

/** Encodes the plugin's field for each client. Every result starts with a switch of structure, so it can follow any bytes. */
export class FieldEncoder {
  readonly root = new InventoryState();
  readonly #maps = new Set<object>(mapsOf(this.root));
  readonly #parent: Parent;
  readonly #encoder: Encoder;
  readonly #guarded = mustGuardAdditions();
  readonly #sorts: boolean;
  readonly #compact: ReturnType<typeof itemCompactor> | undefined;
  readonly #views = new Set<FieldView>();
  readonly #index: ViewIndex = { byEntry: new Map(), changed: new Set() };
  /** Reused, as Colyseus walks every object of the state for each view that is disposed or collected. */
  readonly #spareViews: StateView[] = [];

  constructor({ index, refIds }: Pick<StateField, "index" | "refIds">, shortcuts: Shortcuts) {
    this.#parent = createParent(index);
    this.#encoder = new Encoder(this.#parent);
    this.#sorts = shortcuts.sortChanges;
    this.#compact = shortcuts.compactItems ? itemCompactor() : undefined;
    shareRefIds(this.#parent, refIds);
    growQuietly(this.#encoder);
    forgetRemovedObjects(this.#encoder);
    this.#parent.field = this.root;
  }

  /** Once the encoder has made a patch, a new view must begin with a full state. */
  createView(recipient: Recipient): FieldView {
    const view = new FieldView(recipient, this.#spareViews.pop() ?? new StateView(), this.#index);
    view.stateView.add(this.root.catalog, INVENTORY_VIEW_TAG);
    this.#views.add(view);
    return view;
  }

  /** Call it after the patch that took the view's last entry. */
  deleteView(view: FieldView): void {
    this.#views.delete(view);
    this.#spareViews.push(view.stateView);
  }

  /** Whether any view holds an entry. */
  isShown(entry: Schema): boolean {
    return this.#index.byEntry.has(entry);
  }

  /** What has changed since the last call, for each joined client that sees some of it. */
  patch(): Map<Client, Uint8Array> {
    const parts = new Map<Client, Uint8Array>();
    const { changed } = this.#index;
    const { hasChanges } = this.#encoder;
    if (!hasChanges && changed.size === 0) return parts;
    const queues = hasChanges ? this.#sortChanges() : new Map<FieldView, Queue>();
    for (const view of changed) if (queues && !queues.has(view)) queues.set(view, EMPTY_QUEUE);
    for (const view of queues?.keys() ?? this.#views) {
      const { client } = view.recipient;
      if (client.state !== ClientState.JOINED) {
        this.#skipPatch(view);
        continue;
      }
      const queue = hasChanges && queues?.get(view);
      const part = queue ? withQueue(this.#encoder, queue, () => this.#encode(view)) : this.#encode(view);
      if (part.length > 0) parts.set(client, part);
    }
    if (this.#compact) forEachChange(this.#encoder, this.#compact);
    this.#encoder.discardChanges();
    return parts;
  }

  fullState(view: FieldView): Uint8Array {
    this.#skipPatch(view);
    skipUnseenEntries(this.#encoder, view.stateView, this.#index.byEntry.keys());
    return withScratch((iterator, buffer) => this.#encoder.encodeAllView(view.stateView, 0, iterator, buffer));
  }

  /** Returns a function that gives a view its last patch, upon which a client forgets all the field's refIds. */
  deleteField(): (view: FieldView) => Uint8Array {
    this.#parent.field = undefined;
    return (view) => this.#encode(view);
  }

  /** After this nothing can be encoded. */
  dispose(): void {
    forgetAllObjects(this.#encoder);
  }

  #sortChanges(): Map<FieldView, Queue> | undefined {
    if (!this.#sorts) return undefined;
    const { byEntry } = this.#index;
    // A map changes only as entries come and go, and a view has queued that itself for the entries that concern it.
    return sortChanges(this.#encoder, (object) => byEntry.get(object) ?? (this.#maps.has(object) ? [] : undefined));
  }

  #encode(view: FieldView): Uint8Array {
    const changed = this.#index.changed.delete(view);
    return encodeViewPatch(this.#encoder, view.stateView, this.#guarded && changed);
  }

  /** In place of a patch, for a client that will get a full state. */
  #skipPatch(view: FieldView): void {
    if (!this.#index.changed.has(view)) return;
    // Sent after the full state, the queued additions and removals would repeat it or delete live items.
    if (view.stateView.changes instanceof Map) view.stateView.changes.clear();
    else this.#encode(view);
    this.#index.changed.delete(view);
  }
}
