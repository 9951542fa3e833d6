import { useDraggable } from "@dnd-kit/react";
import { type KeyboardEvent, type MouseEvent, memo, type ReactNode, useEffect, useId, useRef } from "react";
import { footprint } from "../../catalog/shape.ts";
import type { Item } from "../../engine/records.ts";
import { useIsPending } from "../hooks/reads.ts";
import { useStore } from "../hooks/store.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useSetting, useText, useUiContext } from "../ui/context.ts";
import { releaseFocus } from "../ui/focus.ts";
import { ignoreHeldEnter } from "../ui/held-enter.ts";
import { canDrag, quickMove } from "../ui/quick-actions.ts";
import { boxStyle } from "./cells.tsx";
import { ItemBody, ONE_CELL } from "./item-face.tsx";
import { labelOf, rarityStyle } from "./item-facts.ts";
import { useTooltip } from "./use-tooltip.ts";

/** An item in a grid or a slot, which can be dragged. Its element's parent is the surface that it lies on. */
export const PlacedItem = memo(function PlacedItem({ item }: { readonly item: Item }): ReactNode {
  const { ui, drag } = useUiContext();
  const { catalog } = ui.inventory;
  const { x, y, rot, slot } = item.place;
  const box = slot === undefined ? footprint(catalog.sizeOf(item), rot) : ONE_CELL;
  const element = useRef<HTMLButtonElement>(null);
  const pressedBy = useRef("");
  const fixed = useInventorySelector((inventory) => !canDrag(inventory, item));
  // Not the item's id: one item may be on screen twice.
  useDraggable({ id: useId(), element, disabled: fixed });
  const held = useStore(drag.state, (state) => state?.item.id === item.id);
  const pending = useIsPending(item.id);
  const scrolls = useSetting(({ touchDelayMs = 0 }) => touchDelayMs > 0);
  const [tooltip] = useTooltip(item);
  const label = useText((words) => {
    const where =
      slot === undefined
        ? words.cell(x + 1, y + 1)
        : typeof slot === "number"
          ? words.slot(slot + 1)
          : words.title(slot);
    return `${labelOf(ui, item, words)}, ${where}`;
  });

  useEffect(() => {
    const source = element.current;
    return () => {
      if (drag.state.value?.source === source) drag.cancel();
    };
  }, [drag]);

  const sendAcross = (): void => {
    if (!pending && !fixed) void quickMove(ui, item);
  };
  const onClick = ({ shiftKey, detail, currentTarget }: MouseEvent<HTMLElement>): void => {
    // A mouse opens the menu by right-click. Touch, Enter and screen readers open it by this click.
    const byMouse = pressedBy.current === "mouse" && detail > 0;
    pressedBy.current = "";
    if (drag.state.value) return;
    // A screen reader's click may come with a press, which released the focus.
    if (detail === 0) currentTarget.focus({ preventScroll: true });
    if (shiftKey) sendAcross();
    else if (!byMouse) ui.openMenu(item.id, currentTarget);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const { key, shiftKey, repeat, currentTarget } = event;
    ignoreHeldEnter(event);
    if (key !== " " && !(key === "Enter" && shiftKey)) return;
    event.preventDefault();
    event.stopPropagation();
    if (repeat || drag.state.value) return;
    if (key === " ") drag.start(item.id, currentTarget);
    else sendAcross();
  };

  return (
    <button
      ref={element}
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
      onPointerDown={({ pointerType, currentTarget }) => {
        pressedBy.current = pointerType;
        releaseFocus(currentTarget);
      }}
      // If the item kept the focus, the game's Space and arrow keys would start a drag.
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
      onDoubleClick={({ shiftKey }) => {
        if (shiftKey || ui.inventory.containers(item.id).length === 0) return;
        ui.menu.set(undefined);
        ui.openBag(item.id);
      }}
      onContextMenu={(event) => {
        event.preventDefault();
        if (!drag.state.value) ui.openMenu(item.id, event.currentTarget);
      }}
      onKeyDown={onKeyDown}
      onKeyUp={(event) => event.key === " " && event.preventDefault()}
    >
      <ItemBody item={item} box={box} rot={rot} />
    </button>
  );
});
