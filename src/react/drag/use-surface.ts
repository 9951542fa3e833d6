import { type RefObject, useLayoutEffect, useRef } from "react";
import { useStore } from "../hooks/store.ts";
import { useUiContext } from "../ui/context.ts";
import type { DragState } from "./drag.ts";
import type { Surface } from "./surface.ts";

export type Verdict = "ok" | "refused";

export function verdictOf(state: DragState | undefined): Verdict | undefined {
  return state?.plan && (state.plan.refusal ? "refused" : "ok");
}

/** Lets items be dropped on the element that gets the ref. */
export function useSurface<Target extends HTMLElement>(surface: Surface): RefObject<Target | null> {
  const { drag } = useUiContext();
  const [ref, latest] = [useRef<Target>(null), useRef(surface)];
  useLayoutEffect(() => {
    latest.current = surface;
  });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    drag.surfaces.set(element, () => latest.current);
    return () => drag.removeSurface(element);
  }, [drag, ref, latest, surface.id]);
  return ref;
}

/** Whether the item that is held over an element may be dropped there. */
export function useVerdict(ref: RefObject<HTMLElement | null>): Verdict | undefined {
  const { drag } = useUiContext();
  return useStore(drag.state, (state) => (state?.aim?.element === ref.current ? verdictOf(state) : undefined));
}
