import { GROUND } from "../catalog/built-in-templates.ts";
import { isConsumable } from "../catalog/capabilities.ts";
import { settingsOf } from "../catalog/fragment.ts";
import { carriable } from "../catalog/fragments/carriable.ts";
import type { InventoryClient } from "../client/inventory-client.ts";
import { isFixed } from "../engine/fixed.ts";
import type { Outcome, Refusal } from "../engine/outcome.ts";
import { type ContainerPlace, type Item, isAt, type PartialPlace } from "../engine/records.ts";
import type { EquipOptions } from "../engine/verbs/equip.ts";
import type { Opened } from "../protocol/records.ts";
import type { Ui } from "./ui.ts";

export function refusalOf(outcome: Outcome<unknown>): Refusal | undefined {
  return outcome.ok ? undefined : outcome;
}

export function quickSlotItem(inventory: InventoryClient, slot: number): Item | undefined {
  return inventory.item(inventory.inventoryOf(inventory.id)?.quickSlots[slot] ?? "");
}

/** Why the server would refuse to put an item on the ground, as far as a client can know. */
export function checkDrop(inventory: InventoryClient, item: Item): Refusal | undefined {
  return refusalOf(
    inventory.can((tx) => tx.move(item.id, { parent: tx.createInventory("ground-dry-run", GROUND).id })),
  );
}

export function isEquipment(inventory: InventoryClient, { parent, container }: ContainerPlace): boolean {
  return inventory.containers(parent).some(({ name, type }) => name === container && type === "equipment");
}

export function isOwn(inventory: InventoryClient, item: Item): boolean {
  return inventory.inventoryOf(item.id)?.id === inventory.id;
}

/** What the player may do in the inventory that has an item. */
export function accessTo(inventory: InventoryClient, item: Item): Opened["access"] {
  const id = inventory.inventoryOf(item.id)?.id;
  if (id === inventory.id) return "full";
  // What the client sees and has not opened is its inbox.
  return inventory.opened().find((opened) => opened.id === id)?.access ?? "take";
}

/** An item that is shown read-only can still be dragged, to a game's own drop zone such as a shop's till. */
export function canDrag(inventory: InventoryClient, item: Item): boolean {
  return accessTo(inventory, item) !== "put" && !isFixed(inventory, item);
}

export function isWorn(inventory: InventoryClient, { place }: Item): boolean {
  return place.parent === inventory.id && isEquipment(inventory, place);
}

/** The player's equipment slots that an item is made for, in its order of preference. */
function slotsFor(inventory: InventoryClient, item: Item): PartialPlace[] {
  const parent = inventory.id;
  return (inventory.catalog.definition(item.kind)?.equipSlots ?? []).flatMap((slot) =>
    inventory
      .containers(parent)
      .filter((container) => container.type === "equipment" && container.slots.includes(slot))
      .map(({ name }) => ({ parent, container: name, slot })),
  );
}

export function canEquip(inventory: InventoryClient, item: Item): boolean {
  return !isWorn(inventory, item) && slotsFor(inventory, item).length > 0;
}

export function canWield(inventory: InventoryClient, item: Item): boolean {
  const definition = inventory.catalog.definition(item.kind);
  return definition !== undefined && settingsOf(definition, carriable) !== undefined && isOwn(inventory, item);
}

/** The open chest or bag on the ground that takes items. */
export function openStash(inventory: InventoryClient): ContainerPlace | undefined {
  const opened = inventory.opened().find(({ access }) => access === "full" || access === "put");
  return opened && { parent: opened.parent };
}

/** Unlike a lack of space, the player can do nothing about this. */
export function isBoundAgainst(inventory: InventoryClient, item: Item, to: ContainerPlace): boolean {
  const outcome = inventory.can((tx) => tx.move(item.id, to));
  return !outcome.ok && outcome.code === "bound";
}

export async function moveItem(ui: Ui, item: Item, to: PartialPlace): Promise<void> {
  const { inventory } = ui;
  const outcome = await ui.report(item, inventory.move(item.id, to), isEquipment(inventory, to) ? "equip" : "drop");
  if (outcome.ok) ui.announcement.set(ui.words.placed(ui.nameOf(item)));
}

/** Moves what fits into the player's inventory, and shows the first refusal. */
export async function takeAll(ui: Ui, items: readonly Item[]): Promise<void> {
  const { inventory } = ui;
  const home = { parent: inventory.id };
  let refused = false;
  // One at a time, so that each dry run sees the space that is left.
  for (const item of items) {
    if (inventory.item(item.id)?.place.parent !== item.place.parent) continue;
    const fits = inventory.can((tx) => tx.move(item.id, home));
    const outcome = fits.ok ? await inventory.move(item.id, home) : fits;
    if (outcome.ok) ui.announcement.set(ui.words.placed(ui.nameOf(item)));
    else if (!refused) ui.refuse(outcome, item);
    refused ||= !outcome.ok;
  }
}

/** Wears an item. If the player has no room for what comes off, that goes to the chest that the item is in. */
export async function equip(ui: Ui, item: Item, options?: EquipOptions): Promise<void> {
  const { inventory } = ui;
  const canWear = inventory.can((tx) => tx.equip(item.id, { on: { parent: inventory.id }, ...options })).ok;
  const worn = (canWear || options ? [] : slotsFor(inventory, item))
    .map((slot) => inventory.itemAt(slot))
    .find((other) => other && inventory.can((tx) => tx.swap(item.id, other.id)).ok);
  if (worn) return swap(ui, item, worn);
  const wearer = { parent: options?.on?.parent ?? inventory.id };
  const before = inventory.itemsIn(wearer);
  const outcome = await ui.report(item, inventory.equip(item.id, options), "equip");
  if (!outcome.ok) return;
  const replaced = before.find(({ id, place }) => id !== outcome.value.id && isAt(place, outcome.value.place));
  const name = ui.nameOf(item);
  ui.announcement.set(replaced ? ui.words.swapped(name, ui.nameOf(replaced)) : ui.words.placed(name));
}

export async function swap(ui: Ui, item: Item, other: Item): Promise<void> {
  const sound = isEquipment(ui.inventory, other.place) ? "equip" : "drop";
  const outcome = await ui.report(item, ui.inventory.swap(item.id, other.id), sound);
  if (outcome.ok) ui.announcement.set(ui.words.swapped(ui.nameOf(item), ui.nameOf(other)));
}

export function toggleWield(ui: Ui, item: Item): Promise<Outcome<void>> {
  const { inventory } = ui;
  return ui.report(item, inventory.wield(inventory.inventoryOf(item.id)?.hand === item.id ? null : item.id), "equip");
}

/** The front bag window, and then the player's other containers and worn bags: the first that has room. */
function elsewhere(ui: Ui, item: Item): PartialPlace | undefined {
  const { inventory } = ui;
  const own = inventory
    .containers(inventory.id)
    .filter(({ auto }) => auto)
    .flatMap(({ name, type }): ContainerPlace[] => {
      const area = { parent: inventory.id, container: name };
      return type === "equipment" ? inventory.itemsIn(area).map(({ id }) => ({ parent: id })) : [area];
    });
  const { parent, container } = item.place;
  return [...ui.bags.value.toReversed().map((id): ContainerPlace => ({ parent: id })), ...own]
    .filter((area) => area.parent !== parent || (area.container ?? container) !== container)
    .find((area) => inventory.can((tx) => tx.move(item.id, area)).ok);
}

/** Takes from a chest, stores in an open one, takes off, puts on, or else moves to another container. */
export async function quickMove(ui: Ui, item: Item): Promise<void> {
  const { inventory } = ui;
  const home = { parent: inventory.id };
  if (inventory.isPending(item.id) || !canDrag(inventory, item)) return;
  const across = isOwn(inventory, item) ? openStash(inventory) : home;
  const chosen = ui.settings.value.quickMoveTo?.(item, inventory) ?? across;
  if (!chosen && canEquip(inventory, item) && ui.bags.value.length === 0) return equip(ui, item);
  const to = chosen ?? (isWorn(inventory, item) ? home : elsewhere(ui, item));
  if (to) return moveItem(ui, item, to);
  ui.refuse({ ok: false, code: "no_space", message: "No other container has room for it." }, item);
}

export function triggerQuickSlot(ui: Ui, slot: number): void {
  const { inventory } = ui;
  const item = quickSlotItem(inventory, slot);
  const definition = item && ui.definitionOf(item);
  if (!item || !definition) return;
  const { onQuickSlot } = ui.settings.value;
  if (onQuickSlot) onQuickSlot(item, slot);
  else if (isConsumable(definition)) void ui.report(item, inventory.use(item.id), "use");
  else if (canWield(inventory, item)) void toggleWield(ui, item);
  else if (canEquip(inventory, item)) void equip(ui, item);
  else ui.openBag(item.id);
}
