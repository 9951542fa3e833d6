import { type PointerEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Item } from "../../engine/records.ts";
import { Containers } from "../components/containers.tsx";
import { WeightBar } from "../components/weight-bar.tsx";
import { clamp, type Point } from "../drag/surface.ts";
import { useItem } from "../hooks/reads.ts";
import { useStore } from "../hooks/store.ts";
import { useText, useUi } from "../ui/context.ts";
import { focusItem } from "../ui/focus.ts";
import { useComponent } from "../ui/replaceable.ts";
import { firstPlaceOf } from "./window-place.ts";

export interface BagWindowProps {
  readonly item: Item;
  /** Its place among the open windows, from 0 at the back. */
  readonly order: number;
  readonly onClose: () => void;
}

/** A bag's containers, in a window that its title bar moves. */
export function BagWindow({ item, order, onClose }: BagWindowProps): ReactNode {
  const ui = useUi();
  const ref = useRef<HTMLDivElement>(null);
  const grip = useRef<Point>(undefined);
  const [at, setAt] = useState<Point>();
  // Only the keyboard leaves the focus on an item.
  const [openedByKeyboard] = useState(() => document.activeElement?.matches(".inventory-item, [data-quick-slot]"));
  useLayoutEffect(() => {
    if (!ref.current) return;
    setAt(firstPlaceOf(ref.current));
    ref.current.focus({ preventScroll: true });
  }, []);

  const onPointerDown = ({ target, currentTarget, clientX, clientY, pointerId }: PointerEvent): void => {
    if (!at || target instanceof HTMLButtonElement) return;
    grip.current = { x: clientX - at.x, y: clientY - at.y };
    currentTarget.setPointerCapture(pointerId);
  };
  const onPointerMove = ({ currentTarget, clientX, clientY, pointerId }: PointerEvent): void => {
    if (!grip.current || !currentTarget.hasPointerCapture(pointerId)) return;
    setAt({
      x: clamp(clientX - grip.current.x, 0, innerWidth - currentTarget.clientWidth),
      y: clamp(clientY - grip.current.y, 0, innerHeight - currentTarget.clientHeight),
    });
  };
  // Its title bar stays within reach when the screen shrinks.
  const place = at && { left: `min(${at.x}px, 100vw - 96px)`, top: `min(${at.y}px, 100dvh - 48px)` };
  const close = (byKeyboard = false): void => {
    onClose();
    if (byKeyboard) focusItem(item.id);
  };

  return (
    <div
      ref={ref}
      className="inventory-popup inventory-window"
      role="dialog"
      tabIndex={-1}
      aria-label={ui.nameOf(item)}
      style={{ ...place, zIndex: `calc(var(--inventory-z-index) + ${order})` }}
      onPointerDownCapture={() => ui.openBag(item.id)}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.stopPropagation();
        close(openedByKeyboard || event.target !== event.currentTarget);
      }}
    >
      <header onPointerDown={onPointerDown} onPointerMove={onPointerMove}>
        <strong>{ui.nameOf(item)}</strong>
        <button
          type="button"
          className="inventory-button"
          aria-label={useText((words) => words.close)}
          onClick={({ detail }) => close(detail === 0)}
        >
          ×
        </button>
      </header>
      <Containers parent={item.id} />
      <WeightBar parent={item.id} />
    </div>
  );
}

function OpenBag({ id, order }: { readonly id: string; readonly order: number }): ReactNode {
  const ui = useUi();
  const Piece = useComponent("BagWindow", BagWindow);
  const item = useItem(id);
  useEffect(() => {
    if (!item) ui.closeBag(id);
  }, [ui, id, item]);
  return item && <Piece item={item} order={order} onClose={() => ui.closeBag(id)} />;
}

export function BagLayer(): ReactNode {
  const bags = useStore(useUi().bags, (value) => value);
  // The elements keep their order: moving one that is being pressed would lose the press.
  return bags.toSorted().map((id) => <OpenBag key={id} id={id} order={bags.indexOf(id)} />);
}
