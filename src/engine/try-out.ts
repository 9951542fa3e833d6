import { RefusalSignal } from "./outcome.ts";
import type { Tree } from "./tree.ts";

/** Runs some steps, and takes them back if they are refused. */
export function tryOut<T>(tree: Tree, steps: () => T): T | RefusalSignal {
  try {
    return tree.attempt(steps, () => true);
  } catch (thrown) {
    if (thrown instanceof RefusalSignal) return thrown;
    throw thrown;
  }
}
