// A saved inventory as one tree of plain data. `--json` prints it, and the drawing is made from it.
import type { SavedCopy } from "colyseus-inventory";
import type { ContainerDefinition, Inventory, Item, Position, Size } from "colyseus-inventory/engine";
import type { WorldFacts } from "../../modules/world/world-state.ts";

export type ContainerView = ContainerDefinition & { readonly items: readonly ItemView[] };

export interface ItemView extends Item {
  readonly name: string;
  /** Before rotation. */
  readonly size: Size;
  /** Of the whole stack and its contents, in grams. */
  readonly weight: number;
  readonly containers: readonly ContainerView[];
}

export interface InventoryView extends Pick<Inventory, "id" | "template" | "maxWeight" | "quickSlots" | "hand"> {
  /** In a world. */
  readonly chest?: string;
  readonly position?: Position;
  readonly weight: number;
  /** At any depth. */
  readonly itemCount: number;
  readonly containers: readonly ContainerView[];
}

function viewContainers(copy: SavedCopy, parent: string): ContainerView[] {
  return copy.containers(parent).map((container) => ({
    ...container,
    items: copy.itemsIn({ parent, container: container.name }).map((item) => {
      const { size, weight } = copy.catalog.derive(item);
      return {
        ...item,
        name: copy.catalog.definition(item.kind)?.name ?? item.kind,
        size,
        weight: Number((weight * item.quantity + copy.weight(item.id)).toFixed(9)),
        containers: viewContainers(copy, item.id),
      };
    }),
  }));
}

export function viewInventory(copy: SavedCopy, id: string): InventoryView {
  const { template, maxWeight, quickSlots, hand, state } = copy.inventoryOf(id) as Inventory;
  const { chest, copy: personal, position } = (state.$world ?? {}) as WorldFacts;
  return {
    ...{ id, template, chest: chest?.id ?? personal?.chest, position, quickSlots, hand },
    ...{ weight: copy.weight(id), maxWeight, itemCount: copy.items(id).length },
    containers: viewContainers(copy, id),
  };
}
