/** Short enough that inserting into a run costs next to nothing. */
const RUN_LENGTH = 128;

/** Values kept in order, in short runs. A value's place in the order must not change while it is in the list. */
export class SortedList<T> {
  readonly #compare: (a: T, b: T) => number;
  readonly #runs: T[][] = [];

  constructor(compare: (a: T, b: T) => number) {
    this.#compare = compare;
  }

  get isEmpty(): boolean {
    return this.#runs.length === 0;
  }

  get first(): T | undefined {
    return this.#runs[0]?.[0];
  }

  add(value: T): void {
    const at = Math.min(this.#runs.length - 1, this.#firstRun(value, 0));
    const run = this.#runs[at];
    if (!run) this.#runs.push([value]);
    else {
      run.splice(this.#firstIn(run, value, 0), 0, value);
      if (run.length > 2 * RUN_LENGTH) this.#runs.splice(at + 1, 0, run.splice(RUN_LENGTH));
    }
  }

  delete(value: T): boolean {
    const at = this.#firstRun(value, 0);
    const run = this.#runs[at] ?? [];
    const index = this.#firstIn(run, value, 0);
    if (run[index] !== value) return false;
    run.splice(index, 1);
    if (run.length === 0) this.#runs.splice(at, 1);
    return true;
  }

  /** Each step looks up what follows the last value, so the list may change along the way. */
  *[Symbol.iterator](): Generator<T, undefined> {
    for (let value = this.first; value !== undefined; ) {
      yield value;
      const run: T[] = this.#runs[this.#firstRun(value, 1)] ?? [];
      value = run[this.#firstIn(run, value, 1)];
    }
  }

  /** With a `least` of 0 these two find what is at or after a value, and with 1 what is after it. */
  #firstRun(value: T, least: 0 | 1): number {
    return firstWhere(this.#runs, (run) => Math.sign(this.#compare(run[run.length - 1] as T, value)) >= least);
  }

  #firstIn(run: readonly T[], value: T, least: 0 | 1): number {
    return firstWhere(run, (each) => Math.sign(this.#compare(each, value)) >= least);
  }
}

/** The index of the first value that has `reached`, which all later ones must have too. */
export function firstWhere<T>(list: readonly T[], reached: (value: T) => boolean): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (reached(list[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}
