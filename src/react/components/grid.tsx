import { memo, type ReactNode, type RefObject } from "react";
import type { GridDefinition } from "../../catalog/definitions.ts";
import { footprint } from "../../catalog/shape.ts";
import { type ContainerPlace, type Item, isAt } from "../../engine/records.ts";
import { previewOf } from "../../ui/drag.ts";
import { dragOver, useSurface, verdictOf } from "../drag/use-surface.ts";
import { useItemsIn } from "../hooks/reads.ts";
import { useStore } from "../hooks/store.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useUi } from "../ui/context.ts";
import { boxStyle, Cells } from "./cells.tsx";
import { type ContainerProps, useContainer, useFrame, useKeptItems } from "./container-frame.tsx";
import { PlacedItem } from "./placed-item.tsx";
import { useInView } from "./use-in-view.tsx";

/** A grid with more cells draws only the items that are on screen. */
const MAX_DRAWN_WHOLE = 200;

export const Grid = memo(function Grid(props: ContainerProps): ReactNode {
  const definition = useContainer(props, "grid");
  return definition && <Board {...props} definition={definition} />;
});

function Board(props: ContainerProps & { readonly definition: GridDefinition }): ReactNode {
  const { parent, container, label, definition } = props;
  const { catalog } = useUi().inventory;
  const area = { parent, container };
  const ref = useSurface<HTMLDivElement>({ ...area, label });
  const isLarge = definition.w * definition.h > MAX_DRAWN_WHOLE;
  const [{ rows, columns }, sensors] = useInView(ref, definition.w, isLarge ? definition.h : 0);
  const kept = useKeptItems(isLarge);
  const isDrawn = (item: Item): boolean => {
    const { x = 0, y = 0, rot } = item.place;
    if (!isLarge || kept.includes(item.id)) return true;
    if (y >= rows[1] || x >= columns[1]) return false;
    const { w, h } = footprint(catalog.sizeOf(item), rot);
    return y + h > rows[0] && x + w > columns[0];
  };
  return (
    <div ref={ref} className="inventory-grid" {...useFrame(props, definition, boxStyle(definition))}>
      <Cells w={definition.w} h={definition.h} shape={definition.mask} lines />
      <PendingMoves {...area} />
      {useItemsIn(area)
        .filter(isDrawn)
        .map((item) => (
          <PlacedItem key={item.id} item={item} />
        ))}
      <Preview grid={ref} />
      {sensors}
    </div>
  );
}

/** The cells that the dragged item would take, or the item that it would act on. */
function Preview({ grid }: { readonly grid: RefObject<HTMLElement | null> }): ReactNode {
  const ui = useUi();
  const state = useStore(ui.drag.state, (each) => dragOver(each, grid.current));
  if (!state) return null;
  const { corner, box } = previewOf(ui, state);
  return (
    <div className="inventory-preview" data-drop={verdictOf(state)} style={boxStyle(box, corner.x, corner.y)}>
      <Cells {...box} />
    </div>
  );
}

/** Outlines where unanswered moves will put their items. */
function PendingMoves({ parent, container }: ContainerPlace): ReactNode {
  const { inventory } = useUi();
  const moves = useInventorySelector(() =>
    inventory
      .pending()
      .filter((request) => request.verb === "move")
      .filter(({ to }) => to.parent === parent && to.container === container && to.x !== undefined)
      .filter(({ item, to }) => {
        const place = inventory.item(item)?.place;
        return place && !isAt(place, to);
      }),
  );
  return [...new Map(moves.map(({ item, to }) => [item, to]))].map(([id, to]) => {
    const item = inventory.item(id);
    const box = item && footprint(inventory.catalog.sizeOf(item), to.rot);
    return (
      box && (
        <div key={id} className="inventory-arrival" style={boxStyle(box, to.x, to.y)}>
          <Cells {...box} />
        </div>
      )
    );
  });
}
