// The encoder keeps a count of 0 for every object that has ever left the state, in case it comes back. The plugin's
// objects come and go with each player's sight and never come back, so their counts would grow without end.
import { $refId, type Encoder } from "@colyseus/schema";
import { hasMembers } from "./internals.ts";

export function forgetRemovedObjects({ root }: Encoder): void {
  if (!hasMembers(root, { refCount: "object", remove: "function" })) return;
  const { remove } = root;
  // At a count of 0 it calls itself for each child.
  root.remove = (changeTree) => {
    const left = remove.call(root, changeTree);
    const refId = changeTree.ref?.[$refId] as number;
    if (root.refCount[refId] === 0) delete root.refCount[refId];
    return left;
  };
}

/** When a view is collected, Colyseus walks all the objects that its encoder has. A closed room has hundreds of views. */
export function forgetAllObjects({ root }: Encoder): void {
  if (root.changeTrees?.constructor === Object) root.changeTrees = {};
}
