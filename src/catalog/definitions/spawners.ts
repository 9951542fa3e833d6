import type { TemplateId } from "../names.ts";
import type { LootEntry } from "./loot.ts";

/** In the game's own units. A missing `z` is 0. */
export interface Position {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** A box, an ellipse or ellipsoid with a radius for each axis, or a polygon in x and y. */
export type SpawnArea =
  | { readonly from: Position; readonly to: Position }
  | { readonly center: Position; readonly radius: Position }
  | { readonly points: readonly Position[] };

/** How a chest behaves. */
export interface ChestRules {
  /** Players cannot put anything in. */
  readonly takeOnly?: boolean;
  /** Its loot is rolled when it is first opened, with that player's context. */
  readonly rollOnOpen?: boolean;
  /** Each player has contents of their own, rolled when they first open it. */
  readonly personal?: boolean;
  /** This long after something is taken, its loot is rolled again into the space that is free. */
  readonly restockMs?: number;
}

export interface Spawner extends ChestRules {
  readonly id: string;
  readonly map?: string;
  /** It has one of these two. */
  readonly position?: Position;
  readonly area?: SpawnArea;
  /** The template of a chest that takes the items. Without one they lie on the ground. */
  readonly chest?: TemplateId;
  /** A fixed kind, a weighted list and a loot table all come down to one draw from these. */
  readonly entries: readonly LootEntry[];
  /** The chance that one try spawns anything, from 0 to 1. Default: 1. */
  readonly chance?: number;
  /** How many spawns it keeps in the world at most. Default: 1. */
  readonly maxAlive?: number;
  /** The delay before the next try, after a spawn is gone or a try has failed. Without it there is none. */
  readonly respawnMs?: number;
  /** How long a spawn lasts before it is destroyed. */
  readonly despawnMs?: number;
}
