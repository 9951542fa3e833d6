// Finds conversions that together make something from nothing. By Farkas' lemma there are none exactly if every good
// can be given a worth of at least 1 at which no conversion gains. The simplex method looks for such worths, and where
// there are none, the row that proves it names the conversions of a loop.

export interface Conversion {
  readonly inputs: readonly (readonly [good: string, units: number])[];
  readonly outputs: Conversion["inputs"];
}

/** A sum of variables and a constant. A variable is a conversion's loss, by its index, or a good's worth above 1. */
type Row = Map<number, number>;

const CONSTANT = -1;
/** What is left when terms cancel to within this share is rounding. */
const ROUNDING = 1e-9;
const MAX_STEPS = 2e8;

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

/** The conversions of one gaining loop, or undefined if there is none. It gives up on a huge economy. */
export function findGain<Each extends Conversion>(conversions: readonly Each[]): Each[] | "too large" | undefined {
  const goods = new Map<string, number>();
  /** By the variable that each row equals, which must not be negative. The others are 0. */
  const rows = new Map<number, Row>();
  for (const [index, { inputs, outputs }] of conversions.entries()) {
    const row: Row = new Map();
    for (const [good, units] of [...inputs, ...outputs.map(([good, units]) => [good, -units] as const)]) {
      if (!goods.has(good)) goods.set(good, conversions.length + goods.size);
      addTerm(row, goods.get(good) as number, units);
      addTerm(row, CONSTANT, units);
    }
    rows.set(index, row);
  }
  for (let steps = 0; steps < MAX_STEPS; steps += rows.size) {
    // Always the lowest variable, which is Bland's rule against cycling.
    let leaving = Infinity;
    for (const [variable, row] of rows) if (variable < leaving && (row.get(CONSTANT) ?? 0) < 0) leaving = variable;
    const row = rows.get(leaving);
    if (!row) return undefined;
    let entering = Infinity;
    for (const [variable, factor] of row) if (factor > 0 && variable < entering) entering = variable;
    if (entering === Infinity) return conversions.filter((_, index) => index === leaving || row.has(index));
    steps += pivot(rows, leaving, entering);
  }
  return "too large";
}

/** Solves a row for one of its variables, and puts that into the others. Returns the work done. */
function pivot(rows: Map<number, Row>, leaving: number, entering: number): number {
  const row = rows.get(leaving) as Row;
  const factor = row.get(entering) as number;
  rows.delete(leaving);
  row.delete(entering);
  const solved: Row = new Map([[leaving, 1 / factor]]);
  for (const [variable, value] of row) solved.set(variable, -value / factor);
  let work = 0;
  for (const other of rows.values()) {
    const times = other.get(entering);
    if (times === undefined) continue;
    other.delete(entering);
    for (const [variable, value] of solved) addTerm(other, variable, times * value);
    work += 10 * solved.size;
  }
  rows.set(entering, solved);
  return work;
}

function addTerm(row: Row, variable: number, value: number): void {
  const sum = (row.get(variable) ?? 0) + value;
  if (Math.abs(sum) <= ROUNDING * Math.abs(value)) row.delete(variable);
  else row.set(variable, sum);
}
