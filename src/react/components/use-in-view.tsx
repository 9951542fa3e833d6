import { type ReactNode, type RefObject, useLayoutEffect, useRef, useState } from "react";
import { clamp } from "../../ui/geometry.ts";

/** Rows and columns are drawn this many at a time. */
const BAND = 2;
/** How many are drawn past each edge of the screen, for a scroll or an arrow key to find. */
const MARGIN = 1;
const MAX_BANDS = 128;

/** From the first row or column to draw, up to the one after the last. */
type Span = readonly [from: number, to: number];

export interface View {
  readonly rows: Span;
  readonly columns: Span;
}

const NOTHING: View = { rows: [0, 0], columns: [0, 0] };

function bandOf(count: number): number {
  return Math.max(BAND, Math.ceil(count / MAX_BANDS));
}

function spanOf(start: number, length: number, count: number, screen: number): Span {
  const band = bandOf(count);
  const toBands = (pixel: number): number => (((pixel - start) / length) * count) / band;
  const [from, to] = [Math.floor(toBands(0)) * band - MARGIN, Math.ceil(toBands(screen)) * band + MARGIN];
  return [clamp(from, 0, count), clamp(to, 0, count)];
}

/**
 * Which of an element's rows and columns are on screen. The element must hold the `sensors`: invisible bands that
 * report coming into view, whatever has scrolled, moved or been shown. With no rows, it does nothing.
 */
export function useInView(
  ref: RefObject<HTMLElement | null>,
  columns: number,
  rows: number,
): [View, sensors: ReactNode] {
  const [view, setView] = useState(NOTHING);
  const sensors = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (rows === 0) return;
    const measure = (): void => {
      const rect = ref.current?.getBoundingClientRect();
      if (!rect?.height) return;
      const fresh = {
        rows: spanOf(rect.y, rect.height, rows, innerHeight),
        columns: spanOf(rect.x, rect.width, columns, innerWidth),
      };
      setView((last) => (JSON.stringify(last) === JSON.stringify(fresh) ? last : fresh));
    };
    const observer = new IntersectionObserver(measure);
    for (const band of sensors.current?.children ?? []) observer.observe(band);
    measure();
    return () => observer.disconnect();
  }, [ref, columns, rows]);

  const bands = (count: number, start: "top" | "left", size: "height" | "width"): ReactNode[] =>
    Array.from({ length: Math.ceil(count / bandOf(count)) }, (_, index) => {
      const from = index * bandOf(count);
      const share = (cells: number): string => `${(100 * cells) / count}%`;
      return <i key={from} style={{ [start]: share(from), [size]: share(Math.min(bandOf(count), count - from)) }} />;
    });
  const element = rows > 0 && (
    <div ref={sensors} className="inventory-sensors">
      {bands(rows, "top", "height")}
      {bands(columns, "left", "width")}
    </div>
  );
  return [view, element];
}
