import type { ReactNode } from "react";
import { useCountdowns } from "../hooks/use-countdowns.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useWords } from "../ui/context.ts";

/** When a station at work will be ready. */
export function Work({ parent }: { readonly parent: string }): ReactNode {
  const words = useWords();
  const station = useInventorySelector((inventory) => inventory.item(parent) ?? inventory.inventoryOf(parent));
  const work = useCountdowns(station).find(({ type }) => type === "ready");
  if (!work) return null;
  const left = words.duration(work.leftMs);
  return <p className="inventory-work" role="timer">{`${words.ready} ${work.paused ? words.paused(left) : left}`}</p>;
}
