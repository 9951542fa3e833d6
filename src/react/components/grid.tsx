import { memo, type ReactNode, type RefObject } from "react";
import type { GridDefinition } from "../../catalog/definitions.ts";
import { footprint } from "../../catalog/shape.ts";
import { type ContainerPlace, isAt } from "../../engine/records.ts";
import { planMove } from "../drag/plan.ts";
import { useSurface, verdictOf } from "../drag/use-surface.ts";
import { useItemsIn } from "../hooks/reads.ts";
import { useStore } from "../hooks/store.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useUi, useUiContext } from "../ui/context.ts";
import { boxStyle, Cells } from "./cells.tsx";
import { type ContainerProps, useContainer, useContainerLabel, useFrame } from "./container-frame.tsx";
import { PlacedItem } from "./placed-item.tsx";

export const Grid = memo(function Grid(props: ContainerProps): ReactNode {
  const definition = useContainer(props, "grid");
  return definition && <Board {...props} definition={definition} />;
});

function Board(props: ContainerProps & { readonly definition: GridDefinition }): ReactNode {
  const { parent, container, definition } = props;
  const ui = useUi();
  const area = { parent, container };
  const ref = useSurface<HTMLDivElement>({
    id: `${parent} ${container}`,
    label: useContainerLabel(props),
    grid: definition,
    plan: (item, { corner, pointed }, rot) =>
      planMove(ui, item, { ...area, ...corner, rot }, ui.inventory.itemAt({ ...area, ...pointed })),
  });
  return (
    <div ref={ref} className="inventory-grid" {...useFrame(props, definition, boxStyle(definition))}>
      <Cells w={definition.w} h={definition.h} shape={definition.mask} lines />
      <PendingMoves {...area} />
      {useItemsIn(area).map((item) => (
        <PlacedItem key={item.id} item={item} />
      ))}
      <Preview grid={ref} />
    </div>
  );
}

/** The cells that the dragged item would take, or the item that it would act on. */
function Preview({ grid }: { readonly grid: RefObject<HTMLElement | null> }): ReactNode {
  const { ui, drag } = useUiContext();
  const state = useStore(drag.state, (each) => (each?.aim?.element === grid.current ? each : undefined));
  if (!state?.aim) return null;
  const other = state.plan?.other;
  const box = other ? footprint(ui.inventory.catalog.sizeOf(other), other.place.rot) : state.box;
  const { x, y } = other?.place ?? state.aim.corner;
  return (
    <div className="inventory-preview" data-drop={verdictOf(state)} style={boxStyle(box, x, y)}>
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
