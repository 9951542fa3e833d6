import { memo, type ReactNode } from "react";
import { useContainers } from "../hooks/reads.ts";
import { useComponent } from "../ui/replaceable.ts";
import { Titled } from "./container-frame.tsx";
import { Grid } from "./grid.tsx";
import { EquipmentPanel, SlotList } from "./slot-list.tsx";

export interface ContainersProps {
  /** The id of an inventory or a bag. */
  readonly parent: string;
}

/** Every container of an inventory or a bag, each by its type. Where there are several, each has its name. */
export const Containers = memo(function Containers({ parent }: ContainersProps): ReactNode {
  const containers = useContainers(parent);
  const pieces = {
    grid: useComponent("Grid", Grid),
    slots: useComponent("SlotList", SlotList),
    equipment: useComponent("EquipmentPanel", EquipmentPanel),
  };
  return (
    <div className="inventory-containers">
      {containers.map(({ name, type }) => {
        const Piece = pieces[type];
        const piece = <Piece key={name} parent={parent} container={name} />;
        if (containers.length === 1) return piece;
        return (
          <Titled key={name} parent={parent} container={name}>
            {piece}
          </Titled>
        );
      })}
    </div>
  );
});
