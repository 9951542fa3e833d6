import type { ReactNode } from "react";
import { actionTimer } from "../../ui/progress.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useUi, useWords } from "../ui/context.ts";
import { Progress } from "./progress.tsx";

/**
 * Shows while the server is silent, the client reconnects, or any request is unanswered, such as a craft. An action can be cancelled from it.
 * It always takes the same space, so that nothing around it moves.
 */
export function PendingStatus(): ReactNode {
  const { inventory } = useUi();
  const words = useWords();
  const verbs = useInventorySelector(() => inventory.pending().map(({ verb }) => verb));
  const timer = useInventorySelector(() => actionTimer(inventory));
  const canCancel = verbs.some((verb) => ["use", "examine", "act"].includes(verb));
  const status = useInventorySelector(() => inventory.status());
  const trouble = status === "silent" || status === "reconnecting" ? words[status] : undefined;
  const idle = verbs.length === 0 && trouble === undefined;
  return (
    <span className="inventory-pending" role={idle ? undefined : "status"} data-idle={idle || undefined}>
      {trouble ?? words.waiting}
      <button
        type="button"
        className="inventory-button"
        data-idle={!canCancel || undefined}
        onClick={() => inventory.cancel()}
      >
        {words.cancel}
      </button>
      <Progress timer={timer} />
    </span>
  );
}
