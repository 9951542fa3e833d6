import { findInventory } from "../arguments.ts";
import { refuse } from "../outcome.ts";
import type { Inventory } from "../records.ts";
import { checkState, stateToText } from "../state.ts";
import type { Tree } from "../tree.ts";

export function setCooldowns(tree: Tree, inventoryId: string, cooldowns: Inventory["cooldowns"]): void {
  const { record } = findInventory(tree, inventoryId);
  const checked = checkState(cooldowns ?? null) as Inventory["cooldowns"];
  if (!Object.values(checked).every(Number.isFinite))
    refuse("bad_request", "Each cooldown must be a time, as a number.");
  if (stateToText(checked) === stateToText(record.cooldowns)) return;
  tree.setInventory(Object.freeze({ ...record, cooldowns: checked }));
}
