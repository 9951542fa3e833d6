// The encoder keeps a count of 0 for every object that has ever left the state, in case it comes back. The plugin's
// objects come and go with each player's sight and never come back, so their counts would grow without end.
import { $refId } from "@colyseus/schema";
import * as ownClasses from "../../../schema/entries.ts";
import { expectInternals } from "./internals.ts";

export interface EncoderRoot {
  readonly refCount: Record<number, number>;
  /** Returns how many references are left. At 0 it calls itself for each child. */
  remove(changeTree: { readonly ref: object }): number;
}

const OWN_CLASSES: ReadonlySet<unknown> = new Set(Object.values(ownClasses));

export function forgetRemovedEntries(root: EncoderRoot): void {
  expectInternals("Root", root, { refCount: "object", remove: "function" });
  const { remove } = root;
  let withinOwn = false;
  root.remove = (changeTree) => {
    const outer = withinOwn;
    withinOwn ||= OWN_CLASSES.has(changeTree.ref.constructor);
    try {
      const left = remove.call(root, changeTree);
      if (withinOwn && left <= 0) delete root.refCount[Reflect.get(changeTree.ref, $refId)];
      return left;
    } finally {
      withinOwn = outer;
    }
  };
}
