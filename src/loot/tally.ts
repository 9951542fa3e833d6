import type { Kind } from "../catalog/names.ts";

export interface LootOdds {
  readonly kind: Kind;
  /** The chance that one roll of the table gives at least one, inside another item or not. */
  readonly chance: number;
  /** The mean quantity that one roll gives. */
  readonly mean: number;
  /** Set if the figures rest on a unique pool that is too large to work through. */
  readonly estimate?: true;
}

export type Tally = Map<Kind, LootOdds>;

/** An entry that can be drawn, with its luck applied, and what it gives when it is. */
export interface Choice {
  readonly weight: number;
  readonly odds: Tally;
}

export function either(a: number, b: number): number {
  return a + b - a * b;
}

/** Adds something that happens whatever else does. */
export function addIndependent(tally: Tally, odds: LootOdds): void {
  add(tally, odds, either(tally.get(odds.kind)?.chance ?? 0, odds.chance), odds.mean);
}

/** Adds one of several cases that exclude each other, with the chance of that case. */
export function addCase(tally: Tally, odds: LootOdds, share: number): void {
  add(tally, odds, (tally.get(odds.kind)?.chance ?? 0) + share * odds.chance, share * odds.mean);
}

function add(tally: Tally, { kind, estimate }: LootOdds, chance: number, mean: number): void {
  if (mean === 0) return;
  const before = tally.get(kind);
  const odds = { kind, chance: Math.min(1, chance), mean: (before?.mean ?? 0) + mean };
  tally.set(kind, estimate || before?.estimate ? { ...odds, estimate: true } : odds);
}
