import type { Outcome } from "../../src/entries/server.ts";

interface Prepared {
  /** What is measured. */
  run(): unknown;
  close?(): Promise<unknown>;
}

export interface Job {
  /** Says what N counts. */
  readonly name: string;
  readonly size: number;
  prepare(size: number): Prepared | Promise<Prepared>;
}

/** A refusal would be quick, and so must not pass for a result. */
export function value<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) throw new Error(`Refused with ${outcome.code}. ${outcome.message}`);
  return outcome.value;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The value that a share of the others are below. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] as number;
}
