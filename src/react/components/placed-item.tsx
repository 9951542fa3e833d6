import { type MouseEvent, memo, type ReactNode, useRef } from "react";
import { footprint } from "../../catalog/shape.ts";
import type { Item } from "../../engine/records.ts";
import { spokenName } from "../../ui/facts.ts";
import { ONE_CELL } from "../../ui/geometry.ts";
import { slotName } from "../../ui/names.ts";
import { canDrag, quickMove } from "../../ui/quick-actions.ts";
import { useIsPending } from "../hooks/reads.ts";
import { useStore } from "../hooks/store.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useSetting, useText, useUi } from "../ui/context.ts";
import { ignoreHeldEnter } from "../ui/held-enter.ts";
import { ElementAnchor } from "../ui/page-surfaces.ts";
import type { PageUi } from "../ui/page-ui.ts";
import { boxStyle } from "./cells.tsx";
import { ItemBody } from "./item-face.tsx";
import { rarityStyle } from "./item-facts.ts";
import { ItemProgress } from "./progress.tsx";
import { useTooltip } from "./use-tooltip.ts";

export function openMenuAt(ui: PageUi, item: Item, element: HTMLElement): void {
  if (ui.drag.state.value) return;
  ui.menuOpener = document.activeElement === element ? element : undefined;
  ui.openMenu(item.id, new ElementAnchor(element));
}

/** An item in a grid or a slot, which can be dragged. The provider hears its presses and its keys. */
export const PlacedItem = memo(function PlacedItem({ item }: { readonly item: Item }): ReactNode {
  const ui = useUi();
  const { drag } = ui;
  const { catalog } = ui.inventory;
  const { x, y, rot, slot } = item.place;
  const box = slot === undefined ? footprint(catalog.sizeOf(item), rot) : ONE_CELL;
  const pressedBy = useRef("");
  const fixed = useInventorySelector((inventory) => !canDrag(inventory, item));
  const held = useStore(drag.state, (state) => state?.item.id === item.id && !("quickSlot" in state.source));
  const pending = useIsPending(item.id);
  const scrolls = useSetting(({ touchDelayMs }) => touchDelayMs > 0);
  const [tooltip] = useTooltip(item);
  const label = useText((words) => {
    const where = slot === undefined ? words.cell(x + 1, y + 1) : slotName(ui, slot);
    return `${spokenName(ui, item)}, ${where}`;
  });

  const onClick = ({ shiftKey, detail, currentTarget }: MouseEvent<HTMLElement>): void => {
    // A mouse opens the menu by right-click. Touch, Enter and screen readers open it by this click.
    const byMouse = pressedBy.current === "mouse" && detail > 0;
    pressedBy.current = "";
    if (drag.state.value) return;
    // A screen reader's click may come with a press, which released the focus.
    if (detail === 0) currentTarget.focus({ preventScroll: true });
    if (shiftKey) void quickMove(ui, item);
    else if (!byMouse) openMenuAt(ui, item, currentTarget);
  };

  return (
    <button
      type="button"
      className="inventory-item"
      style={{
        ...boxStyle(box, x, y),
        ...rarityStyle(catalog, item),
        touchAction: scrolls || fixed ? "manipulation" : "none",
      }}
      data-item-id={item.id}
      data-kind={item.kind}
      data-fixed={fixed || undefined}
      data-held={held || undefined}
      data-pending={pending || undefined}
      data-shaped={box.shape && true}
      aria-label={label}
      aria-busy={pending}
      aria-haspopup="menu"
      aria-describedby={`${ui.id}-tooltip ${ui.id}-instructions`}
      {...tooltip}
      onFocus={(event) => {
        ui.pinned.set(item.id);
        tooltip.onFocus?.(event);
      }}
      onPointerDown={({ pointerType }) => {
        pressedBy.current = pointerType;
      }}
      onClick={onClick}
      onDoubleClick={({ shiftKey }) => {
        if (shiftKey || ui.inventory.containers(item.id).length === 0) return;
        ui.menu.set(undefined);
        ui.openBag(item.id);
      }}
      onContextMenu={(event) => {
        event.preventDefault();
        openMenuAt(ui, item, event.currentTarget);
      }}
      onKeyDown={ignoreHeldEnter}
      onKeyUp={(event) => event.key === " " && event.preventDefault()}
    >
      <ItemBody item={item} box={box} rot={rot} />
      <ItemProgress item={item} />
    </button>
  );
});
