// Long jobs run in slices, so that the process can serve its other rooms in between.
import { setImmediate } from "node:timers/promises";

const SLICE_MS = 10;
/** The clock is read once in this many steps, so a small job is never interrupted, however slow the machine. */
const STEPS_PER_CHECK = 32;

/**
 * A generator that yields after each small step, or yields how many such steps it has just done. Anything can have
 * changed when it goes on.
 */
export type Job<T = void> = Generator<number | undefined, T, undefined>;

/** Starts a slice. Call what it returns after each step, to learn whether the slice is over. */
export function startSlice(): (steps?: number) => boolean {
  const end = performance.now() + SLICE_MS;
  let unchecked = 0;
  return (steps = 1) => {
    unchecked += steps;
    if (unchecked < STEPS_PER_CHECK) return false;
    unchecked = 0;
    return performance.now() >= end;
  };
}

/** Paused jobs queue up, so that a turn of the event loop runs one slice however many there are. */
let lastTurn: Promise<void> = Promise.resolve();

export interface SliceOptions {
  /** Asked before each slice but the first. False abandons the job. */
  goOn?(): boolean;
  /** Awaited after each slice but the last. */
  between?(): Promise<unknown>;
}

/** The first slice runs during this call. Resolves with undefined if the job is abandoned. */
export function inSlices<T>(job: Job<T>): Promise<T>;
export function inSlices<T>(job: Job<T>, options: SliceOptions): Promise<T | undefined>;
export async function inSlices<T>(job: Job<T>, { goOn, between }: SliceOptions = {}): Promise<T | undefined> {
  do {
    const isOver = startSlice();
    for (;;) {
      const step = job.next();
      if (step.done) return step.value;
      if (isOver(step.value)) break;
    }
    await between?.();
    lastTurn = lastTurn.then(() => setImmediate());
    await lastTurn;
  } while (goOn?.() ?? true);
  job.return(undefined as T);
  return undefined;
}

/** Runs a job with no pause. */
export function atOnce<T>(job: Job<T>): T {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}

/**
 * Works through a set for one slice, as in a `tick` listener. A value is deleted when `finish` returns true, and
 * otherwise goes to the back, so that it holds up no other.
 */
export function drainSlice<T>(pending: Set<T>, finish: (value: T) => boolean): void {
  let left = pending.size;
  if (left === 0) return;
  const isOver = startSlice();
  for (const value of pending) {
    const finished = finish(value);
    if (pending.delete(value) && !finished) pending.add(value);
    if (--left === 0 || isOver()) return;
  }
}
