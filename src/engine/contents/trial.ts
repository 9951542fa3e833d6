// Placement near items that are derived from their contents. Only a trial shows what their fragments allow.
import type { Container } from "../containers/container.ts";
import { mostThatFits } from "../most-that-fits.ts";
import { homeOf, type ItemNode } from "../nodes.ts";
import { type Refusal, RefusalSignal } from "../outcome.ts";
import type { Tree } from "../tree.ts";
import { refit } from "./refit.ts";

/** Whether putting units into a container, or taking them from their source, has some item refitted. */
export function needsTrial(tree: Tree, container: Container, source: ItemNode | undefined): boolean {
  return tree.refits.used && (isWatched(container) || isWatched(source?.home));
}

function isWatched(container: Container | undefined): boolean {
  for (let each = container; each; each = each.holder.home) if (each.beforeChange) return true;
  return false;
}

/** Why a step would be refused once everything is refitted. It must destroy no item, as a rollback makes new nodes. */
export function tryOut(tree: Tree, step: () => void, keep = false): Refusal | undefined {
  try {
    tree.attempt(
      () => {
        step();
        refit(tree);
      },
      () => keep,
    );
    return undefined;
  } catch (thrown) {
    if (thrown instanceof RefusalSignal) return thrown.refusal;
    throw thrown;
  }
}

/**
 * Places many items. A refit reads all that a bag holds, so first they are placed in bulk, with one refit at the end.
 * Only if that is refused, or `isDone` finds some left, are they placed with a trial each.
 */
export function inBulkFirst<T>(tree: Tree, steps: (inBulk: boolean) => T, isDone = (_: T) => true): T {
  if (!tree.refits.used) return steps(false);
  let result!: T;
  const inBulk = (): void => {
    result = steps(true);
  };
  const refused = tryOut(tree, inBulk, true);
  return !refused && isDone(result) ? result : steps(false);
}

/** The most of some units for which a step is allowed. */
export function unitsThatPass(tree: Tree, units: number, step: (units: number) => void): number {
  return units === 0 ? 0 : mostThatFits(units, (count) => !tryOut(tree, () => step(count)));
}

/** Shrinks the item that a part is about to leave, so that the part can go to the cells that this frees. */
export function shrinkAround(tree: Tree, part: ItemNode): void {
  const home = homeOf(part);
  if (!tryOut(tree, () => tree.lift(part), true)) tree.put(part, home, part.record.place);
}
