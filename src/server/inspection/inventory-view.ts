// An inventory as a tree of plain data, from which both the command line and the inspector draw it.
import type { ContainerDefinition, Size } from "../../catalog/definitions.ts";
import type { InventoryReads } from "../../engine/reads.ts";
import type { Inventory, Item } from "../../engine/records.ts";

export type ContainerView = ContainerDefinition & {
  readonly items: readonly ItemView[];
  /** In a partial view: how many more items lie directly in it. */
  readonly omitted?: number;
};

export interface ItemView extends Item {
  readonly name: string;
  /** Before rotation. */
  readonly size: Size;
  /** Of the whole stack and its contents, in grams. */
  readonly weight: number;
  readonly containers: readonly ContainerView[];
}

/** The totals of what is in an inventory or a bag, at any depth. Weights are in grams. */
export interface Load {
  readonly weight: number;
  readonly maxWeight: number | null;
  readonly itemCount: number;
}

export interface InventoryView extends Pick<Inventory, "id" | "template" | "quickSlots" | "hand">, Load {
  readonly containers: readonly ContainerView[];
}

export function loadOf(reads: InventoryReads, parent: string): Load {
  return { weight: reads.weight(parent), maxWeight: reads.maxWeight(parent), itemCount: reads.itemCount(parent) };
}

/** With `only`, a partial view of the items with those ids. It must include the bags around each. */
export function viewInventory(reads: InventoryReads, id: string, only?: ReadonlySet<string>): InventoryView {
  const viewItem = (item: Item): ItemView => ({
    ...item,
    name: reads.catalog.nameOf(item),
    size: reads.catalog.derive(item).size,
    weight: reads.totalWeight(item.id),
    containers: viewContainers(item.id),
  });
  const viewContainers = (parent: string): ContainerView[] =>
    reads.containers(parent).map((container) => {
      const all = reads.itemsIn({ parent, container: container.name });
      const items = (only ? all.filter((item) => only.has(item.id)) : all).map(viewItem);
      return { ...container, items, ...(only && { omitted: all.length - items.length }) };
    });
  const { template, quickSlots, hand } = reads.inventoryOf(id) as Inventory;
  return { id, template, quickSlots, hand, ...loadOf(reads, id), containers: viewContainers(id) };
}

/** At any depth, in reading order, each bag followed by its contents. */
export function itemsOf({ containers }: InventoryView | ItemView): ItemView[] {
  return containers.flatMap(({ items }) => items.flatMap((item) => [item, ...itemsOf(item)]));
}

export const isBag = ({ containers }: ItemView): boolean => containers.length > 0;

/** Such as "quick slot 2". */
export function quickSlotLabels({ quickSlots }: InventoryView, itemId: string): string[] {
  return Object.entries(quickSlots).flatMap(([slot, id]) => (id === itemId ? `quick slot ${slot}` : []));
}
