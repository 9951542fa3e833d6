import type { Catalog } from "../catalog/catalog.ts";
import { worthOf } from "../catalog/worth.ts";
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

/** The part of a stock that is of one worth. */
export interface Grade {
  readonly worth: number;
  readonly stock: Stock;
}

const worths = new WeakMap<object, number>();

export function worthOfNode(catalog: Catalog, { traits, record }: ItemNode): number {
  let worth = worths.get(traits);
  if (worth === undefined) {
    worth = worthOf(catalog, record);
    worths.set(traits, worth);
  }
  return worth;
}

/** An inventory's items of one kind or stack key, by container and in order, so a verb visits only those it uses. */
export class Stock {
  readonly lots = new Map<Container, Lot>();
  units = 0;
  readonly #smallestFirst: boolean;
  /** That of its first item, and whether it has ever had an item with another. */
  #sortKey: string | undefined;
  #mixed = false;
  #onlyGrade: readonly Grade[] | undefined;
  #grades: Grades | undefined;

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
    this.#sortKey ??= node.traits.sortKey;
    this.#mixed ||= node.traits.merges || node.traits.sortKey !== this.#sortKey;
    this.#grades?.add(node, home);
  }

  delete(node: ItemNode, home: Container): void {
    const lot = this.lots.get(home);
    if (!lot?.stacks.delete(node)) return;
    lot.units -= node.record.quantity;
    this.units -= node.record.quantity;
    if (lot.stacks.isEmpty) this.lots.delete(home);
    this.#grades?.delete(node, home);
  }

  /** The least valuable first. They are indexed from the first time that they are asked for, and only if states differ. */
  grades(catalog: Catalog): Iterable<Grade> {
    if (!this.#mixed) {
      this.#onlyGrade ??= [
        { worth: worthOfNode(catalog, this[Symbol.iterator]().next().value as ItemNode), stock: this },
      ];
      return this.#onlyGrade;
    }
    if (!this.#grades) {
      this.#grades = new Grades(catalog);
      for (const { container, stacks } of this.lots.values())
        for (const node of stacks) this.#grades.add(node, container);
    }
    return this.#grades.inOrder;
  }

  *[Symbol.iterator](): Generator<ItemNode, undefined> {
    for (const { stacks } of this.lots.values()) yield* stacks;
  }
}

class Grades {
  readonly inOrder = new SortedList<Grade>((a, b) => a.worth - b.worth);
  readonly #byWorth = new Map<number, Grade>();
  readonly #catalog: Catalog;

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  add(node: ItemNode, home: Container): void {
    const worth = worthOfNode(this.#catalog, node);
    let grade = this.#byWorth.get(worth);
    if (!grade) {
      grade = { worth, stock: new Stock("smallestFirst") };
      this.#byWorth.set(worth, grade);
      this.inOrder.add(grade);
    }
    grade.stock.add(node, home);
  }

  delete(node: ItemNode, home: Container): void {
    const grade = this.#byWorth.get(worthOfNode(this.#catalog, node)) as Grade;
    grade.stock.delete(node, home);
    if (grade.stock.lots.size > 0) return;
    this.#byWorth.delete(grade.worth);
    this.inOrder.delete(grade);
  }
}
