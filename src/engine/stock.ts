import type { Container } from "./containers/container.ts";
import type { ItemNode } from "./nodes.ts";
import { SortedList } from "./sorted-list.ts";

export type StockOrder = "reading" | "smallestFirst";

/** The part of a stock that lies directly in one container. */
export interface Lot {
  readonly container: Container;
  readonly stacks: SortedList<ItemNode>;
  units: number;
}

/** An inventory's items of one kind or stack key, by container and in order, so a verb visits only those it uses. */
export class Stock {
  readonly lots = new Map<Container, Lot>();
  units = 0;
  readonly #smallestFirst: boolean;

  constructor(order: StockOrder) {
    this.#smallestFirst = order === "smallestFirst";
  }

  add(node: ItemNode, home: Container): void {
    let lot = this.lots.get(home);
    if (!lot) {
      const bySize = (a: ItemNode, b: ItemNode): number => a.record.quantity - b.record.quantity || home.compare(a, b);
      lot = { container: home, stacks: new SortedList(this.#smallestFirst ? bySize : home.compare), units: 0 };
      this.lots.set(home, lot);
    }
    lot.stacks.add(node);
    lot.units += node.record.quantity;
    this.units += node.record.quantity;
  }

  delete(node: ItemNode, home: Container): void {
    const lot = this.lots.get(home);
    if (!lot?.stacks.delete(node)) return;
    lot.units -= node.record.quantity;
    this.units -= node.record.quantity;
    if (lot.stacks.isEmpty) this.lots.delete(home);
  }

  *[Symbol.iterator](): Generator<ItemNode, undefined> {
    for (const { stacks } of this.lots.values()) yield* stacks;
  }
}
