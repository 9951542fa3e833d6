import type { Container } from "./containers/container.ts";
import { homeOf, type ItemNode } from "./nodes.ts";
import { Stock, type StockOrder } from "./stock.ts";

/** The `waitingAt` of an item that is not waiting. */
export const NOT_WAITING = -1;

/**
 * An inventory's items by kind and by stack key, so that `count`, `spend` and topping up need not scan it. Indexing is
 * lazy: a new item is queued until the next read, so one that leaves before then is never indexed.
 */
export class StockIndex {
  readonly #byKind = new Map<string, Stock>();
  readonly #openStacks = new Map<string, Stock>();
  readonly #waiting: ItemNode[] = [];

  get byKind(): ReadonlyMap<string, Stock> {
    this.#catchUp();
    return this.#byKind;
  }

  /** The stacks that have room, by stack key. */
  get openStacks(): ReadonlyMap<string, Stock> {
    this.#catchUp();
    return this.#openStacks;
  }

  add(node: ItemNode): void {
    node.waitingAt = this.#waiting.push(node) - 1;
  }

  /** Stocks are sorted by an item's record, so it must be out of the index while that changes. */
  delete(node: ItemNode, home: Container): void {
    const { waitingAt } = node;
    if (waitingAt === NOT_WAITING) {
      removeFrom(this.#byKind, node.record.kind, node, home);
      if (isOpenStack(node)) removeFrom(this.#openStacks, node.traits.stackKey, node, home);
      return;
    }
    const last = this.#waiting.pop() as ItemNode;
    if (last !== node) this.#waiting[waitingAt] = last;
    last.waitingAt = waitingAt;
    node.waitingAt = NOT_WAITING;
  }

  #catchUp(): void {
    for (let node = this.#waiting.pop(); node; node = this.#waiting.pop()) {
      node.waitingAt = NOT_WAITING;
      stockOf(this.#byKind, node.record.kind, "smallestFirst").add(node, homeOf(node));
      if (isOpenStack(node)) stockOf(this.#openStacks, node.traits.stackKey, "reading").add(node, homeOf(node));
    }
  }
}

function isOpenStack({ record, traits }: ItemNode): boolean {
  return record.quantity < traits.maxStack && traits.canStack;
}

function stockOf(stocks: Map<string, Stock>, key: string, order: StockOrder): Stock {
  const stock = stocks.get(key) ?? new Stock(order);
  stocks.set(key, stock);
  return stock;
}

function removeFrom(stocks: Map<string, Stock>, key: string, node: ItemNode, home: Container): void {
  const stock = stocks.get(key);
  stock?.delete(node, home);
  if (stock?.lots.size === 0) stocks.delete(key);
}
