import type { GridDefinition, Size } from "../../catalog/definitions.ts";
import { LIMITS } from "../../catalog/limits.ts";
import type { ItemNode, Traits } from "../nodes.ts";
import { type Refusal, refusal } from "../outcome.ts";
import type { GridSpot, Rotation, Target } from "../records.ts";
import { Container, type FitOptions } from "./container.ts";

/** The cells that something of a size covers at a rotation. */
export function footprint(size: Size, rot: Rotation = 0): Size {
  return rot % 180 === 0 ? size : { w: size.h, h: size.w };
}

interface Row {
  readonly cells: (ItemNode | undefined)[];
  taken: number;
}

export class Grid extends Container<GridDefinition> {
  /** A row is made when first used, so a large empty grid costs nothing. */
  readonly #rows: (Row | undefined)[] = [];

  understands(target: Target): boolean {
    return target.x !== undefined;
  }

  at({ x = -1, y = -1 }: Target): ItemNode | undefined {
    return Number.isInteger(x) && Number.isInteger(y) ? this.#rows[y]?.cells[x] : undefined;
  }

  rank({ x, y }: GridSpot): number {
    return y * this.definition.w + x;
  }

  check(traits: Traits, { x, y, rot }: GridSpot, ignored?: ItemNode): Refusal | undefined {
    const size = footprint(traits.size, rot);
    const { name, w, h } = this.definition;
    if (x < 0 || y < 0 || x + size.w > w || y + size.h > h) {
      return refusal("out_of_bounds", `${size.w}x${size.h} cells at ${x},${y} leave "${name}", which is ${w}x${h}.`);
    }
    return this.#blocker(x, y, size, ignored) && refusal("occupied", `The cells at ${x},${y} of "${name}" are taken.`);
  }

  mark(node: ItemNode, taken: boolean): void {
    const { x, y, rot } = node.record.place as GridSpot;
    const { w, h } = footprint(node.traits.size, rot);
    for (let line = y; line < y + h; line++) {
      this.#rows[line] ??= { cells: new Array(this.definition.w).fill(undefined), taken: 0 };
      const row = this.#rows[line] as Row;
      for (let column = x; column < x + w; column++) row.cells[column] = taken ? node : undefined;
      row.taken += taken ? w : -w;
    }
  }

  firstFit({ size }: Traits, { turning, rot, progress }: FitOptions): GridSpot | undefined {
    if (rot !== undefined || size.w === size.h) return this.#scan(size, rot || 0, progress);
    const turnFirst = (turning === "tall" && size.w > size.h) || (turning === "wide" && size.h > size.w);
    const first = this.#scan(size, turnFirst ? 90 : 0, progress);
    if (first && turning !== "earliest") return first;
    const second = this.#scan(size, turnFirst ? 0 : 90, progress);
    return first && (!second || this.rank(first) <= this.rank(second)) ? first : second;
  }

  /** The first free spot in reading order. It jumps over each item that is in the way, across and down. */
  #scan(unturned: Size, rot: Rotation, progress: FitOptions["progress"]): GridSpot | undefined {
    const size = footprint(unturned, rot);
    const { w, h } = this.definition;
    const key = size.w * (LIMITS.gridSide + 1) + size.h;
    const start = progress?.get(key) ?? 0;
    for (let y = Math.floor(start / w); y + size.h <= h && size.w <= w; ) {
      if (w - (this.#rows[y]?.taken ?? 0) < size.w) {
        y++;
        continue;
      }
      let x = Math.max(0, start - y * w);
      // Nothing is known of what lies left of where a search resumes, so it cannot jump down from there.
      let nextY = x > 0 ? y + 1 : h;
      while (x + size.w <= w) {
        const blocker = this.#blocker(x, y, size);
        if (!blocker) {
          progress?.set(key, y * w + x);
          return { x, y, rot };
        }
        const place = blocker.record.place as GridSpot;
        const covered = footprint(blocker.traits.size, place.rot);
        x = Math.max(x + 1, place.x + covered.w);
        nextY = Math.min(nextY, place.y + covered.h);
      }
      y = Math.max(y + 1, nextY);
    }
    progress?.set(key, h * w);
    return undefined;
  }

  #blocker(x: number, y: number, { w, h }: Size, ignored?: ItemNode): ItemNode | undefined {
    for (let line = y; line < y + h; line++) {
      const row = this.#rows[line];
      if (!row?.taken) continue;
      for (let column = x + w - 1; column >= x; column--) {
        const node = row.cells[column];
        if (node && node !== ignored) return node;
      }
    }
    return undefined;
  }
}
