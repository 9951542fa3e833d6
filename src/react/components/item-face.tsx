import type { ReactNode } from "react";
import type { ItemDefinition, Size } from "../../catalog/definitions.ts";
import { footprint } from "../../catalog/shape.ts";
import type { Rotation } from "../../engine/records.ts";
import { durabilityOf } from "../../ui/facts.ts";
import { ONE_CELL } from "../../ui/geometry.ts";
import type { ShownItem } from "../../ui/ui.ts";
import { useSetting, useText, useUi } from "../ui/context.ts";
import { useComponent } from "../ui/replaceable.ts";
import { Cells } from "./cells.tsx";

export interface ItemFaceProps {
  readonly item: ShownItem;
  readonly definition: ItemDefinition;
  /** The cells that it is drawn on, after rotation. In a slot or a tile, that is one. */
  readonly box: Size;
  readonly rot: Rotation;
}

/** The widest rectangle of a shape's cells, so that neither icon nor name lies over a gap. */
function solidPart({ w, h, shape }: Size): { x: number; y: number; w: number; h: number } {
  let best = { x: 0, y: 0, w: shape ? 0 : w, h };
  const heights = new Array<number>(w).fill(0);
  for (const [y, row] of (shape ?? []).entries()) {
    for (let x = 0; x < w; x++) {
      heights[x] = row[x] === "X" ? (heights[x] ?? 0) + 1 : 0;
      for (let left = x, tall = h; left >= 0 && tall > 0; left--) {
        tall = Math.min(tall, heights[left] ?? 0);
        if ((x - left + 1) * tall > best.w * best.h) best = { x: left, y: y - tall + 1, w: x - left + 1, h: tall };
      }
    }
  }
  return best;
}

/** What is drawn on an item's cells: its icon or name, its quantity and its durability. */
export function ItemFace({ item, definition, box, rot }: ItemFaceProps): ReactNode {
  const { quantity = 1 } = item;
  const icon = useSetting(({ iconOf }) => iconOf?.(definition));
  const count = useText((words) => words.quantity(quantity));
  const ui = useUi();
  const name = useText(() => (icon ? "" : ui.nameOf(item)));
  const wear = durabilityOf(ui.inventory.catalog, item);
  const { x, y, w, h } = solidPart(box);
  const percent = (cells: number, of: number): string => `${(100 * cells) / of}%`;
  const style = {
    left: percent(x, box.w),
    top: percent(y, box.h),
    width: percent(w, box.w),
    height: percent(h, box.h),
  };
  const unturned = footprint({ w, h }, rot);
  const iconStyle = { width: percent(unturned.w, w), height: percent(unturned.h, h), rotate: `${rot}deg` };
  return (
    <span className="inventory-face" style={style}>
      {icon ? (
        <img className="inventory-icon" src={icon} alt="" draggable={false} style={iconStyle} />
      ) : (
        <span className="inventory-name">{name}</span>
      )}
      {quantity > 1 && <span className="inventory-quantity">{count}</span>}
      {wear && wear.left < wear.max && (
        <span className="inventory-wear" data-low={wear.left <= wear.max / 4 || undefined}>
          <span style={{ width: percent(wear.left, wear.max) }} />
        </span>
      )}
    </span>
  );
}

/** An item's cells, with the game's face or the built-in one on them. */
export function ItemBody({
  item,
  box = ONE_CELL,
  rot = 0,
}: Pick<ItemFaceProps, "item"> & Partial<ItemFaceProps>): ReactNode {
  const Face = useComponent("ItemFace", ItemFace);
  const definition = useUi().definitionOf(item);
  return (
    <>
      {box.shape ? <Cells {...box} /> : <span className="inventory-box" />}
      {definition && <Face item={item} definition={definition} box={box} rot={rot} />}
    </>
  );
}
