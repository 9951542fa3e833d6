import { type HTMLAttributes, type ReactNode, useLayoutEffect, useRef } from "react";
import { clamp } from "../../ui/geometry.ts";
import type { Anchor } from "../../ui/surface.ts";

const GAP = 8;

/** Puts an element beside another, on the side that has room, and inside the window. */
function placeBeside(element: HTMLElement, anchor: Anchor): void {
  const rect = anchor.rect();
  if (!rect) return;
  const { x: left, y: top } = rect;
  const [right, bottom] = [left + rect.width, top + rect.height];
  const { clientWidth, clientHeight } = document.documentElement;
  const [mostX, mostY] = [clientWidth - element.offsetWidth - GAP, clientHeight - element.offsetHeight - GAP];
  const x = [right + GAP, left - GAP - element.offsetWidth].find((each) => each >= GAP && each <= mostX);
  const y = x !== undefined ? top : bottom + GAP <= mostY ? bottom + GAP : top - GAP - element.offsetHeight;
  element.style.left = `${clamp(x ?? left, GAP, mostX)}px`;
  element.style.top = `${clamp(y, GAP, mostY)}px`;
}

interface FloatingProps extends HTMLAttributes<HTMLDivElement> {
  readonly anchor?: Anchor;
}

/** Draws in the browser's top layer, which no `overflow`, `transform` or `z-index` of the game's can affect. */
export function Floating({ anchor, className = "", ...rest }: FloatingProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    element.togglePopover(true);
    if (!anchor) return;
    const place = (): void => placeBeside(element, anchor);
    const observer = new ResizeObserver(place);
    place();
    observer.observe(element);
    window.addEventListener("scroll", place, true);
    window.addEventListener("resize", place);
    return () => {
      observer.disconnect();
      window.removeEventListener("scroll", place, true);
      window.removeEventListener("resize", place);
    };
  }, [anchor]);
  return <div ref={ref} popover="manual" className={`inventory-floating ${className}`} {...rest} />;
}
