import { quote } from "../../catalog/json.ts";
import { isSlotCount } from "../../catalog/reserved-fields.ts";
import { findArea } from "../arguments.ts";
import { unlockedSlotsOf } from "../containers/slot-list.ts";
import { refuse } from "../outcome.ts";
import type { ContainerPlace, Inventory, SlotCount } from "../records.ts";
import { checkState } from "../state.ts";
import type { Tree } from "../tree.ts";
import { type StatePatch, setState } from "./set-state.ts";

export function setSlots(tree: Tree, area: ContainerPlace, slots: SlotCount): void {
  const { holder, container: named } = findArea(tree, area);
  const lists = (named ? [named] : holder.containers).filter(({ definition }) => definition.type === "slots");
  const [list] = lists;
  if (!list || lists.length > 1) refuse("bad_request", "setSlots needs a place that names one slot list.");
  if (!isSlotCount(slots)) refuse("bad_request", `Slots must be a whole number or "unlimited", not ${quote(slots)}.`);
  if (unlockedSlotsOf(holder)[list.definition.name] === slots) return;
  const unlockedSlots = { ...unlockedSlotsOf(holder), [list.definition.name]: slots };
  if (!holder.traits) {
    const checked = checkState(unlockedSlots) as Inventory["unlockedSlots"];
    tree.setInventory(Object.freeze({ ...holder.record, unlockedSlots: checked }));
    return;
  }
  setState(tree, holder.record.id, { unlockedSlots } as StatePatch);
}
