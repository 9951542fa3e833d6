import type { GridDefinition, Size } from "../../catalog/definitions.ts";
import { covers, footprint, sizeKey } from "../../catalog/shape.ts";
import type { ItemNode } from "../nodes.ts";
import { type Refusal, refusal } from "../outcome.ts";
import type { GridSpot, PartialPlace, Rotation, Spot } from "../records.ts";
import type { Traits } from "../traits.ts";
import { Container, type FitOptions } from "./container.ts";

/** The rotations at which something of a size lies differently, starting with one. */
export function rotationsFrom(first: Rotation, { w, h, shape }: Size): Rotation[] {
  if (shape) return [0, 90, 180, 270].map((turn) => ((first + turn) % 360) as Rotation);
  return w === h ? [first] : [first, first % 180 === 0 ? 90 : 0];
}

interface Row {
  readonly cells: (ItemNode | undefined)[];
  taken: number;
}

/** A sentinel that occupies each cell that the grid's mask leaves out. */
const MISSING = "missing";

/** Once so many items have come and none has left, a grid remembers where its searches ended. */
const LONG_RUN = 64;

const cellCounts = new WeakMap<readonly string[], readonly number[]>();

/** How many cells each row of a mask has. */
function cellsByRow(mask: readonly string[]): readonly number[] {
  const counts = cellCounts.get(mask) ?? mask.map((row) => row.replaceAll(".", "").length);
  cellCounts.set(mask, counts);
  return counts;
}

export class Grid extends Container<GridDefinition> {
  /** A row is made when first used, so a large empty grid costs nothing. */
  readonly #rows: (Row | undefined)[] = [];
  /** The `progress` of searches that bring none. It is dropped when a cell is freed. */
  #progress: FitOptions["progress"];
  #run = 0;

  understands(target: PartialPlace): boolean {
    return target.x !== undefined;
  }

  at({ x = -1, y = -1 }: Partial<Spot>): ItemNode | undefined {
    return Number.isInteger(x) && Number.isInteger(y) ? this.#rows[y]?.cells[x] : undefined;
  }

  override under({ size }: Traits, { x, y, rot }: GridSpot): ItemNode | undefined {
    return this.at({ x: x + (footprint(size, rot).shape?.[0]?.indexOf("X") ?? 0), y });
  }

  rank({ x, y }: GridSpot): number {
    return y * this.definition.w + x;
  }

  /** Shapes that interlock can have one corner, so the order is that of their first cells. */
  override rankOf({ record, traits }: ItemNode): number {
    const place = record.place as GridSpot;
    const gap = traits.size.shape && footprint(traits.size, place.rot).shape?.[0]?.indexOf("X");
    return this.rank(place) + (gap ?? 0);
  }

  check(traits: Traits, { x, y, rot }: GridSpot, ignored?: ItemNode): Refusal | undefined {
    const size = footprint(traits.size, rot);
    const { name, w, h } = this.definition;
    if (x < 0 || y < 0 || x + size.w > w || y + size.h > h) {
      return refusal("out_of_bounds", `${size.w}x${size.h} cells at ${x},${y} leave "${name}", which is ${w}x${h}.`);
    }
    const blocker = this.#blocker(x, y, size, ignored);
    if (blocker === MISSING) return refusal("out_of_bounds", `"${name}" lacks some of the cells at ${x},${y}.`);
    return (
      blocker && refusal("occupied", `The cells at ${x},${y} of "${name}" are taken.`, { blocker: blocker.record.id })
    );
  }

  mark(node: ItemNode, taken: boolean): void {
    const { x, y, rot } = node.record.place as GridSpot;
    const size = footprint(node.traits.size, rot);
    this.#run = taken ? this.#run + 1 : 0;
    if (!taken) this.#progress = undefined;
    for (let line = 0; line < size.h; line++) {
      this.#rows[y + line] ??= { cells: new Array(this.definition.w).fill(undefined), taken: 0 };
      const row = this.#rows[y + line] as Row;
      for (let column = 0; column < size.w; column++) {
        if (!covers(size, column, line)) continue;
        row.cells[x + column] = taken ? node : undefined;
        row.taken += taken ? 1 : -1;
      }
    }
  }

  firstFit({ size }: Traits, { turning, rot, progress }: FitOptions): GridSpot | undefined {
    if (!progress && this.#run >= LONG_RUN) this.#progress ??= new Map();
    const turnFirst = (turning === "tall" && size.w > size.h) || (turning === "wide" && size.h > size.w);
    let best: GridSpot | undefined;
    for (const each of rot === undefined ? rotationsFrom(turnFirst ? 90 : 0, size) : [(rot || 0) as Rotation]) {
      const spot = this.#scan(footprint(size, each), each, progress ?? this.#progress);
      if (spot && turning !== "earliest") return spot;
      if (spot && (!best || this.rank(spot) < this.rank(best))) best = spot;
    }
    return best;
  }

  /** The first free spot in reading order. Where a rectangle meets a rectangle it jumps past, across and down. */
  #scan(size: Size, rot: Rotation, progress: FitOptions["progress"]): GridSpot | undefined {
    const { w, h, mask } = this.definition;
    const cells = mask && cellsByRow(mask);
    const gap = size.shape?.[0]?.indexOf("X") ?? 0;
    const key = progress ? sizeKey(size) : "";
    const firstRow = size.shape?.[0]?.replaceAll(".", "").length ?? size.w;
    for (let y = progress?.get(key) ?? 0; y + size.h <= h && size.w <= w; ) {
      if ((cells?.[y] ?? w) - (this.#rows[y]?.taken ?? 0) < firstRow) {
        y++;
        continue;
      }
      const row = mask?.[y];
      let nextY = h;
      for (let x = 0; x + size.w <= w; ) {
        if (row?.[x + gap] === ".") {
          const next = row.indexOf("X", x + gap);
          x = next < 0 ? w : next - gap;
          nextY = y + 1;
          continue;
        }
        const blocker = this.#blocker(x, y, size);
        if (!blocker) {
          progress?.set(key, y);
          return { x, y, rot };
        }
        const solid = blocker !== MISSING && !size.shape && !blocker.traits.size.shape && blocker;
        const place = solid ? (solid.record.place as GridSpot) : { x, y, rot };
        const covered = solid ? footprint(solid.traits.size, place.rot) : { w: 1, h: 1 };
        x = Math.max(x + 1, place.x + covered.w);
        nextY = Math.min(nextY, place.y + covered.h);
      }
      y = Math.max(y + 1, nextY);
    }
    progress?.set(key, h);
    return undefined;
  }

  #blocker(x: number, y: number, size: Size, ignored?: ItemNode): ItemNode | typeof MISSING | undefined {
    for (let line = 0; line < size.h; line++) {
      const row = this.#rows[y + line];
      const mask = this.definition.mask?.[y + line];
      if (!row?.taken && !mask) continue;
      for (let column = size.w - 1; column >= 0; column--) {
        const node = mask?.[x + column] === "." ? MISSING : row?.cells[x + column];
        if (node && node !== ignored && covers(size, column, line)) return node;
      }
    }
    return undefined;
  }
}
