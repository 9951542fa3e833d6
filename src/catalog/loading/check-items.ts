import type { InventoryTemplate, ItemDefinition } from "../definitions.ts";
import { DEFAULT_EQUIPMENT_SLOTS } from "../formats/containers.ts";
import { equippable } from "../fragments/equippable.ts";
import { LIMITS } from "../limits.ts";
import { didYouMean } from "../suggest.ts";
import type { Report } from "./problems.ts";

/** Checks what the fragments add up to, which no single fragment's format can. */
export function checkCapabilities({ maxStack, containers }: ItemDefinition, report: Report): void {
  if (!Number.isInteger(maxStack) || maxStack < 1 || maxStack > LIMITS.stack) {
    report(["tags"], `give a stack limit of ${maxStack}. It must be a whole number from 1 to ${LIMITS.stack}.`);
  }
  if (maxStack > 1 && containers.length > 0) {
    report(["tags"], "make the item both a stack and a container, so merging could lose contents. Remove one.");
  }
  if (new Set(containers.map(({ name }) => name)).size < containers.length || containers.length > LIMITS.containers) {
    report(["tags"], `must give at most ${LIMITS.containers} containers, each with its own name.`);
  }
}

export function equipmentSlotsOf(owners: readonly (ItemDefinition | InventoryTemplate)[]): Set<string> {
  const containers = owners.flatMap((owner) => owner.containers);
  const named = containers.flatMap((container) => (container.type === "equipment" ? container.slots : []));
  return new Set([...DEFAULT_EQUIPMENT_SLOTS, ...named]);
}

export function checkEquipSlots({ equipSlots }: ItemDefinition, known: ReadonlySet<string>, report: Report): void {
  equipSlots.forEach((slot, index) => {
    if (known.has(slot)) return;
    const repair = didYouMean(slot, known) || ' Add it to the "equipment" of a template.';
    report(["tags", equippable.tag, "slots", index], `names "${slot}", which is not an equipment slot.${repair}`);
  });
}
