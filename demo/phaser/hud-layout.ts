import type { InventoryClient } from "colyseus-inventory/client";
import type { Rect, Surface } from "colyseus-inventory/ui";

const MARGIN = 10;
const CELL = 44;
const SLOTS_A_ROW = 6;
const MAX_SLOTS = 24;

export interface HudLayout {
  readonly cell: number;
  readonly surfaces: readonly Surface[];
  readonly chest?: { readonly id: string; readonly title: string; readonly frame: Rect; readonly close: Rect };
}

/** Puts the hotbar in the top left corner, and an open chest under it. */
export function layOut(inventory: InventoryClient, screenWidth: number): HudLayout {
  const count = inventory.catalog.template(inventory.inventoryOf(inventory.id)?.template ?? "")?.quickSlots ?? 0;
  const cell = Math.min(CELL, Math.floor((screenWidth - 2 * MARGIN) / count));
  const cells = (x: number, y: number, w = 1, h = 1) => {
    const rect = { x, y, width: w * cell, height: h * cell };
    return { rect: () => rect };
  };
  const surfaces: Surface[] = Array.from({ length: count }, (_, index) => ({
    quickSlot: index + 1,
    ...cells(MARGIN + index * cell, MARGIN),
  }));
  const [opened] = inventory.opened();
  if (!opened) return { cell, surfaces };

  const { parent } = opened;
  const [left, top] = [2 * MARGIN, 2 * MARGIN + cell];
  let [y, columns] = [top + CELL, 3];
  for (const definition of inventory.containers(parent)) {
    const container = definition.name;
    if (definition.type === "grid") {
      surfaces.push({ parent, container, ...cells(left, y, definition.w, definition.h) });
      [y, columns] = [y + definition.h * cell + MARGIN, Math.max(columns, definition.w)];
      continue;
    }
    const { slots } = definition;
    const names = typeof slots === "object" ? slots : [...Array(slots === "unlimited" ? MAX_SLOTS : slots).keys()];
    for (const [index, slot] of names.entries()) {
      const [column, row] = [index % SLOTS_A_ROW, Math.floor(index / SLOTS_A_ROW)];
      surfaces.push({ parent, container, slot, ...cells(left + column * cell, y + row * cell) });
      columns = Math.max(columns, column + 1);
    }
    y += Math.ceil(names.length / SLOTS_A_ROW) * cell + MARGIN;
  }
  const frame = { x: MARGIN, y: top, width: columns * cell + 2 * MARGIN, height: y - top };
  const close = { x: frame.x + frame.width - CELL, y: top, width: CELL, height: CELL };
  return {
    cell,
    surfaces,
    chest: { id: opened.id, title: inventory.inventoryOf(parent)?.template ?? "", frame, close },
  };
}
