// Finds conversions that together make something from nothing. By Farkas' lemma there are none exactly if every good
// can be given a worth of at least 1 at which no conversion gains. The simplex method looks for such worths, and where
// there are none, the row that proves it names the conversions of a loop.

export interface Conversion {
  readonly inputs: readonly (readonly [good: string, units: number])[];
  readonly outputs: Conversion["inputs"];
}

/** A variable is a conversion's loss, by its index, or a good's worth above 1. None may be negative. */
interface Row {
  /** The variable that equals the sum of `terms`. Those in the terms are 0 for now. */
  variable: number;
  readonly terms: Map<number, number>;
}

const CONSTANT = -1;
/** What is left when terms cancel to within this share is rounding. */
const ROUNDING = 1e-9;
const MAX_STEPS = 1e7;

/** Leaves out those that cannot be in a loop, as nothing makes one of their inputs, or nothing uses what they make. */
export function inLoops<Each extends Conversion>(conversions: readonly Each[]): readonly Each[] {
  for (let kept = conversions.filter(({ inputs }) => inputs.length > 0); ; ) {
    const goods = (side: keyof Conversion) => new Set(kept.flatMap((each) => each[side].map(([good]) => good)));
    const [made, used] = [goods("outputs"), goods("inputs")];
    const next = kept.filter(
      ({ inputs, outputs }) => inputs.every(([good]) => made.has(good)) && outputs.some(([good]) => used.has(good)),
    );
    if (next.length === kept.length) return next;
    kept = next;
  }
}

/**
 * The conversions of one gaining loop, or undefined if there is none. It gives up on a huge economy.
 * A good that `isWorthless` may be worth 0, so to be left with more of it is no gain.
 */
export function findGain<Each extends Conversion>(
  conversions: readonly Each[],
  isWorthless?: (good: string) => boolean,
): Each[] | "too large" | undefined {
  const [table, goods] = [new Tableau(), new Map<string, number>()];
  for (const [index, { inputs, outputs }] of conversions.entries()) {
    const row: Row = { variable: index, terms: new Map() };
    for (const [good, units] of [...inputs, ...outputs.map(([good, units]) => [good, -units] as const)]) {
      if (!goods.has(good)) goods.set(good, conversions.length + goods.size);
      table.add(row, goods.get(good) as number, units);
      if (!isWorthless?.(good)) table.add(row, CONSTANT, units);
    }
  }
  while (table.negative.size > 0) {
    if (table.steps > MAX_STEPS) return "too large";
    // Always the same order, which is Bland's rule against cycling. Goods come first, as they keep rows short.
    const row = [...table.negative].reduce((a, b) => (a.variable > b.variable ? a : b));
    let entering = CONSTANT;
    for (const [variable, factor] of row.terms) if (factor > 0) entering = Math.max(entering, variable);
    if (entering === CONSTANT) return conversions.filter((_, index) => index === row.variable || row.terms.has(index));
    table.pivot(row, entering);
  }
  return undefined;
}

/** Sparse, so that a pivot costs only as much as it changes. */
class Tableau {
  readonly negative = new Set<Row>();
  steps = 0;
  /** The rows that have each variable, or have had it. */
  readonly #columns = new Map<number, Set<Row>>();

  add(row: Row, variable: number, value: number): void {
    const sum = (row.terms.get(variable) ?? 0) + value;
    const cancels = Math.abs(sum) <= ROUNDING * Math.abs(value);
    if (cancels) row.terms.delete(variable);
    else row.terms.set(variable, sum);
    if (variable === CONSTANT) this.negative[sum < 0 && !cancels ? "add" : "delete"](row);
    else this.#columns.set(variable, (this.#columns.get(variable) ?? new Set<Row>()).add(row));
    this.steps++;
  }

  /** Solves a row for one of its variables, and puts that into the others. */
  pivot(row: Row, entering: number): void {
    const factor = row.terms.get(entering) as number;
    row.terms.delete(entering);
    const terms = [...row.terms, [row.variable, -1] as const];
    row.terms.clear();
    row.variable = entering;
    for (const [variable, value] of terms) this.add(row, variable, -value / factor);
    for (const other of this.#columns.get(entering) ?? []) {
      const times = other.terms.get(entering);
      if (times === undefined) continue;
      other.terms.delete(entering);
      for (const [variable, value] of row.terms) this.add(other, variable, times * value);
    }
    this.#columns.delete(entering);
  }
}
