import type { ItemNode } from "../nodes.ts";

const BITS = 4;
const WIDTH = 1 << BITS;

/** Clients choose what is searched for, so a node keeps no more answers than this. */
const MAX_MEMOS = 32;

/**
 * The bags in one container, as a radix tree on their rank in reading order. Each node memoizes what searches have
 * found under it, until something there changes. A bag that moves takes its own containers' tries along.
 */
export class BagTrie {
  /** Bags at the lowest level, and tries above it. */
  readonly children: (BagTrie | ItemNode | undefined)[] = new Array(WIDTH);
  /** Where this level's digit is in a rank. */
  readonly #shift: number;
  #size = 0;
  /** Undefined only if no node below has any either, so a trie that was never searched costs a change nothing. */
  #memos: Map<string, number> | undefined;

  constructor(shift = 0) {
    this.#shift = shift;
  }

  /** Returns the root, which is a new one if the rank is beyond this one's. */
  with(rank: number, bag: ItemNode): BagTrie {
    if (rank >>> this.#shift < WIDTH) return this.#add(rank, bag);
    const root = new BagTrie(this.#shift + BITS);
    if (this.#size > 0) [root.children[0], root.#size, root.#memos] = [this, this.#size, this.#memos && new Map()];
    return root.with(rank, bag);
  }

  /** Returns undefined in place of an empty trie. */
  without(rank: number): BagTrie | undefined {
    const digit = this.#digitOf(rank);
    const child = this.children[digit];
    this.children[digit] = child instanceof BagTrie ? child.without(rank) : undefined;
    this.#memos?.clear();
    return --this.#size > 0 ? this : undefined;
  }

  /** The first bag whose rank is this or greater. */
  from(rank: number): ItemNode | undefined {
    const first = rank >>> this.#shift;
    for (let digit = first; digit < WIDTH; digit++) {
      const child = this.children[digit];
      const bag = child instanceof BagTrie ? child.from(digit === first ? rank - (first << this.#shift) : 0) : child;
      if (bag) return bag;
    }
    return undefined;
  }

  get wasSearched(): boolean {
    return this.#memos !== undefined;
  }

  recall(key: string): number | undefined {
    return this.#memos?.get(key);
  }

  memoize(key: string, answer: number): number {
    if (!this.#memos || this.#memos.size >= MAX_MEMOS) this.#memos = new Map();
    this.#memos.set(key, answer);
    return answer;
  }

  /** Drops the memos that depend on the contents of the bag at a rank. */
  invalidate(rank: number): void {
    if (this.#memos?.size) this.#memos.clear();
    const child = this.children[this.#digitOf(rank)];
    if (child instanceof BagTrie) child.invalidate(rank);
  }

  #add(rank: number, bag: ItemNode): this {
    const digit = this.#digitOf(rank);
    const child = this.children[digit] as BagTrie | undefined;
    this.children[digit] = this.#shift === 0 ? bag : (child ?? new BagTrie(this.#shift - BITS)).#add(rank, bag);
    this.#memos?.clear();
    this.#size++;
    return this;
  }

  #digitOf(rank: number): number {
    return (rank >>> this.#shift) % WIDTH;
  }
}
