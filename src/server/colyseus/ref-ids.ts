// A client's decoder knows each object by its refId, so the game's encoder and the plugin's must draw on one counter.
import { $changes } from "@colyseus/schema";
import { expectMembers } from "./internals.ts";

export interface RefIdCounter {
  nextUniqueId: number;
}

/** The counter of the encoder that has this state. */
export function refIdCounterOf(state: object): RefIdCounter {
  const root = Reflect.get(state, $changes)?.root;
  expectMembers("Root", root, { nextUniqueId: "number" });
  return root;
}

/** Makes the objects that a state gains from now on take their refIds from another counter. */
export function shareRefIds(state: object, counter: RefIdCounter): void {
  Object.defineProperty(refIdCounterOf(state), "nextUniqueId", {
    get: () => counter.nextUniqueId,
    set(next: number) {
      counter.nextUniqueId = next;
    },
  });
}

/** Keeps a counter from giving out the refIds below `next`, under which clients may still have older objects. */
export function skipRefIds(counter: RefIdCounter, next: number): void {
  if (next > counter.nextUniqueId) counter.nextUniqueId = next;
}
