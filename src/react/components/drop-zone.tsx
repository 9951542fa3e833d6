import type { ReactNode } from "react";
import type { Zone } from "../../ui/surface.ts";
import { useSurface, useVerdict } from "../drag/use-surface.ts";
import { useStore } from "../hooks/store.ts";
import { useUi } from "../ui/context.ts";

export interface DropZoneProps extends Zone {
  readonly className?: string;
  readonly children?: ReactNode;
}

/** Somewhere to drop an item that is not a container, such as the ground or a trade. */
export function DropZone({ onDrop, label, check, className = "", children }: DropZoneProps): ReactNode {
  const { drag } = useUi();
  const ref = useSurface<HTMLElement>({ label, onDrop, check });
  return (
    <section
      ref={ref}
      className={`inventory-zone ${className}`}
      aria-label={label}
      data-drop={useVerdict(ref)}
      data-dragging={useStore(drag.state, (state) => (state && !("quickSlot" in state.source)) || undefined)}
    >
      {children ?? label}
    </section>
  );
}
