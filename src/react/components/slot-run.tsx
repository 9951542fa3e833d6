import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { useKeptItems } from "./container-frame.tsx";
import { Slot, type SlotProps } from "./slot.tsx";
import { useInView } from "./use-in-view.tsx";

/** A longer list draws only the rows that are on screen. */
const MAX_DRAWN_WHOLE = 200;
/** Enough to fill a row, since a list is as wide as what it draws. */
const MIN_DRAWN = 64;

interface SlotRunProps {
  readonly slots: readonly SlotProps[];
  /** The attributes of the element. */
  readonly frame: object;
}

/** Slots that wrap into rows. */
export function SlotRun({ slots, frame }: SlotRunProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const isLong = slots.length > MAX_DRAWN_WHOLE;
  const [perRow, setPerRow] = useState(1);
  const rowCount = isLong ? Math.ceil(slots.length / perRow) : 0;
  const [{ rows }, sensors] = useInView(ref, 1, rowCount);
  const kept = useKeptItems(isLong);

  useLayoutEffect(() => {
    const element = ref.current;
    if (!isLong || !element) return;
    const measure = (): void => {
      const gap = Number.parseFloat(getComputedStyle(element).columnGap) || 0;
      const slot = element.querySelector(".inventory-slot");
      const width = slot && Number.parseFloat(getComputedStyle(slot).width);
      if (width)
        setPerRow(Math.max(1, Math.floor((Number.parseFloat(getComputedStyle(element).width) + gap) / (width + gap))));
    };
    // A frame later, because the new rows resize what is being observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [isLong]);

  const keptRows = kept.map((id) => Math.floor(slots.findIndex(({ item }) => item?.id === id) / perRow));
  const least = Math.ceil(MIN_DRAWN / perRow);
  const [from, to] = [Math.min(rows[0], rowCount - least), Math.max(rows[1], rows[0] + least)];
  // With the rows around a kept item, for the arrow keys.
  const isDrawn = (row: number): boolean =>
    !isLong || (row >= from && row < to) || keptRows.some((each) => each >= 0 && Math.abs(each - row) <= 1);

  const children: ReactNode[] = [];
  let skipped = 0;
  const gap = (key: string): void => {
    if (skipped > 0)
      children.push(<div key={key} className="inventory-skipped" style={{ "--rows": skipped } as object} />);
    skipped = 0;
  };
  for (let row = 0; row * perRow < slots.length; row++) {
    if (!isDrawn(row)) skipped++;
    else {
      gap(`before ${row}`);
      for (const slot of slots.slice(row * perRow, (row + 1) * perRow))
        children.push(<Slot key={slot.slot} {...slot} />);
    }
  }
  gap("after");
  return (
    <div ref={ref} {...frame}>
      {children}
      {sensors}
    </div>
  );
}
