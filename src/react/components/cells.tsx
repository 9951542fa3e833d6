import { type CSSProperties, memo, type ReactNode } from "react";
import type { Size } from "../../catalog/definitions.ts";
import { covers } from "../../catalog/shape.ts";

/** Puts an element on a box of cells. */
export function boxStyle({ w, h }: Size, x = 0, y = 0): CSSProperties {
  return { "--x": x, "--y": y, "--w": w, "--h": h } as CSSProperties;
}

/** Draws each unbroken run along each line, so that a path's length follows its outline and not its area. */
function runs(
  lines: number,
  length: number,
  has: (line: number, at: number) => boolean,
  draw: (line: number, from: number, to: number) => string,
): string {
  let path = "";
  for (let line = 0; line < lines; line++) {
    for (let at = 0; at < length; at++) {
      const from = at;
      while (at < length && has(line, at)) at++;
      if (at > from) path += draw(line, from, at);
    }
  }
  return path;
}

/** The cells of a rectangle, a shape or a masked grid: their area, the lines between them, and their outline. */
export const Cells = memo(function Cells(size: Size & { readonly lines?: boolean }): ReactNode {
  const { w, h, lines } = size;
  const has = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < w && y < h && covers(size, x, y);
  const edges = (between: (a: boolean, b: boolean) => boolean): string =>
    runs(
      h + 1,
      w,
      (y, x) => between(has(x, y - 1), has(x, y)),
      (y, from, to) => `M${from} ${y}H${to}`,
    ) +
    runs(
      w + 1,
      h,
      (x, y) => between(has(x - 1, y), has(x, y)),
      (x, from, to) => `M${x} ${from}V${to}`,
    );
  const area = runs(
    h,
    w,
    (y, x) => has(x, y),
    (y, from, to) => `M${from} ${y}H${to}v1H${from}z`,
  );
  return (
    <svg className="inventory-cells" viewBox={`0 0 ${w} ${h}`} preserveAspectRatio="none" aria-hidden="true">
      <path className="inventory-cells-area" d={area} />
      {lines && <path className="inventory-cells-lines" d={edges((a, b) => a && b)} />}
      <path className="inventory-cells-outline" d={edges((a, b) => a !== b)} />
    </svg>
  );
});
