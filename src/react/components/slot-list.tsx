import { memo, type ReactNode } from "react";
import type { EquipmentDefinition, SlotListDefinition } from "../../catalog/definitions.ts";
import { useItemsIn } from "../hooks/reads.ts";
import { type ContainerProps, useContainer, useFrame } from "./container-frame.tsx";
import { SlotRun } from "./slot-run.tsx";

/** A list may have billions of slots. Past this many, it shows those in use and a free one. */
const MAX_EMPTY = 200;
const MIN_SHOWN = 4;

function slotsToShow(count: number, used: readonly number[]): number[] {
  const lastNear = used.findLast((slot) => slot < MAX_EMPTY) ?? 0;
  const length = count <= MAX_EMPTY ? count : Math.min(count, Math.max(MIN_SHOWN, lastNear + 2, used.length + 1));
  return [...Array.from({ length }, (_, slot) => slot), ...used.filter((slot) => slot >= length)];
}

function Slots(props: ContainerProps & { readonly definition: SlotListDefinition | EquipmentDefinition }): ReactNode {
  const { definition, ...rest } = props;
  const { slots, type } = definition;
  const items = useItemsIn({ parent: rest.parent, container: rest.container });
  const bySlot = new Map(items.map((item) => [item.place.slot, item]));
  const count = typeof slots === "number" ? slots : Number.POSITIVE_INFINITY;
  const shown = typeof slots === "object" ? slots : slotsToShow(count, [...bySlot.keys()].map(Number));
  return (
    <SlotRun
      frame={{ className: `inventory-${type}`, ...useFrame(rest, definition) }}
      slots={shown.map((slot) => ({
        ...rest,
        slot,
        item: bySlot.get(slot),
        locked: typeof slot === "number" && slot >= count,
      }))}
    />
  );
}

export const SlotList = memo(function SlotList(props: ContainerProps): ReactNode {
  const definition = useContainer(props, "slots");
  return definition && <Slots {...props} definition={definition} />;
});

export const EquipmentPanel = memo(function EquipmentPanel(props: ContainerProps): ReactNode {
  const definition = useContainer(props, "equipment");
  return definition && <Slots {...props} definition={definition} />;
});
