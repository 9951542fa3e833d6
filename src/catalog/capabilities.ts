import type { ItemDefinition, Size } from "./definitions.ts";
import { passesFilter } from "./filter.ts";
import { settingsOf } from "./fragment.ts";
import { consumable } from "./fragments/consumable.ts";
import { examinable } from "./fragments/examinable.ts";
import { foldable } from "./fragments/foldable.ts";
import type { Kind, SlotName } from "./names.ts";

export function isContainer(definition: ItemDefinition): boolean {
  return definition.containers.length > 0;
}

export function isStackable(definition: ItemDefinition): boolean {
  return definition.maxStack > 1;
}

export function isFoldable(definition: ItemDefinition): boolean {
  return settingsOf(definition, foldable) !== undefined;
}

export function isConsumable(definition: ItemDefinition): boolean {
  return settingsOf(definition, consumable) !== undefined;
}

export function isExaminable(definition: ItemDefinition): boolean {
  return settingsOf(definition, examinable) !== undefined;
}

export function canEquipToSlot(definition: ItemDefinition, slot: SlotName): boolean {
  return definition.equipSlots.includes(slot);
}

/** Whether the filter of any container of `bag` lets `kind` in. Space and weight are for `can` to answer. */
export function containerAcceptsItem(bag: ItemDefinition, kind: Kind): boolean {
  return bag.containers.some((container) => passesFilter(container, kind));
}

/** A definition's size, folded or not. For one item, with every fragment applied, use `catalog.sizeOf`. */
export function getEffectiveSize(definition: ItemDefinition, folded = false): Size {
  return (folded && settingsOf(definition, foldable)?.foldedSize) || definition.size;
}
