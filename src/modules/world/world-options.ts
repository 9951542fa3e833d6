import type { Client } from "@colyseus/core";
import { z } from "zod";
import type { LootContext, Position } from "../../catalog/definitions.ts";
import type { Seed } from "../../catalog/random.ts";
import type { LootStamp } from "../../loot/roll.ts";
import type { JoinOptions } from "../../server/join-options.ts";
import { is, isFunction, positive } from "../../server/option-formats.ts";
import type { WorldChest } from "./records.ts";

/** A value, or a function that makes it from the options that created the room. */
export type PerRoom<T> = T | ((options: JoinOptions) => T);

export interface WorldOptions {
  /** The name under which the world is saved, or `false` for one that ends with its room. */
  readonly save: PerRoom<string | false>;
  /** Where a player is. Called for each player on every patch. Undefined is nowhere: they see and reach nothing. */
  readonly position: (client: Client) => Position | undefined;
  /** How far a player reaches, in the units of positions. */
  readonly reach: number;
  /** How far a player sees world items, chests, actors and others' gear. At least `reach`; may be `Infinity`. */
  readonly sight: number;
  /** The world runs the spawners that have this `map`. Default: those that have none. */
  readonly map?: PerRoom<string | undefined>;
  /** The same seed gives the same loot. Keep it from players. Default: a new random one for each room. */
  readonly seed?: PerRoom<Seed | undefined>;
  /** Where something that is spawned, dropped or let fall at a position comes to rest. Default: right there. */
  readonly ground?: (position: Position) => Position | undefined;
  /**
   * Whether a player may use a chest: true, or else false or a message. Asked on every request that touches the
   * chest, and on every patch while they have it open. Default: everyone may.
   */
  readonly canOpen?: (client: Client, chest: WorldChest) => boolean | string;
  /** The luck and conditions for a chest's or a spawner's roll. `client` is who opens it, if anyone. Default: none. */
  readonly lootContext?: (roll: { readonly id: string; readonly client: Client | undefined }) => LootContext;
  /** State for all that such a roll makes, such as `{ foundInRaid: true }`. Default: none. */
  readonly lootStamp?: (roll: { readonly id: string; readonly client: Client | undefined }) => LootStamp | undefined;
  /** World items past which a drop is refused and spawners wait. Players get half at most. Default: 50,000. */
  readonly maxItems?: number;
  /** How many items one owner may have on the ground, with bags' contents. Default: a tenth of `maxItems`, up to 1,000. */
  readonly maxItemsPerOwner?: number;
  /** Actors past which `addActor` is refused. Default: 10,000. */
  readonly maxActors?: number;
  /** How long what a player drops lasts. Default: for ever. */
  readonly despawnMs?: number;
}

export const worldFormat = z
  .strictObject({
    save: is(
      (value) => value === false || typeof value === "string" || isFunction(value),
      "must be a name, or false for a world that ends with its room.",
    ),
    position: is(isFunction, "must be a function that returns a client's { x, y }."),
    reach: positive,
    sight: positive,
    map: z.unknown().optional(),
    seed: z.unknown().optional(),
    ground: is(isFunction, "must be a function of a position.").optional(),
    canOpen: is(isFunction, "must be a function of the client and the chest.").optional(),
    lootContext: is(isFunction, "must be a function.").optional(),
    lootStamp: is(isFunction, "must be a function.").optional(),
    maxItems: positive.optional(),
    maxItemsPerOwner: positive.optional(),
    maxActors: positive.optional(),
    despawnMs: positive.optional(),
  })
  .refine(({ reach, sight }) => Number(reach) <= Number(sight), 'has "reach" above "sight". Raise "sight".');
