import type { Position } from "../../catalog/definitions.ts";
import type { Item } from "../../engine/records.ts";

/** An item that lies at a position. It keeps its id when it is picked up and dropped. */
export interface WorldItem extends Omit<Item, "place"> {
  readonly position: Position;
  /** The session id of the player who is hauling it. */
  readonly hauledBy?: string;
}

export interface Chest {
  readonly id: string;
  readonly template: string;
  readonly position: Position;
}

/** A frozen copy without a `z` of 0, so that server and client report a position alike. */
export function toPosition({ x, y, z }: Position): Position {
  return Object.freeze(z ? { x: x || 0, y: y || 0, z } : { x: x || 0, y: y || 0 });
}
