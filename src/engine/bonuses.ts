import { isBroken } from "../catalog/broken.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Bonuses } from "../catalog/definitions.ts";
import { addBonuses, NO_BONUSES } from "../catalog/derive.ts";
import { settingsOf } from "../catalog/fragment.ts";
import { Equipment } from "./containers/equipment.ts";
import { NestedView } from "./contents/nested-item.ts";
import { outermostOf } from "./contents/parts.ts";
import type { InventoryNode, ItemNode } from "./nodes.ts";
import type { Tree } from "./tree.ts";

/** The sum of what an inventory's worn items and its item in hand give, each and together. */
export function bonusesIn({ catalog, items }: Tree, root: InventoryNode): Bonuses {
  const active = activeItems(root, items.get(root.record.hand ?? ""));
  let sum = active.reduce((previous, node) => addBonuses(previous, new NestedView(catalog, node).bonuses), NO_BONUSES);
  const all = active.flatMap((node) => soundPartsOf(catalog, node));
  for (const fragment of catalog.fragments) {
    if (!fragment.jointBonuses) continue;
    const own = all.flatMap((node) => {
      const settings = settingsOf(node.traits.definition, fragment);
      return settings === undefined ? [] : [{ settings, item: new NestedView(catalog, node) }];
    });
    if (own.length > 0) sum = fragment.jointBonuses(own, sum, catalog);
  }
  return sum;
}

/** An item and its parts at any depth, without what is broken or is attached to that. */
function soundPartsOf(catalog: Catalog, node: ItemNode): ItemNode[] {
  if (isBroken(catalog, node.record)) return [];
  const parts = node.containers.flatMap((each) => (each.definition.attachment ? each.inOrder() : []));
  return [node, ...parts.flatMap((part) => soundPartsOf(catalog, part))];
}

/** What is in hand counts as if it were worn, and so in place of whatever would have to come off for it. */
function activeItems(root: InventoryNode, held: ItemNode | undefined): ItemNode[] {
  const containers = root.containers.filter((each) => each instanceof Equipment);
  const worn = containers.flatMap((each) => each.inOrder());
  if (!held || worn.includes(outermostOf(held))) return worn;
  const rivalsBySlot = containers
    .filter((container) => container.accepts(held.traits))
    .flatMap((container) =>
      held.traits.definition.equipSlots
        .filter((slot) => container.definition.slots.includes(slot))
        .map((slot) => container.inTheWayOf(held.traits, slot)),
    );
  const [rivals = []] = rivalsBySlot.sort((a, b) => a.length - b.length);
  return [...worn.filter((node) => !rivals.includes(node)), held];
}
