import type { ReactNode } from "react";
import { Containers } from "../components/containers.tsx";
import { WeightBar } from "../components/weight-bar.tsx";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useText, useUi } from "../ui/context.ts";
import { Panel } from "./panel.tsx";

/** The player's containers, and those of the bags that they wear. */
export function OwnPanel({ onClose }: { readonly onClose?: () => void }): ReactNode {
  const ui = useUi();
  const { inventory } = ui;
  const { id } = inventory;
  const bags = useInventorySelector(() =>
    inventory
      .containers(id)
      .flatMap(({ name, type }) => (type === "equipment" ? inventory.itemsIn({ parent: id, container: name }) : []))
      .filter((item) => inventory.containers(item.id).some(({ attachment }) => !attachment)),
  );
  return (
    <Panel title={useText((words) => words.inventory)} onClose={onClose} stays tools={<WeightBar parent={id} />}>
      <Containers parent={id} />
      {bags.map((bag) => (
        <div key={bag.id}>
          <div className="inventory-title">{ui.nameOf(bag)}</div>
          <Containers parent={bag.id} />
        </div>
      ))}
    </Panel>
  );
}
