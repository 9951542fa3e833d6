import type { ReactNode } from "react";
import type { Outcome, Refusal } from "../../engine/outcome.ts";
import type { Item } from "../../engine/records.ts";
import { useSurface, useVerdict } from "../drag/use-surface.ts";
import { useStore } from "../hooks/store.ts";
import { useUiContext } from "../ui/context.ts";

export interface DropZoneProps {
  /** If it returns a verb's promise, a refusal is shown like any other. */
  readonly onDrop: (item: Item) => unknown;
  /** Says what a drop does, beside the dragged item and to screen readers. */
  readonly label: string;
  /** Why an item may not be dropped here, if it may not. */
  readonly check?: (item: Item) => Refusal | undefined;
  readonly className?: string;
  readonly children?: ReactNode;
}

function isRefusal(result: unknown): result is Refusal {
  return (result as Outcome<unknown> | undefined)?.ok === false;
}

/** Somewhere to drop an item that is not a container, such as the ground or a trade. */
export function DropZone({ onDrop, label, check, className = "", children }: DropZoneProps): ReactNode {
  const { ui, drag } = useUiContext();
  const run = async (item: Item): Promise<void> => {
    const result = await onDrop(item);
    if (isRefusal(result)) ui.refuse(result, item);
    else ui.play("drop", item);
  };
  const ref = useSurface<HTMLElement>({
    label,
    plan: (item) => ({ refusal: check?.(item), hint: label, run: () => run(item) }),
  });
  return (
    <section
      ref={ref}
      className={`inventory-zone ${className}`}
      aria-label={label}
      data-drop={useVerdict(ref)}
      data-dragging={useStore(drag.state, (state) => state && true)}
    >
      {children ?? label}
    </section>
  );
}
