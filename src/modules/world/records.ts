import type { Position } from "../../catalog/definitions.ts";
import type { JsonObject } from "../../catalog/json.ts";
import type { TemplateId } from "../../catalog/names.ts";
import type { HeldItem } from "../../protocol/records.ts";

/** An item that lies at a position. It keeps its id when it is picked up and dropped. */
export interface WorldItem extends HeldItem {
  readonly position: Position;
  /** The session id of the player who is hauling it. */
  readonly hauledBy?: string;
  /** Until then only some players may touch it. In the server's epoch milliseconds. */
  readonly reservedUntil?: number;
  /** Only on a client: it is reserved, and not for this player. */
  readonly reservedForOthers?: true;
}

/** A bot or an NPC. Its gear is read by its `id`, as a player's is by their session id. */
export interface Actor {
  readonly id: string;
  readonly template: TemplateId;
  /** The `parent` of its items. The server uses it in verbs and reads, such as `add`, `setHand` and `bonuses`. */
  readonly inventory: string;
}

/** An actor as the server sees it. */
export interface WorldActor extends Actor {
  readonly position: Position;
}

export interface Chest {
  readonly id: string;
  readonly template: TemplateId;
  readonly position: Position;
}

/** A chest as the server sees it. */
export interface WorldChest extends Chest {
  /** The id to use as a `parent`. A personal chest has none, and a saved one only while somebody has it open. */
  readonly inventory: string | undefined;
  /** The game's own data. It is not enumerable, so a chest that a verb returns does not take it to the client. */
  readonly state: JsonObject;
}

/** A frozen copy without a `z` of 0, so that server and client report a position alike. */
export function toPosition({ x, y, z }: Position): Position {
  return Object.freeze(z ? { x: x || 0, y: y || 0, z } : { x: x || 0, y: y || 0 });
}
