import { MAIN } from "../catalog/built-in-templates.ts";
import { formatName } from "../catalog/item-name.ts";
import { namingOf } from "../catalog/naming.ts";
import type { ShownItem, Ui } from "./ui.ts";

/** What a text belongs to. `item` and `description` go by kind, and `nameFormat` by rarity, or by `""` without one. */
export type TextType =
  | "item"
  | "description"
  | "nameFormat"
  | "affix"
  | "rarity"
  | "set"
  | "bonus"
  | "recipe"
  | "action"
  | "template"
  | "container"
  | "slot"
  | "shop";

/** Gets the text that would be shown. `undefined` keeps it. */
export type Translate = (type: TextType, id: string, text: string) => string | undefined;

/** With its affixes, once its kind is examined. */
export function itemName(ui: Ui, item: ShownItem): string {
  const name = ui.titleOf("item", item.kind, ui.definitionOf(item)?.name ?? item.kind);
  const naming = ui.isKnown(item) && namingOf(ui.inventory.catalog, item);
  if (!naming) return name;
  const named = naming.affixes.map((affix) => ({
    ...affix,
    name: affix.name && ui.titleOf("affix", affix.id, affix.name),
  }));
  return formatName(ui.titleOf("nameFormat", naming.rarity, naming.format), name, named);
}

/** Unless a container is the player's, its name starts with its bag or its template. */
export function containerName(ui: Ui, parent: string, container: string): string {
  const { inventory } = ui;
  const [bag, name] = [inventory.item(parent), ui.titleOf("container", container)];
  const template = !bag && parent !== inventory.id ? inventory.inventoryOf(parent)?.template : undefined;
  const owner = bag ? ui.nameOf(bag) : template && ui.titleOf("template", template);
  if (owner && template?.startsWith("$") && container === MAIN) return owner;
  return owner && owner !== name ? `${owner}, ${name}` : name;
}

export function slotName(ui: Ui, slot: number | string): string {
  return typeof slot === "number" ? ui.words.slot(slot + 1) : ui.titleOf("slot", slot);
}
