// What work costs, in items gone through or in plain requests.
import type { Tree } from "../../engine/tree.ts";
import type { VerbContext } from "../../verbs/define-verb.ts";
import type { Player } from "../../verbs/player.ts";
import type { Session } from "../players/session.ts";
import type { Call } from "./parse.ts";

/** What is sent to a client counts as one request for each so many bytes. */
export const BYTES_PER_REQUEST = 4096;

/** How many items an authorized request may have to go through. */
export function costOf(
  context: VerbContext,
  { verb, input, references }: Call,
  extras: readonly ((player: Player) => number)[],
): number {
  let items = verb.cost?.(context, input) ?? 0;
  for (const extra of extras) items += extra(context.player);
  for (const reference of references) {
    // What is put somewhere does not go through what is there.
    if (reference.type !== "parent" || reference.need !== "put") items += context.reads.itemCount(reference.id);
  }
  return items;
}

/** Charges the work of one request to its player's budget. Nothing else does. */
export class Meter {
  readonly #tree: Tree;
  readonly #session: Session;
  readonly #charges: boolean;

  constructor(tree: Tree, session: Session, charges: boolean) {
    this.#tree = tree;
    this.#session = session;
    this.#charges = charges;
  }

  add(items: number): void {
    if (this.#charges && items > 0) this.#session.budget.charge(items);
  }

  /** Charges for the containers that some synchronous work searches, even if it throws. */
  searching<T>(work: () => T): T {
    const { searched } = this.#tree;
    try {
      return work();
    } finally {
      this.add(this.#tree.searched - searched);
    }
  }

  /** Charges also for the inventories that some work opens, which are sent to the client. */
  async opening<T>(work: () => T | Promise<T>): Promise<T> {
    const { opened } = this.#session;
    const before = new Set(opened.keys());
    const result = await this.searching(work);
    for (const id of opened.keys()) if (!before.has(id)) this.add(this.#tree.node(id)?.count ?? 0);
    return result;
  }
}

/** In requests. That of a usual reply is 0, as its request has paid for it. */
export function replyCost(value: unknown): number {
  return Math.floor(JSON.stringify(value).length / BYTES_PER_REQUEST);
}
