import { type DOMAttributes, useEffect, useRef } from "react";
import { useUiContext } from "../ui/context.ts";
import type { ShownItem } from "../ui/ui.ts";

type Handlers = Pick<DOMAttributes<HTMLElement>, "onPointerEnter" | "onPointerLeave" | "onFocus" | "onBlur">;

/** Shows an item's tooltip while its element is hovered or has keyboard focus. */
export function useTooltip(item: ShownItem | undefined): [handlers: Handlers, show: (anchor: HTMLElement) => void] {
  const { ui, drag } = useUiContext();
  const shownAt = useRef<HTMLElement>(undefined);

  useEffect(() => {
    const anchor = shownAt.current;
    if (anchor && ui.tooltip.value?.anchor === anchor) ui.tooltip.set(item && { subject: item, anchor });
  }, [ui, item]);
  useEffect(
    () => () => {
      if (ui.tooltip.value?.anchor === shownAt.current) ui.tooltip.set(undefined);
    },
    [ui],
  );

  const show = (anchor: HTMLElement): void => {
    if (!item || drag.state.value || ui.menu.value) return;
    shownAt.current = anchor;
    ui.tooltip.set({ subject: item, anchor });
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
