import { quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { findInventory } from "../arguments.ts";
import { refuse } from "../outcome.ts";
import type { Tree } from "../tree.ts";

export function setMaxWeight(tree: Tree, inventoryId: string, grams: number | null): void {
  const { record } = findInventory(tree, inventoryId);
  if (grams !== null && !(typeof grams === "number" && grams >= 0 && grams <= LIMITS.weight)) {
    refuse("bad_request", `A weight limit must be null or from 0 to ${LIMITS.weight} grams, not ${quote(grams)}.`);
  }
  if (grams !== record.maxWeight) tree.setInventory(Object.freeze({ ...record, maxWeight: grams }));
}
