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

/** `Code` adds the codes of a game's own verb. */
export interface Refusal<Code extends string = never> {
  readonly ok: false;
  readonly code: RefusalCode | Code;
  /** For developers. Show players your own words for the code. */
  readonly message: string;
}

export type Outcome<T, Code extends string = never> = { readonly ok: true; readonly value: T } | Refusal<Code>;

/** Success, with no value. */
export const DONE: Outcome<void> = Object.freeze({ ok: true, value: undefined });

export function refusal(code: RefusalCode, message: string): Refusal {
  return { ok: false, code, message };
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
