import { type DOMAttributes, useEffect, useRef } from "react";
import type { ShownItem } from "../../ui/ui.ts";
import { useUi } from "../ui/context.ts";
import { ElementAnchor } from "../ui/page-surfaces.ts";

type Handlers = Pick<DOMAttributes<HTMLElement>, "onPointerEnter" | "onPointerLeave" | "onFocus" | "onBlur">;

/** Shows an item's tooltip while its element is hovered or has keyboard focus. */
export function useTooltip(item: ShownItem | undefined): [handlers: Handlers, show: (anchor: HTMLElement) => void] {
  const ui = useUi();
  const { drag } = ui;
  const shownAt = useRef<ElementAnchor>(undefined);

  useEffect(() => {
    const anchor = shownAt.current;
    if (anchor && ui.tooltip.value?.anchor === anchor) ui.tooltip.set(item && { item, anchor });
  }, [ui, item]);
  useEffect(
    () => () => {
      if (ui.tooltip.value?.anchor === shownAt.current) ui.tooltip.set(undefined);
    },
    [ui],
  );

  const show = (element: HTMLElement): void => {
    if (!item || drag.state.value || ui.menu.value) return;
    shownAt.current = new ElementAnchor(element);
    ui.tooltip.set({ item, anchor: shownAt.current });
  };
  const hide = (): void => {
    if (ui.tooltip.value?.anchor === shownAt.current) ui.tooltip.set(undefined);
  };
  const handlers: Handlers = {
    onPointerEnter: ({ pointerType, currentTarget }) => pointerType !== "touch" && show(currentTarget),
    onFocus: ({ currentTarget }) => currentTarget.matches(":focus-visible") && show(currentTarget),
    onPointerLeave: hide,
    onBlur: hide,
  };
  return [handlers, show];
}
