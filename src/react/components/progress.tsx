import { type CSSProperties, type ReactNode, useState } from "react";
import { type Timer, timerOf } from "../../ui/progress.ts";
import type { ShownItem } from "../../ui/ui.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useUi } from "../ui/context.ts";

function Running({ timer: { type, durationMs, endsAt } }: { readonly timer: Timer }): ReactNode {
  const { inventory } = useUi();
  const [passedMs] = useState(() => durationMs - (endsAt - inventory.now()));
  const [over, setOver] = useState(false);
  // The browser animates it, so nothing renders while it runs.
  const style = { "--duration": `${durationMs}ms`, "--passed": `${passedMs}ms` } as CSSProperties;
  if (over && type === "cooldown") return null;
  return <span className="inventory-progress" data-timer={type} style={style} onAnimationEnd={() => setOver(true)} />;
}

/** Fills its parent as an action goes on, and uncovers it as a cooldown runs out. */
export function Progress({ timer }: { readonly timer: Timer | undefined }): ReactNode {
  return timer && <Running key={timer.endsAt} timer={timer} />;
}

export function ItemProgress({ item }: { readonly item: ShownItem }): ReactNode {
  return <Progress timer={useInventorySelector((inventory) => timerOf(inventory, item))} />;
}
