// For each view the encoder walks its whole queue of changed objects, so a patch would cost players times changes.
// The queue is sorted once instead, and each view is encoded with a queue of only the changes in its own entries.
import { $changes, type ChangeTree, type Encoder } from "@colyseus/schema";

/** The part of the encoder's linked list that it reads while it encodes. */
export interface Queue {
  next?: Queue & { readonly changeTree: ChangeTree };
}

/** Walks the objects that have changed since the last patch, parents before their children. */
export function forEachChange({ root }: Encoder, visit: (changeTree: ChangeTree) => void): void {
  for (let node = root.changes.next; node; node = node.next) visit(node.changeTree);
}

/**
 * Gives each view that holds a changed entry its queue. `viewsOf` knows the entries, and the maps that hold them.
 * Returns undefined if something outside those has changed, which every view must then walk.
 */
export function sortChanges<View>(
  encoder: Encoder,
  viewsOf: (object: object) => Iterable<View> | undefined,
): Map<View, Queue> | undefined {
  const queues = new Map<View, Queue & { last?: Queue }>();
  let sorted = true;
  forEachChange(encoder, (changeTree) => {
    let views = viewsOf(changeTree.ref);
    for (let { parent } = changeTree; parent && !views; parent = parent[$changes]?.parent) views = viewsOf(parent);
    sorted &&= views !== undefined;
    for (const view of views ?? []) {
      const node = { changeTree, next: undefined };
      const queue = queues.get(view);
      if (queue?.last) queue.last = queue.last.next = node;
      else queues.set(view, { next: node, last: node });
    }
  });
  return sorted ? queues : undefined;
}

/** Runs `encode` with this queue in place of the encoder's. */
export function withQueue<Result>({ root }: Encoder, queue: Queue, encode: () => Result): Result {
  const list: Queue = root.changes;
  const { next } = list;
  list.next = queue.next;
  try {
    return encode();
  } finally {
    list.next = next;
  }
}
