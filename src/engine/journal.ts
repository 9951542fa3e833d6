import type { Change, Records } from "./changes.ts";
import { type InventoryNode, type ItemNode, rootOf } from "./nodes.ts";
import { type Inventory, type Item, isAt } from "./records.ts";
import { stateToText } from "./state.ts";

/** What each thing was before a transaction first touched it: enough both to roll back and to say what changed. */
export class Journal implements Records {
  readonly inventories = new Map<string, Inventory | undefined>();
  readonly items = new Map<string, Item | undefined>();
  readonly #heldBy = new Map<string, string>();
  readonly #reasons = new Map<string, string>();

  noteInventory(id: string, before: Inventory | undefined): void {
    if (!this.inventories.has(id)) this.inventories.set(id, before);
  }

  /** An item that is in no inventory yet is new. */
  noteItem({ record, root }: ItemNode, reason: string): void {
    // An item that this transaction made keeps the reason for its making.
    if (this.items.get(record.id) || !this.items.has(record.id)) this.#reasons.set(record.id, reason);
    if (this.items.has(record.id)) return;
    this.items.set(record.id, root && record);
    if (root) this.#heldBy.set(record.id, root.record.id);
  }

  /** Takes over the notes of a part of the transaction that is to be kept. */
  absorb(part: Journal): void {
    for (const [id, before] of part.inventories) this.noteInventory(id, before);
    for (const [id, before] of part.items) {
      if (this.items.has(id)) continue;
      this.items.set(id, before);
      this.#reasons.set(id, part.#reasons.get(id) as string);
      if (before) this.#heldBy.set(id, part.#heldBy.get(id) as string);
    }
  }

  changes(inventories: ReadonlyMap<string, InventoryNode>, items: ReadonlyMap<string, ItemNode>): readonly Change[] {
    const changes: Change[] = [];
    const deletions: Change[] = [];
    for (const [inventory, before] of this.inventories) {
      const after = inventories.get(inventory)?.record;
      if (before !== after) (after ? changes : deletions).push({ type: "inventory", inventory, before, after });
    }
    for (const [id, before] of this.items) {
      const node = items.get(id);
      const from = this.#heldBy.get(id) as string;
      const reason = this.#reasons.get(id) as string;
      if (!node) {
        if (before) changes.push({ type: "removed", item: before, inventory: from, reason });
        continue;
      }
      const [item, inventory] = [node.record, rootOf(node).record.id];
      if (!before) {
        changes.push({ type: "added", item, inventory, reason });
        continue;
      }
      if (from !== inventory || !isAt(item.place, before.place)) {
        changes.push({ type: "moved", item, inventory, reason, before, from });
      }
      const sameState = item.state === before.state || stateToText(item.state) === stateToText(before.state);
      if (item.quantity !== before.quantity || !sameState)
        changes.push({ type: "changed", item, inventory, reason, before });
    }
    return Object.freeze(changes.concat(deletions).map((change) => Object.freeze(change)));
  }
}
