import { foldable } from "../../catalog/fragments/foldable.ts";
import { quote } from "../../catalog/json.ts";
import { findWith } from "../arguments.ts";
import { refuse } from "../outcome.ts";
import type { Item } from "../records.ts";
import type { Tree } from "../tree.ts";
import { setState } from "./set-state.ts";

export function fold(tree: Tree, itemId: string, folded: boolean): Item {
  if (typeof folded !== "boolean") refuse("bad_request", `folded must be true or false, not ${quote(folded)}.`);
  findWith(tree, itemId, foldable);
  return setState(tree, itemId, { folded: folded || undefined });
}
