// Any StateView changes how Colyseus sends a state: streams are no longer broadcast, and a client that has a view gets
// the root's `.view()` primitives. So the plugin's field has an encoder and views of its own, of which the game's know
// nothing. Their bytes follow the game's in the same message, and a client decodes both into one state.
import { Encoder, type Schema, StateView, schema, t } from "@colyseus/schema";
import { INVENTORY_VIEW_TAG, InventoryState, inventoryField } from "../../../schema/index.ts";
import { encodeViewPatch, growQuietly, mustGuardAdditions, withScratch } from "./buffers.ts";
import { skipUnseenEntries } from "./full-state.ts";
import { forgetRemovedObjects } from "./ref-counts.ts";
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

/** The entries that one client is shown. */
export class FieldView {
  readonly stateView = new StateView();
  /** Whether entries have been added or removed since it was last encoded. */
  changed = true;

  add(entry: Schema): void {
    this.stateView.add(entry);
    this.changed = true;
  }

  remove(entry: Schema): void {
    this.stateView.remove(entry);
    this.changed = true;
  }
}

/** Encodes the plugin's field for each client. Every result starts with a switch of structure, so it can follow any bytes. */
export class FieldEncoder {
  readonly root = new InventoryState();
  readonly #parent: Parent;
  readonly #encoder: Encoder;
  readonly #guarded = mustGuardAdditions();

  constructor({ index, refIds }: StateField) {
    this.#parent = createParent(index);
    this.#encoder = new Encoder(this.#parent);
    shareRefIds(this.#parent, refIds);
    growQuietly(this.#encoder);
    forgetRemovedObjects(this.#encoder);
    this.#parent.field = this.root;
  }

  /** Whether any entry has changed since `endPatch`. */
  get changed(): boolean {
    return this.#encoder.hasChanges;
  }

  createView(): FieldView {
    const view = new FieldView();
    view.stateView.add(this.root.catalog, INVENTORY_VIEW_TAG);
    return view;
  }

  /** Empty if the view sees nothing of what has changed. */
  patch(view: FieldView): Uint8Array {
    const guarded = this.#guarded && view.changed;
    view.changed = false;
    return encodeViewPatch(this.#encoder, view.stateView, guarded);
  }

  /** In place of `patch`, for a client that will get a full state. */
  skipPatch(view: FieldView): void {
    if (!view.changed) return;
    // Sent after the full state, the queued additions and removals would repeat it or delete live items.
    if (view.stateView.changes instanceof Map) view.stateView.changes.clear();
    else this.patch(view);
    view.changed = false;
  }

  endPatch(): void {
    this.#encoder.discardChanges();
  }

  /** `entries` are all that are in the field. */
  fullState(view: FieldView, entries: Iterable<Schema>): Uint8Array {
    this.skipPatch(view);
    skipUnseenEntries(this.#encoder, view.stateView, entries);
    return withScratch((iterator, buffer) => this.#encoder.encodeAllView(view.stateView, 0, iterator, buffer));
  }

  /** Makes the next patch delete the field, upon which a client forgets all its refIds. */
  deleteField(): void {
    this.#parent.field = undefined;
  }
}
