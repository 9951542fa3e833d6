import type {
  ContainerDefinition,
  InventoryTemplate,
  ItemDefinition,
  Rarity,
  StationSettings,
} from "../definitions.ts";
import { DEFAULT_EQUIPMENT_SLOTS } from "../formats/containers.ts";
import { settingsOf } from "../fragment.ts";
import { affixes } from "../fragments/affixes.ts";
import { equippable } from "../fragments/equippable.ts";
import { rarity } from "../fragments/rarity.ts";
import { station } from "../fragments/station.ts";
import { LIMITS } from "../limits.ts";
import { didYouMean } from "../suggest.ts";
import type { Report } from "./problems.ts";

/** Checks what the fragments add up to, which no single fragment's format can. */
export function checkCapabilities(definition: ItemDefinition, report: Report): void {
  const { maxStack, containers } = definition;
  checkStation(settingsOf(definition, station), containers, (field, message) =>
    report(["tags", station.tag, field], message),
  );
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

/** Of an item or a template. */
export function checkStation(
  settings: StationSettings | undefined,
  containers: readonly ContainerDefinition[],
  report: (field: string, message: string) => void,
): void {
  const names = containers.map(({ name }) => name);
  for (const field of ["input", "output", "fuel"] as const) {
    const name = settings?.[field];
    if (name === undefined || names.includes(name)) continue;
    const repair = didYouMean(name, names) || ' Add it to its "containers".';
    report(field, `names "${name}", which is not one of the station's containers.${repair}`);
  }
}

export function equipmentSlotsOf(owners: readonly (ItemDefinition | InventoryTemplate)[]): Set<string> {
  const containers = owners.flatMap((owner) => owner.containers);
  const named = containers.flatMap((container) => (container.type === "equipment" ? container.slots : []));
  return new Set([...DEFAULT_EQUIPMENT_SLOTS, ...named]);
}

export function checkEquipSlots(definition: ItemDefinition, known: ReadonlySet<string>, report: Report): void {
  for (const [field, slots] of Object.entries({ slots: definition.equipSlots, blocks: definition.blocksSlots })) {
    slots.forEach((slot, index) => {
      if (known.has(slot)) return;
      const repair = didYouMean(slot, known) || ' Add it to the "equipment" of a template.';
      report(["tags", equippable.tag, field, index], `names "${slot}", which is not an equipment slot.${repair}`);
    });
  }
}

export function checkRarity(definition: ItemDefinition, rarities: readonly Rarity[], report: Report): void {
  const settings = settingsOf(definition, rarity);
  const affixed = settingsOf(definition, affixes);
  if (!settings && affixed && affixed.count === undefined) {
    report(["tags", affixes.tag], `would never roll an affix. Give it a "count", or give the item "${rarity.tag}".`);
  }
  const weights = settings?.weights ? Object.values(settings.weights) : rarities.map(({ weight }) => weight);
  if (!settings || weights.some((weight) => weight > 0)) return;
  report(["tags", rarity.tag], 'has no rarity to roll. List one under "rarities", with a weight above 0.');
}
