import { type RefObject, useLayoutEffect, useRef } from "react";
import { type DragState, shownAim } from "../../ui/drag.ts";
import type { Surface, Target } from "../../ui/surface.ts";
import { useStore } from "../hooks/store.ts";
import { useUi } from "../ui/context.ts";
import { ElementAnchor, elementOf } from "../ui/page-surfaces.ts";

type ShownVerdict = "ok" | "unsure" | "refused";

export function verdictOf(state: DragState | undefined): ShownVerdict | undefined {
  if (state?.plan?.unsure && !state.plan.refusal) return "unsure";
  return state?.plan && (state.plan.refusal ? "refused" : "ok");
}

/** Makes the element that gets the ref a target. If it is reused for another container, that counts as a new one. */
export function useSurface<Element extends HTMLElement>(target: Target): RefObject<Element | null> {
  const ui = useUi();
  const [ref, surface] = [useRef<Element>(null), useRef<Surface>(undefined)];
  const place = "container" in target && `${target.parent} ${target.container}`;
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    surface.current = Object.assign(new ElementAnchor(element), target);
    const remove = ui.addSurface(surface.current);
    // A finger that has picked an item up must not scroll. Browsers ask only listeners that were there when it landed.
    const holdStill = (event: TouchEvent): void => {
      if (ui.drag.state.value && event.cancelable) event.preventDefault();
    };
    if (place || "quickSlot" in target) element.addEventListener("touchmove", holdStill, { passive: false });
    return () => {
      remove();
      element.removeEventListener("touchmove", holdStill);
    };
  }, [ui, place]);
  useLayoutEffect(() => {
    if (surface.current) Object.assign(surface.current, target);
  });
  return ref;
}

/** The drag, while it is over an element. */
export function dragOver(state: DragState | undefined, element: HTMLElement | null): DragState | undefined {
  return state && elementOf(shownAim(state)?.surface) === element ? state : undefined;
}

/** Whether the item that is held over an element may be dropped there. */
export function useVerdict(ref: RefObject<HTMLElement | null>): ShownVerdict | undefined {
  return useStore(useUi().drag.state, (state) => verdictOf(dragOver(state, ref.current)));
}
