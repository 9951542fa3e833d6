import type { ReactNode } from "react";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useUi, useWords } from "../ui/context.ts";

/** Shows while any request is unanswered, such as a craft, which names no item. An action can be cancelled from it. */
export function PendingStatus(): ReactNode {
  const { inventory } = useUi();
  const words = useWords();
  const verbs = useInventorySelector(() => inventory.pending().map(({ verb }) => verb));
  if (verbs.length === 0) return null;
  return (
    <span className="inventory-pending" role="status">
      {words.waiting}
      {verbs.some((verb) => ["use", "examine", "act"].includes(verb)) && (
        <button type="button" className="inventory-button" onClick={() => inventory.cancel()}>
          {words.cancel}
        </button>
      )}
    </span>
  );
}
