import type { Size } from "../catalog/definitions.ts";
import type { SlotName } from "../catalog/names.ts";
import { footprint } from "../catalog/shape.ts";
import type { InventoryClient } from "../client/inventory-client.ts";
import type { Refusal } from "../engine/outcome.ts";
import type { Item } from "../engine/records.ts";
import { cellAt, contains, ORIGIN, type Point, type Rect, rectOfCells } from "./geometry.ts";
import { quickSlotItem } from "./quick-actions.ts";

/** Something on screen. */
export interface Anchor {
  /** Where it is now, in the pointer's coordinates. Undefined while it is hidden. */
  rect(): Rect | undefined;
}

/** A whole grid or, with `slot`, one slot of a list or of equipment. */
export interface ContainerTarget {
  readonly parent: string;
  readonly container: string;
  readonly slot?: number | SlotName;
  /** What announcements call the container. Default: its name, after that of its bag or chest. */
  readonly label?: string;
}

/** Somewhere to drop an item that is not a container, such as the ground or a trade. */
export interface Zone {
  /** Says what a drop does, beside the dragged item and to screen readers. */
  readonly label: string;
  /** If it returns a verb's promise, a refusal is shown like any other. Default: drops the item on the ground. */
  readonly onDrop?: (item: Item) => unknown;
  /** Why an item may not be dropped here, if it may not. */
  readonly check?: (item: Item) => Refusal | undefined;
}

export type Target = ContainerTarget | { readonly quickSlot: number } | Zone;

/** A part of the screen that items are dragged from or dropped on. */
export type Surface = (Target & Anchor) | Cover;

/** Such as the frame of a panel, over a zone. */
interface Cover extends Anchor {
  readonly cover: true;
}

/** An item where it is drawn. One item may be on screen twice, as in a quick slot. */
export interface Spot {
  readonly surface: Surface;
  readonly item: Item;
}

/** Where on a surface a dragged item is held. Off a grid, both cells are 0, 0. */
export interface Aim {
  readonly surface: Surface;
  /** The top left cell of the item's box. */
  readonly corner: Point;
  /** The cell under the pointer. */
  readonly pointed: Point;
}

/** The slots of one container are a group, and so are the quick slots. */
export function groupOf(surface: Surface): unknown {
  if ("container" in surface) return `${surface.parent} ${surface.container}`;
  return "quickSlot" in surface ? "quick slots" : surface;
}

/** What is on screen, and which items lie where on it. */
export class Surfaces {
  readonly #all = new Set<Surface>();
  readonly #inventory: InventoryClient;

  constructor(inventory: InventoryClient) {
    this.#inventory = inventory;
  }

  add(surface: Surface): void {
    this.#all.add(surface);
  }

  delete(surface: Surface): void {
    this.#all.delete(surface);
  }

  /** Those that are not hidden, in the order of the Tab key. */
  shown(): Surface[] {
    return [...this.#all].filter((surface) => !("cover" in surface) && surface.rect());
  }

  /** The one that was added last lies on top. */
  at(point: Point, among: (surface: Surface) => boolean = () => true): Surface | undefined {
    return [...this.#all].findLast((surface) => {
      const rect = among(surface) && surface.rect();
      return rect && contains(rect, point);
    });
  }

  gridOf(surface: Surface): Size | undefined {
    if (!("container" in surface)) return undefined;
    const found = this.#inventory.containers(surface.parent).find(({ name }) => name === surface.container);
    return found?.type === "grid" ? found : undefined;
  }

  /** In reading order. */
  itemsOn(surface: Surface): readonly Item[] {
    if ("quickSlot" in surface) return [quickSlotItem(this.#inventory, surface.quickSlot) ?? []].flat();
    if (!("container" in surface)) return [];
    const { parent, container, slot } = surface;
    if (slot === undefined) return this.#inventory.itemsIn({ parent, container });
    return [this.#inventory.itemAt({ parent, container, slot }) ?? []].flat();
  }

  spotAt(point: Point, surface = this.at(point)): Spot | undefined {
    if (!surface) return undefined;
    const [grid, rect] = [this.gridOf(surface), surface.rect()];
    const item =
      grid && rect && "container" in surface
        ? this.#inventory.itemAt({ parent: surface.parent, container: surface.container, ...cellAt(rect, grid, point) })
        : this.itemsOn(surface)[0];
    return item && { surface, item };
  }

  /** Pass the surface's `rect` to measure it once for many items. */
  rectOf({ surface, item }: Spot, rect = surface.rect()): Rect | undefined {
    const grid = this.gridOf(surface);
    if (!grid || !rect) return rect;
    const { x = ORIGIN.x, y = ORIGIN.y, rot } = item.place;
    return rectOfCells(rect, grid, { x, y }, footprint(this.#inventory.catalog.sizeOf(item), rot));
  }
}
