import { Bucket } from "./bucket.ts";

/** About as many items as take the server as long as one plain request does. */
const ITEMS_PER_REQUEST = 20;
/** What a join or a reconnection costs apart from its items, in requests. */
const CONNECTION_COST = 5;
/** A refusal costs little. The burst of this rate is as many requests as the package's client can have waiting. */
const REFUSALS_PER_SECOND = 2000;

/**
 * How much more work one owner may cause now. Past its rate a request is refused. What a client cannot do without
 * waits instead, each kind in a bucket of its own, so that a costly join leaves the player able to act.
 */
export class Budget {
  /** Outcomes that are large, or sent again. */
  readonly replies: Bucket;
  readonly catalogs: Bucket;
  /** While it is full, the client's socket is not read. */
  readonly refusals = new Bucket(REFUSALS_PER_SECOND);
  readonly #requests: Bucket;
  readonly #connections: Bucket;
  #lastConnectionItems = 0;

  constructor(perSecond: number) {
    this.#requests = new Bucket(perSecond);
    this.#connections = new Bucket(perSecond);
    this.replies = new Bucket(perSecond);
    this.catalogs = new Bucket(perSecond);
  }

  /** A new budget would allow no more. */
  get isUnspent(): boolean {
    return [this.#requests, this.#connections, this.replies, this.catalogs, this.refusals].every(
      ({ isEmpty }) => isEmpty,
    );
  }

  /** Pays for a request, unless it cannot. A costly one can overdraw the budget, and the client then waits that off. */
  admit(cost = 1): boolean {
    if (this.#requests.isFull) return false;
    this.#requests.add(cost);
    return true;
  }

  /** Pays for a request's work on some items. */
  charge(items: number): void {
    this.#requests.add(items / ITEMS_PER_REQUEST);
  }

  /**
   * Waits for the turn of a join or a reconnection, at the price of the last one. Resolves with a function that takes
   * its true number of items, whenever more of that is known, or with undefined if it stopped being wanted.
   */
  async connect(isWanted: () => boolean): Promise<((items: number) => void) | undefined> {
    const costOf = (items: number): number => CONNECTION_COST + items / ITEMS_PER_REQUEST;
    let paid = costOf(this.#lastConnectionItems);
    if (!(await this.#connections.pace(paid, isWanted))) return undefined;
    return (items) => {
      this.#connections.add(costOf(items) - paid);
      [paid, this.#lastConnectionItems] = [costOf(items), items];
    };
  }
}
