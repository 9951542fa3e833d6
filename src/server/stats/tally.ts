import { REFUSAL_CODES, type RefusalCode } from "../../engine/outcome.ts";

/** Numbers that only rise. */
export interface Tally {
  /** Players' verbs that have their outcome, from clients and from `player(client)`. */
  requests: number;
  /** Those of them that were refused. Every code is there. */
  refusals: Record<RefusalCode, number>;
  /** Saves that the store took. One save holds any number of transactions. */
  saves: number;
  /** Saves that will never be made, and whose transactions were undone. */
  failedSaves: number;
  /** Times that the store threw or was silent, so that a save had to be sent again. */
  saveRetries: number;
  /** The time from first sending to the answer, summed over `saves` and `failedSaves`. */
  saveMs: number;
  longestSaveMs: number;
}

/** Numbers that rise and fall. */
export interface Gauges {
  /** Transactions that are not known to be saved. */
  backlog: number;
  /** Connected, or waiting to reconnect. */
  players: number;
  inventories: number;
  /** A stack is one item. */
  items: number;
}

/** A plain copy, which later events do not change. */
export interface InventoryStats extends Tally, Gauges {}

export function emptyTally(): Tally {
  const refusals = Object.fromEntries(REFUSAL_CODES.map((code) => [code, 0])) as Tally["refusals"];
  return { requests: 0, refusals, saves: 0, failedSaves: 0, saveRetries: 0, saveMs: 0, longestSaveMs: 0 };
}

export function snapshot(tally: Tally, gauges: Gauges): InventoryStats {
  return { ...tally, refusals: { ...tally.refusals }, ...gauges };
}
