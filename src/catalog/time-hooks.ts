// The hooks by which a fragment follows where its item is, and the time. All times are in epoch milliseconds.

import type { ContainerDefinition } from "./definitions.ts";
import type { TemplateId } from "./names.ts";

/** Some of a fragment's fields, to write. One that is undefined is deleted. */
type Fields<State> = { readonly [Field in keyof State]?: State[Field] | undefined };

export interface UpdateContext {
  readonly now: number;
  readonly inventory: { readonly id: string; readonly template: TemplateId; readonly belongsTo: string | null };
  /** Whether something inside the item, at any depth, has just come, gone or changed. */
  readonly contentsChanged: boolean;
  /**
   * One of the `rates` of the containers around the item, at any depth. Of those below 1 only the lowest counts, and of
   * those above 1 the highest, so nesting coolers gains nothing. Default: 1.
   */
  rate(name: string): number;
}

/** One side of a merge. */
interface Units<State> {
  readonly state: State;
  readonly quantity: number;
}

/** The engine adds `tx` and `item`. */
export interface DueContext {
  /** The time at which the item was due, which is also what `tx.now()` gives. */
  readonly now: number;
  /** The clock's time. After an absence it is far later than `now`, and a repeating step can do many rounds in one. */
  readonly present: number;
}

export interface TimeHooks<Settings, State> {
  /**
   * Keeps fields true to where the item is. It runs after each verb that made, moved or changed the item or its contents,
   * or carried it to another inventory or rate, and after a load. It must be pure, and return nothing if all is as it
   * should be. Size, weight and stack limit may not depend on what it writes.
   */
  update?(settings: Settings, state: State, context: UpdateContext): Fields<State> | undefined;
  /** Those of its fields in which two stacks may differ and still merge. */
  readonly mergedFields?: readonly string[];
  /** What those fields become when units join a stack. It is bound as `update` is. */
  merge?(settings: Settings, stack: Units<State>, joining: Units<State>, now: number): Fields<State> | undefined;
  /** When `onDue` is next to run, if ever. It must be pure. */
  dueAt?(settings: Settings, state: State): number | undefined;
  /** Whether `dueAt` is the item's end. Until its step has run, it is then not used, and players put nothing in it. */
  readonly endsWhenDue?: boolean;
  /**
   * Runs on the server, once, as a transaction. It must leave the item gone, of another kind, or with a later `dueAt` or
   * none. If it is refused or throws, it changes nothing and is tried again later.
   */
  onDue?(settings: Settings, state: State, context: DueContext): void;
}

/** `containers` are those around an item. */
export function rateIn(containers: Iterable<ContainerDefinition>, name: string): number {
  let [lowest, highest] = [1, 1];
  for (const { rates } of containers) {
    const rate = rates && Object.hasOwn(rates, name) ? (rates[name] as number) : 1;
    [lowest, highest] = [Math.min(lowest, rate), Math.max(highest, rate)];
  }
  return lowest * highest;
}
