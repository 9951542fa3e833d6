import { footprint, type GridDefinition } from "colyseus-inventory/engine";
import { covers } from "../../catalog/shape.ts";
import type { ItemView } from "../../server/inspection/inventory-view.ts";
import { counted, dim, type Line, type Span, type Style, styled } from "../output/text.ts";

const COLOURS: readonly Style[] = ["cyan", "yellow", "green", "magenta", "blue", "red"];
/** A longer run of empty rows is folded into one line. */
const MAX_EMPTY_ROWS = 3;

/** A to Z, then AA. */
function lettersOf(index: number): string {
  return (index >= 26 ? lettersOf(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

export const labelOf = (index: number, width: number = 0): Span =>
  styled(COLOURS[index % COLOURS.length] as Style, lettersOf(index).padEnd(width));

/** By row and column, the index of the item on each cell. */
function cellsOf(items: readonly ItemView[]): (number[] | undefined)[] {
  const rows: (number[] | undefined)[] = [];
  items.forEach(({ place: { x = 0, y = 0, rot }, size }, index) => {
    const box = footprint(size, rot);
    for (let line = 0; line < box.h; line++) {
      const row = rows[y + line] ?? [];
      rows[y + line] = row;
      for (let column = 0; column < box.w; column++) if (covers(box, column, line)) row[x + column] = index;
    }
  });
  return rows;
}

export interface Frame {
  /** How many of the items have a letter in the legend. The others show as `#`. */
  readonly labelled: number;
  /** What the drawing may take up, in characters and lines. */
  readonly columns: number;
  readonly lines: number;
}

/** A grid that is larger than its frame is cut off, with a line that says where. */
export function drawGrid({ w, h, mask }: GridDefinition, items: readonly ItemView[], frame: Frame): Line[] {
  const cells = cellsOf(items);
  const [width, margin] = [lettersOf(Math.max(0, frame.labelled - 1)).length + 1, String(h - 1).length];
  const shown = Math.min(w, Math.max(8, Math.floor((frame.columns - margin - 4) / width)));
  const leftmost = items.reduce((min, { place }) => Math.min(min, place.x ?? 0), w);
  const left = Math.min(leftmost, w - shown);

  const cell = (x: number, y: number): Span => {
    const index = cells[y]?.[x];
    if (index === undefined) return dim((mask?.[y]?.[x] === "." ? "░" : "·").padEnd(width));
    return index < frame.labelled ? labelOf(index, width) : "#".padEnd(width);
  };
  const edge = (from: string, to: string): Line =>
    dim(`${" ".repeat(margin)} ${from}${"─".repeat(shown * width + 1)}${to}`);
  const lines: Line[] = [];
  let y = 0;
  while (y < h && lines.length < frame.lines) {
    let empty = 0;
    while (y + empty < h && !cells[y + empty]) empty++;
    if (empty > MAX_EMPTY_ROWS && h > 12) {
      lines.push(dim(`${" ".repeat(margin)} ┊ ${counted(empty, "empty row")}`));
      y += empty;
      continue;
    }
    const row = Array.from({ length: shown }, (_, column) => cell(left + column, y));
    lines.push([
      dim(`${String(y++).padStart(margin)} ${left > 0 ? "┊" : "│"} `),
      ...row,
      dim(left + shown < w ? "┊" : "│"),
    ]);
  }
  const cut = shown < w || y < h;
  const note = dim(`Columns ${left} to ${left + shown - 1}, rows 0 to ${y - 1}. --all draws the rest.`);
  return [edge("┌", "┐"), ...lines, edge("└", "┘"), ...(cut ? [note] : [])];
}
