import type { Kind } from "../catalog/names.ts";

export const REFUSAL_CODES = Object.freeze([
  "bad_request",
  "not_found",
  "stale",
  "occupied",
  "out_of_bounds",
  "no_space",
  "not_accepted",
  "too_heavy",
  "too_deep",
  "too_many_items",
  "too_many_open",
  "cycle",
  "conflict",
  "not_enough",
  "out_of_stock",
  "limit_reached",
  "bound",
  "fixed",
  "not_examined",
  "cooling_down",
  "busy",
  "aborted",
  "locked",
  "reserved",
  "read_only",
  "out_of_reach",
  "no_station",
  "already_seeded",
  "vetoed",
  "rate_limited",
  "store_unavailable",
  "disconnected",
  "server_error",
] as const);

export type RefusalCode = (typeof REFUSAL_CODES)[number];

/** What a refusal is about, as far as that is known. A player is sent only what they can see. */
export interface RefusalDetails {
  /** The inventory or bag that has the limit, or lacks the space. */
  readonly parent?: string;
  /** Set if it is one of the parent's containers. */
  readonly container?: string;
  /** The limit that would be passed: grams for `too_heavy`, and a container's `maxUnits` for `no_space`. */
  readonly limit?: number;
  /** The kind that found no space. */
  readonly kind?: Kind;
  /** The id of an item that is in the way. */
  readonly blocker?: string;
  /** For `disconnected`, on a client: false if the request never left it, and so was not applied. */
  readonly sent?: boolean;
}

/** `Code` adds the codes of a game's own verb. */
export interface Refusal<Code extends string = never> {
  readonly ok: false;
  readonly code: RefusalCode | Code;
  /** For developers. Show players your own words for the code. */
  readonly message: string;
  readonly details?: RefusalDetails;
}

export type Outcome<T, Code extends string = never> = { readonly ok: true; readonly value: T } | Refusal<Code>;

/** Success, with no value. */
export const DONE: Outcome<void> = Object.freeze({ ok: true, value: undefined });

export function refusal(code: RefusalCode, message: string, details?: RefusalDetails): Refusal {
  return details ? { ok: false, code, message, details } : { ok: false, code, message };
}

/** Carries a refusal out of a transaction. Not an Error: refusals are common, and a stack trace is costly. */
export class RefusalSignal {
  readonly refusal: Refusal;

  constructor(refused: Refusal) {
    this.refusal = refused;
  }
}

export function refuse(code: RefusalCode, message: string): never {
  throw new RefusalSignal(refusal(code, message));
}

export function refuseIf(refused: Refusal | undefined): void {
  if (refused) throw new RefusalSignal(refused);
}
