import type { ReactNode } from "react";
import type { OpenedInventory } from "../../protocol/records.ts";
import { Containers } from "../components/containers.tsx";
import { Work } from "../components/work.tsx";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useUi, useWords } from "../ui/context.ts";
import { CraftingPanel } from "./crafting-panel.tsx";
import { Panel } from "./panel.tsx";

export interface OpenedPanelProps {
  /** An entry of `opened()`. */
  readonly opened: OpenedInventory;
  /** Default: its bag's name, or its template in words. */
  readonly title?: string;
}

/** An open chest or bag, or a shown inventory: what is in it, and its recipes if it is a station. */
export function OpenedPanel({ opened: { id, parent, access }, title }: OpenedPanelProps): ReactNode {
  const ui = useUi();
  const words = useWords();
  const { inventory } = ui;
  const { bag, template, hasContainers } = useInventorySelector(() => ({
    bag: inventory.item(parent),
    template: inventory.inventoryOf(id)?.template ?? "",
    hasContainers: inventory.containers(parent).length > 0,
  }));
  const station = inventory.catalog.recipes.find((each) => each.station === template && !each.durationMs)?.station;
  const takeAll = async (): Promise<void> => {
    const outcome = await ui.report(undefined, inventory.moveAll({ parent }, { parent: inventory.id }));
    const [left] = outcome.ok ? outcome.value : [];
    const why = left && inventory.can((tx) => tx.move(left.id, { parent: inventory.id }));
    if (why && !why.ok) ui.refuse(why, left);
  };
  const tools = hasContainers && (access === "full" || access === "take") && (
    <button type="button" className="inventory-button" onClick={takeAll}>
      {words.takeAll}
    </button>
  );
  return (
    <Panel
      title={title ?? (bag ? ui.nameOf(bag) : ui.titleOf("template", template))}
      onClose={() => ui.report(undefined, inventory.close(id))}
      // The close key shuts chests by itself, and spares what the server has shown, which may not open again.
      stays
      tools={tools}
    >
      {hasContainers && <Containers parent={parent} />}
      <Work parent={parent} />
      {station && <CraftingPanel station={station} />}
    </Panel>
  );
}
