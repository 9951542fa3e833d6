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

/** Finds what is near a point by looking in the cubes around it, so the cost does not depend on the rest of the map. */
export class SpatialIndex<T extends { readonly position: Position }> {
  readonly #side: number;
  /** By z and then by "x,y", so that a flat map skips the layers above and below it at once. */
  readonly #layers = new Map<number, Map<string, Set<T>>>();

  /** `range` is the farthest that will be asked about. It may be `Infinity`. */
  constructor(range: number) {
    this.#side = range;
  }

  add(thing: T): void {
    const { x, y, z } = this.#cubeOf(thing.position);
    const layer = this.#layers.get(z) ?? new Map<string, Set<T>>();
    layer.set(`${x},${y}`, (layer.get(`${x},${y}`) ?? new Set<T>()).add(thing));
    this.#layers.set(z, layer);
  }

  delete(thing: T): void {
    const { x, y, z } = this.#cubeOf(thing.position);
    const layer = this.#layers.get(z);
    const cube = layer?.get(`${x},${y}`);
    if (cube?.delete(thing) && cube.size === 0) layer?.delete(`${x},${y}`);
    if (layer?.size === 0) this.#layers.delete(z);
  }

  /** Visits everything within range, and some things beyond it. */
  near(position: Position, visit: (thing: T) => void): void {
    const { x, y, z } = this.#cubeOf(position);
    for (const dz of NEIGHBOURS) {
      const layer = this.#layers.get(z + dz);
      if (!layer) continue;
      for (const dy of NEIGHBOURS) for (const dx of NEIGHBOURS) layer.get(`${x + dx},${y + dy}`)?.forEach(visit);
    }
  }

  hasNear(position: Position): boolean {
    let found = false;
    this.near(position, () => {
      found = true;
    });
    return found;
  }

  #cubeOf({ x, y, z = 0 }: Position): Required<Position> {
    return { x: Math.floor(x / this.#side), y: Math.floor(y / this.#side), z: Math.floor(z / this.#side) };
  }
}
