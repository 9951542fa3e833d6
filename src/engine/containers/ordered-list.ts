import type { ItemNode } from "../nodes.ts";
import type { SlotSpot } from "../records.ts";
import { SortedList } from "../sorted-list.ts";
import { SlotList } from "./slot-list.ts";

/** A slot list that is filled like a magazine: what the engine puts in goes after all that is there. */
export class OrderedList extends SlotList {
  readonly lastFirst = new SortedList<ItemNode>((a, b) => this.compare(b, a));

  /** The item in the highest slot. */
  get last(): ItemNode | undefined {
    return this.lastFirst.first;
  }

  override mark(node: ItemNode, taken: boolean): void {
    super.mark(node, taken);
    if (taken) this.lastFirst.add(node);
    else this.lastFirst.delete(node);
  }

  override isBuried(node: ItemNode): boolean {
    return node !== this.last;
  }

  override firstFit(): SlotSpot | undefined {
    const slot = this.last ? this.rankOf(this.last) + 1 : 0;
    return slot < this.capacity ? { slot } : undefined;
  }
}
