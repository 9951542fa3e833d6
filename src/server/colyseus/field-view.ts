import type { Client } from "@colyseus/core";
import type { Schema, StateView } from "@colyseus/schema";

/** Whoever a view is for. Their client is another after each reconnection. */
export interface Recipient {
  readonly client: Client;
}

/** What the views of one encoder keep up to date together. */
export interface ViewIndex {
  /** The views that hold each entry. An entry that none holds is missing. */
  readonly byEntry: Map<object, Set<FieldView>>;
  /** Those to which entries have been added or from which they have been removed, since they were last encoded. */
  readonly changed: Set<FieldView>;
}

/** The entries that one client is shown. */
export class FieldView {
  readonly recipient: Recipient;
  readonly stateView: StateView;
  readonly #index: ViewIndex;

  constructor(recipient: Recipient, stateView: StateView, index: ViewIndex) {
    this.recipient = recipient;
    this.stateView = stateView;
    this.#index = index;
    index.changed.add(this);
  }

  add(entry: Schema): void {
    const { byEntry, changed } = this.#index;
    this.stateView.add(entry);
    changed.add(this);
    if (!byEntry.get(entry)?.add(this)) byEntry.set(entry, new Set<FieldView>().add(this));
  }

  remove(entry: Schema): void {
    const { byEntry, changed } = this.#index;
    this.stateView.remove(entry);
    changed.add(this);
    const views = byEntry.get(entry);
    if (views?.delete(this) && views.size === 0) byEntry.delete(entry);
  }
}
