import type { Position } from "../../../catalog/definitions.ts";

export function distance(a: Position, b: Position): number {
  // Math.hypot takes several times as long, and this is the innermost step of sight.
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + ((a.z ?? 0) - (b.z ?? 0)) ** 2);
}

export function isPosition(value: unknown): value is Position {
  const { x, y, z = 0 } = Object(value);
  return Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z);
}

const NEIGHBOURS = [-1, 0, 1];

/** Cubes that lie 32,768 apart share a key, which keeps it a small integer. That only adds things to look at. */
function keyOf(x: number, y: number): number {
  return ((x & 0x7fff) << 15) | (y & 0x7fff);
}

class Cube<T> extends Set<T> {
  /** Its things, and their coordinates side by side, which are several times quicker to scan. Made on demand. */
  packed: { readonly things: readonly T[]; readonly xyz: Float64Array } | undefined;

  pack(positionOf: (thing: T) => Position): NonNullable<Cube<T>["packed"]> {
    if (this.packed) return this.packed;
    const [things, xyz] = [[...this], new Float64Array(3 * this.size)];
    for (let index = 0; index < things.length; index++) {
      const { x, y, z = 0 } = positionOf(things[index] as T);
      xyz[3 * index] = x;
      xyz[3 * index + 1] = y;
      xyz[3 * index + 2] = z;
    }
    this.packed = { things, xyz };
    return this.packed;
  }
}

/** Finds what is near a point by looking in the cubes around it, so the cost does not depend on the rest of the map. */
export class SpatialIndex<T> {
  readonly #side: number;
  /** By z and then by `keyOf`, so that a flat map skips the layers above and below it at once. */
  readonly #layers = new Map<number, Map<number, Cube<T>>>();

  /** `range` is the farthest that will be asked about. It may be `Infinity`. */
  constructor(range: number) {
    this.#side = range;
  }

  add(thing: T, { x, y, z = 0 }: Position): void {
    const [level, key] = [this.#cube(z), keyOf(this.#cube(x), this.#cube(y))];
    const layer = this.#layers.get(level) ?? new Map<number, Cube<T>>();
    const cube = layer.get(key) ?? new Cube<T>();
    cube.packed = undefined;
    layer.set(key, cube.add(thing));
    this.#layers.set(level, layer);
  }

  delete(thing: T, { x, y, z = 0 }: Position): void {
    const [level, key] = [this.#cube(z), keyOf(this.#cube(x), this.#cube(y))];
    const layer = this.#layers.get(level);
    const cube = layer?.get(key);
    if (cube) cube.packed = undefined;
    if (cube?.delete(thing) && cube.size === 0) layer?.delete(key);
    if (layer?.size === 0) this.#layers.delete(level);
  }

  /** Undefined is nowhere. */
  move(thing: T, from: Position | undefined, to: Position | undefined): void {
    if (from && to && this.#shareCube(from, to)) {
      const cube = this.#layers.get(this.#cube(to.z ?? 0))?.get(keyOf(this.#cube(to.x), this.#cube(to.y)));
      if (cube) cube.packed = undefined;
      return;
    }
    if (from) this.delete(thing, from);
    if (to) this.add(thing, to);
  }

  /** Groups that have everything within range of either position, and some things beyond it. */
  near(first: Position | undefined, second?: Position): Cube<T>[] {
    if (!first) return second ? this.near(second) : [];
    if (second && !this.#shareCube(first, second)) return [...new Set([...this.near(first), ...this.near(second)])];
    const [x, y, z] = [this.#cube(first.x), this.#cube(first.y), this.#cube(first.z ?? 0)];
    const cubes: Cube<T>[] = [];
    for (const dz of NEIGHBOURS) {
      const layer = this.#layers.get(z + dz);
      if (!layer) continue;
      for (const dy of NEIGHBOURS) {
        for (const dx of NEIGHBOURS) {
          const cube = layer.get(keyOf(x + dx, y + dy));
          if (cube) cubes.push(cube);
        }
      }
    }
    return cubes;
  }

  #shareCube(a: Position, b: Position): boolean {
    return (
      this.#cube(a.x) === this.#cube(b.x) &&
      this.#cube(a.y) === this.#cube(b.y) &&
      this.#cube(a.z ?? 0) === this.#cube(b.z ?? 0)
    );
  }

  #cube(coordinate: number): number {
    return Math.floor(coordinate / this.#side);
  }
}
