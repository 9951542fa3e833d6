import { type CSSProperties, memo, type ReactNode, useLayoutEffect, useRef } from "react";
import type { DragState } from "../../ui/drag.ts";
import { clamp, type Point, rectOfCells } from "../../ui/geometry.ts";
import type { Surface } from "../../ui/surface.ts";
import { boxStyle } from "../components/cells.tsx";
import { ItemBody } from "../components/item-face.tsx";
import { rarityStyle } from "../components/item-facts.ts";
import { verdictOf } from "../drag/use-surface.ts";
import { useStore } from "../hooks/store.ts";
import { useSetting, useUi } from "../ui/context.ts";
import { elementOf } from "../ui/page-surfaces.ts";
import type { PageUi } from "../ui/page-ui.ts";
import { Floating } from "./floating.tsx";

const GAP = 8;
const Body = memo(ItemBody);

/** Above the item, where a finger does not hide it, unless that is off the screen. */
function placeHint(hint: HTMLElement, item: Point, w: number, h: number): void {
  const [width, above] = [hint.offsetWidth, hint.offsetHeight + GAP];
  const x = clamp(item.x + (w - width) / 2, 0, document.documentElement.clientWidth - width);
  hint.style.translate = `${x - item.x}px ${item.y >= above ? -above : h + GAP}px`;
}

/** A CSS length. Off a canvas's grids it is the theme's. */
function cellSizeOn(ui: PageUi, surface: Surface): string | undefined {
  const element = elementOf(surface);
  if (element) return getComputedStyle(element).getPropertyValue("--inventory-cell");
  const [grid, rect] = [ui.surfaces.gridOf(surface), surface.rect()];
  return grid && rect && `${rect.width / grid.w}px`;
}

/** The dragged item, at the pointer or where the keyboard has it, with what a drop would do or why it cannot. */
function Ghost({ state }: { readonly state: DragState }): ReactNode {
  const ui = useUi();
  const { drag } = ui;
  const { item, box, rot, grip, aim, plan } = state;
  const ref = useRef<HTMLDivElement>(null);
  const hint = useSetting(() => (plan?.refusal ? ui.textOf(plan.refusal) : plan?.hint));

  // It follows the pointer without rendering.
  useLayoutEffect(() => {
    const follow = (): void => {
      const [element, pointer] = [ref.current, drag.pointer.value];
      if (!element) return;
      const { offsetWidth: w, offsetHeight: h } = element;
      let at = pointer && { x: pointer.x - grip.x * w, y: pointer.y - grip.y * h };
      const whole = aim?.surface.rect();
      if (!at && aim && whole) {
        const grid = ui.surfaces.gridOf(aim.surface);
        at = grid
          ? rectOfCells(whole, grid, aim.corner, box)
          : { x: whole.x + (whole.width - w) / 2, y: whole.y + (whole.height - h) / 2 };
      }
      if (!at) return;
      const label = element.querySelector<HTMLElement>(".inventory-hint");
      if (label) placeHint(label, at, w, h);
      element.style.translate = `${at.x}px ${at.y}px`;
    };
    follow();
    return drag.pointer.subscribe(follow);
  });

  const [element, x, y] = [elementOf(aim?.surface), aim?.corner.x, aim?.corner.y];
  useLayoutEffect(() => {
    if (drag.pointer.value) return;
    (element?.querySelector(".inventory-preview") ?? element)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [drag, element, x, y]);

  const cell = cellSizeOn(ui, aim?.surface ?? state.source);
  const style = { ...boxStyle(box), ...rarityStyle(ui.inventory.catalog, item), "--inventory-cell": cell };
  return (
    <div ref={ref} className="inventory-ghost" data-drop={verdictOf(state)} style={style as CSSProperties}>
      <Body item={item} box={box} rot={rot} />
      {hint && <span className="inventory-hint">{hint}</span>}
    </div>
  );
}

export function GhostLayer(): ReactNode {
  const state = useStore(useUi().drag.state, (value) => value);
  return (
    state && (
      <Floating className="inventory-ghost-layer" aria-hidden="true">
        <Ghost state={state} />
      </Floating>
    )
  );
}
