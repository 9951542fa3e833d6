import type { ItemState } from "../catalog/definitions.ts";
import { rememberedOf } from "../catalog/derive.ts";
import { appended } from "./appended.ts";
import type { Change, Records } from "./changes.ts";
import { type InventoryNode, type ItemNode, rootOf } from "./nodes.ts";
import { type Inventory, type Item, isAt } from "./records.ts";
import { stateToText } from "./state.ts";
import type { Touches } from "./touches.ts";

interface Note {
  readonly id: string;
  /** Undefined for an item that is new. */
  readonly before: Item | undefined;
  /** The id of the inventory that held it. */
  readonly from: string;
  reason: string;
}

/** Most transactions touch so few items that a linear search of their notes is quicker than building a map. */
const MAX_UNINDEXED_NOTES = 8;

/** What each thing was before a transaction first touched it: enough both to roll back and to say what changed. */
export class Journal {
  #inventories: Map<string, Inventory | undefined> | undefined;
  #notes: Note[] = [];
  #notesById: Map<string, Note> | undefined;
  /** What takes back changes that were made outside the tree, oldest first. */
  undos: (() => void)[] | undefined;
  /** The items that an outer attempt had lifted, with the ids of their inventories. A rollback leaves them lifted. */
  lifted: Map<string, string> | undefined;
  touches: Touches | undefined;

  noteUndo(undo: () => void): void {
    this.undos ??= [];
    this.undos.push(undo);
  }

  noteInventory(id: string, before: Inventory | undefined): void {
    this.#inventories ??= new Map();
    if (!this.#inventories.has(id)) this.#inventories.set(id, before);
  }

  /** An item that is in no inventory yet is new. */
  noteItem({ record, root, home }: ItemNode, reason: string): void {
    const note = this.#find(record.id);
    if (!note && root && !home) this.lifted = (this.lifted ?? new Map()).set(record.id, root.record.id);
    if (!note) this.#add({ id: record.id, before: root && record, from: root?.record.id ?? "", reason });
    // An item that this transaction made keeps the reason with which it was created.
    else if (note.before) note.reason = reason;
  }

  /** Merges in the journal of a nested attempt that succeeded. */
  absorb(part: Journal): void {
    for (const [id, before] of part.#inventories ?? []) this.noteInventory(id, before);
    for (const [id, root] of part.lifted ?? [])
      if (!this.#find(id)) this.lifted = (this.lifted ?? new Map()).set(id, root);
    for (const note of part.#notes) if (!this.#find(note.id)) this.#add(note);
    if (part.touches) this.touches?.absorb(part.touches);
    this.touches ??= part.touches;
    if (part.undos) for (const undo of part.undos) this.noteUndo(undo);
  }

  /** The records that roll the transaction back. */
  before(): Records {
    const items = new Map<string, Item | undefined>();
    for (const { id, before } of this.#notes) items.set(id, before);
    return { inventories: this.#inventories ?? new Map(), items };
  }

  changes(inventories: ReadonlyMap<string, InventoryNode>, items: ReadonlyMap<string, ItemNode>): readonly Change[] {
    let changes: Change[] = [];
    let deletions: Change[] | undefined;
    if (this.#inventories) {
      deletions = [];
      for (const [inventory, before] of this.#inventories) {
        const after = inventories.get(inventory)?.record;
        if (before === after) continue;
        (after ? changes : deletions).push({ type: "inventory", inventory, before, after });
      }
    }
    for (const note of this.#notes) changes = withChanges(note, items.get(note.id), changes);
    return deletions ? changes.concat(deletions) : changes;
  }

  #find(id: string): Note | undefined {
    if (this.#notesById) return this.#notesById.get(id);
    for (const note of this.#notes) if (note.id === id) return note;
    return undefined;
  }

  #add(note: Note): void {
    this.#notes = appended(this.#notes, note);
    if (this.#notesById) this.#notesById.set(note.id, note);
    else if (this.#notes.length > MAX_UNINDEXED_NOTES)
      this.#notesById = new Map(this.#notes.map((each) => [each.id, each]));
  }
}

function withChanges({ before, from, reason }: Note, node: ItemNode | undefined, earlier: Change[]): Change[] {
  if (!node) return before ? appended(earlier, { type: "removed", item: before, inventory: from, reason }) : earlier;
  const item = node.record;
  const inventory = rootOf(node).record.id;
  if (!before) return appended(earlier, { type: "added", item, inventory, reason });
  let changes = earlier;
  if (from !== inventory || !isAt(item.place, before.place)) {
    changes = appended(changes, { type: "moved", item, inventory, reason, before, from });
  }
  const sameState = item.state === before.state || describe(item.state) === describe(before.state);
  if (item.quantity !== before.quantity || !sameState || item.kind !== before.kind) {
    changes = appended(changes, { type: "changed", item, inventory, reason, before });
  }
  return changes;
}

/** With what the item's contents make of it. */
function describe(state: ItemState): string {
  return stateToText(state) + (JSON.stringify(rememberedOf(state)) ?? "");
}
