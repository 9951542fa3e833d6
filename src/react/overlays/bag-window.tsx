import { type PointerEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Item } from "../../engine/records.ts";
import type { Point } from "../../ui/geometry.ts";
import { Containers } from "../components/containers.tsx";
import { WeightBar } from "../components/weight-bar.tsx";
import { Work } from "../components/work.tsx";
import { useItem } from "../hooks/reads.ts";
import { useStore } from "../hooks/store.ts";
import { useText, useUi } from "../ui/context.ts";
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
  const name = useText(() => ui.nameOf(item));
  const grip = useRef<Point>(undefined);
  const [at, setAt] = useState<Point>();
  // Only the keyboard leaves the focus on an item.
  const [openedByKeyboard] = useState(() => document.activeElement?.matches(".inventory-item, [data-quick-slot]"));
  useLayoutEffect(() => {
    if (!ref.current) return;
    setAt(firstPlaceOf(ref.current, item.id));
    ref.current.focus({ preventScroll: true });
  }, [item.id]);

  const onPointerDown = ({ target, currentTarget, clientX, clientY, pointerId }: PointerEvent): void => {
    const shown = ref.current?.getBoundingClientRect();
    if (!shown || target instanceof HTMLButtonElement) return;
    grip.current = { x: clientX - shown.x, y: clientY - shown.y };
    currentTarget.setPointerCapture(pointerId);
  };
  const onPointerMove = ({ currentTarget, clientX, clientY, pointerId }: PointerEvent): void => {
    if (!grip.current || !currentTarget.hasPointerCapture(pointerId)) return;
    setAt({ x: clientX - grip.current.x, y: clientY - grip.current.y });
  };
  // In a translation, 100% is the window's own size. So all of it stays on screen, whichever of the two changes.
  const place = at && { translate: `clamp(0px, ${at.x}px, 100vw - 100%) clamp(0px, ${at.y}px, 100dvh - 100%)` };
  const close = (byKeyboard = false): void => {
    onClose();
    if (byKeyboard) ui.focusItem(item.id);
  };

  return (
    <div
      ref={ref}
      className="inventory-popup inventory-window"
      role="dialog"
      tabIndex={-1}
      aria-label={name}
      style={{ ...place, zIndex: `calc(var(--inventory-z-index) + ${order})` }}
      onPointerDownCapture={() => ui.openBag(item.id)}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.stopPropagation();
        close(openedByKeyboard || event.target !== event.currentTarget);
      }}
    >
      <header onPointerDown={onPointerDown} onPointerMove={onPointerMove}>
        <strong>{name}</strong>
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
      <Work parent={item.id} />
      <WeightBar parent={item.id} />
    </div>
  );
}

function OpenBag({ id, order }: { readonly id: string; readonly order: number }): ReactNode {
  const ui = useUi();
  const Piece = useComponent("BagWindow", BagWindow);
  const item = useItem(id);
  return item && <Piece item={item} order={order} onClose={() => ui.closeBag(id)} />;
}

export function BagLayer(): ReactNode {
  const bags = useStore(useUi().bags, (value) => value);
  // The elements keep their order: moving one that is being pressed would lose the press.
  return bags.toSorted().map((id) => <OpenBag key={id} id={id} order={bags.indexOf(id)} />);
}
