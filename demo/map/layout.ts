import type { Position } from "colyseus-inventory/client";
import type { CSSProperties } from "react";

/** Pixels to one unit of position. */
export const UNIT = 46;

/** Puts an element's origin on the map, in front of whatever is farther north. */
export function standAt({ x, y }: Position): CSSProperties {
  return {
    transform: `translate(${Math.round(x * UNIT)}px, ${Math.round(y * UNIT)}px)`,
    zIndex: 1000 + Math.round(y * 20),
  };
}

/** From 0 to 1, and always the same for the same number. */
export function noise(seed: number): number {
  const wave = Math.sin(seed * 127.1) * 43758.5453;
  return wave - Math.floor(wave);
}
