// What work costs, in items gone through or in plain requests.
import { refuse } from "../../engine/outcome.ts";
import type { Tree } from "../../engine/tree.ts";
import type { VerbContext } from "../../verbs/define-verb.ts";
import type { Player } from "../../verbs/player.ts";
import type { Session } from "../players/session.ts";
import { syncAnswer } from "../sync-answer.ts";
import type { Call } from "./parse.ts";

/** What is sent to a client counts as one request for each so many bytes. */
export const BYTES_PER_REQUEST = 4096;

/** Of the values in a request, at any depth: how many a plain one pays for, and how many and how deep any may have. */
const PLAIN_VALUES = 32;
const MAX_VALUES = 10_000;
const MAX_DEPTH = 32;

/** How many items an authorized request may have to go through. */
export function costOf(
  context: VerbContext,
  { verb, input, references }: Call,
  extras: readonly ((player: Player) => number)[],
): number {
  let items = syncAnswer("cost", verb.cost?.(context, input)) ?? 0;
  for (const extra of extras) items += syncAnswer("addCost", extra(context.player));
  for (const reference of references) {
    // What is put somewhere does not go through what is there.
    if (reference.type !== "parent" || reference.need !== "put") items += context.reads.itemCount(reference.id);
  }
  return items;
}

/** Stops once it is past `max`. A value that is nested too deep counts as that. */
function countValues(value: unknown, depth: number, max: number): number {
  if (depth < 0) return Infinity;
  let count = 1;
  if (typeof value !== "object" || value === null) return count;
  if (ArrayBuffer.isView(value)) return count + value.byteLength;
  for (const each of Array.isArray(value) ? value : Object.values(value)) {
    count += countValues(each, depth - 1, max - count);
    if (count > max) break;
  }
  return count;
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

  /** Charges for the values in a message, which is about to be parsed. Throws a refusal for one that is too large. */
  parsing(message: unknown): void {
    const values = countValues(message, MAX_DEPTH, MAX_VALUES);
    this.add(Math.min(values, MAX_VALUES) - PLAIN_VALUES);
    if (values > MAX_VALUES)
      refuse("bad_request", `request: It may have ${MAX_VALUES} values, nested ${MAX_DEPTH} deep.`);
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
