import { checkFields, findItem, quantityOf, useReason, type WithReason } from "../arguments.ts";
import { refit } from "../contents/refit.ts";
import { homeOf } from "../nodes.ts";
import { refuse } from "../outcome.ts";
import type { Tree } from "../tree.ts";
import { liftContents, SetDown, scopesAround } from "./set-down.ts";

export interface RemoveOptions extends WithReason {
  /** Default: the whole stack. */
  readonly quantity?: number;
  /** What it holds stays behind, in the nearest place that takes it. Default: false. */
  readonly keepContents?: boolean;
}

export function remove(tree: Tree, itemId: string, options: RemoveOptions = {}): void {
  checkFields(options, "The options of remove", ["quantity", "keepContents", "reason"]);
  useReason(tree, options);
  const node = findItem(tree, itemId);
  const { keepContents = false } = options;
  if (typeof keepContents !== "boolean") refuse("bad_request", "keepContents must be true or false.");
  const [home, left] = [homeOf(node), node.record.quantity - quantityOf(node, options.quantity)];
  const contents = keepContents ? liftContents(tree, node) : undefined;
  tree.setQuantity(node, left);
  if (!contents?.length) return;
  const setDown = new SetDown(tree, scopesAround(tree, home));
  // An item that has lost a part may have shrunk.
  refit(tree);
  for (const child of contents) setDown.item(child);
}
