import { CraftingPanel, type CraftingPanelProps } from "colyseus-inventory/react";
import type { ReactNode } from "react";
import { useGame } from "../play/game.ts";
import { toast } from "../play/toasts.ts";
import { itemName } from "../play/words.ts";

/** What a station offers, or without one what can be made anywhere. */
export function Recipes({ station }: Pick<CraftingPanelProps, "station">): ReactNode {
  const { catalog } = useGame().inventory;
  return (
    <CraftingPanel
      station={station}
      onCrafted={({ outputs }, times) => {
        const made = outputs.map(({ kind, quantity }) => itemName(catalog, { kind, quantity: quantity * times }));
        toast(`Got: ${made.join(", ")}`);
      }}
    />
  );
}
