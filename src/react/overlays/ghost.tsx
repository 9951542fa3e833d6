import { type CSSProperties, memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { boxStyle } from "../components/cells.tsx";
import { ItemBody } from "../components/item-face.tsx";
import { rarityStyle } from "../components/item-facts.ts";
import type { DragState } from "../drag/drag.ts";
import { clamp, type Point } from "../drag/surface.ts";
import { verdictOf } from "../drag/use-surface.ts";
import { useStore } from "../hooks/store.ts";
import { useSetting, useUiContext } from "../ui/context.ts";
import { Floating } from "./floating.tsx";

const GAP = 8;
const Body = memo(ItemBody);

/** Above the item, where a finger does not hide it, unless that is off the screen. */
function placeHint(hint: HTMLElement, item: Point, w: number, h: number): void {
  const [width, above] = [hint.offsetWidth, hint.offsetHeight + GAP];
  const x = clamp(item.x + (w - width) / 2, 0, document.documentElement.clientWidth - width);
  hint.style.translate = `${x - item.x}px ${item.y >= above ? -above : h + GAP}px`;
}

/** The dragged item, at the pointer or where the keyboard has it, with what a drop would do or why it cannot. */
function Ghost({ state }: { readonly state: DragState }): ReactNode {
  const { ui, drag } = useUiContext();
  const { item, box, rot, grip, aim, plan } = state;
  const ref = useRef<HTMLDivElement>(null);
  const hint = useSetting(({ textOf }) => (plan?.refusal ? textOf(plan.refusal) : plan?.hint));

  // It follows the pointer without rendering.
  useLayoutEffect(() => {
    const follow = (): void => {
      const [element, pointer] = [ref.current, drag.pointer.value];
      if (!element) return;
      const { offsetWidth: w, offsetHeight: h } = element;
      let at = pointer && { x: pointer.x - grip.x * w, y: pointer.y - grip.y * h };
      if (!at && aim) {
        const { left, top, width, height } = aim.element.getBoundingClientRect();
        const grid = drag.surfaces.get(aim.element)?.().grid;
        at = grid
          ? { x: left + (aim.corner.x * width) / grid.w, y: top + (aim.corner.y * height) / grid.h }
          : { x: left + (width - w) / 2, y: top + (height - h) / 2 };
      }
      if (!at) return;
      const label = element.querySelector<HTMLElement>(".inventory-hint");
      if (label) placeHint(label, at, w, h);
      element.style.translate = `${at.x}px ${at.y}px`;
    };
    follow();
    return drag.pointer.subscribe(follow);
  });

  const [element, x, y] = [aim?.element, aim?.corner.x, aim?.corner.y];
  useLayoutEffect(() => {
    if (drag.pointer.value) return;
    (element?.querySelector(".inventory-preview") ?? element)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [drag, element, x, y]);

  const cell = getComputedStyle(element ?? state.source).getPropertyValue("--inventory-cell");
  const style = { ...boxStyle(box), ...rarityStyle(ui.inventory.catalog, item), "--inventory-cell": cell };
  return (
    <div ref={ref} className="inventory-ghost" data-drop={verdictOf(state)} style={style as CSSProperties}>
      <Body item={item} box={box} rot={rot} />
      {hint && <span className="inventory-hint">{hint}</span>}
    </div>
  );
}

export function GhostLayer(): ReactNode {
  const state = useStore(useUiContext().drag.state, (value) => value);
  return (
    state && (
      <Floating className="inventory-ghost-layer" aria-hidden="true">
        <Ghost state={state} />
      </Floating>
    )
  );
}
