import type { ChestRules, Position } from "../../catalog/definitions.ts";
import type { LootTableId, TemplateId } from "../../catalog/names.ts";

export interface ChestData extends ChestRules {
  readonly id: string;
  /** Of a personal chest whose spawner was renamed: the id by which copies of format 1 name it. */
  readonly firstId?: string;
  readonly template: TemplateId;
  /** What fills it: a loot table, or the entries of a spawner. */
  readonly loot?: LootTableId;
  readonly spawner?: string;
  /** The name of its random stream. */
  readonly stream: string;
  /** Its contents are saved by themselves, and loaded while it is open. */
  readonly saved?: boolean;
  /** It goes when it is empty. */
  readonly corpse?: boolean;
}

export interface ActorData {
  readonly id: string;
  /** It is under the lease of a saved world. */
  readonly saved?: boolean;
}

/** What the world keeps in an inventory's state. The field names are stored. Times are wall time, in epoch milliseconds. */
export interface WorldData {
  /** Of a pile, a chest or an actor. */
  readonly position?: Position;
  readonly chest?: ChestData;
  readonly actor?: ActorData;
  /** How often a chest has been filled, or a spawn slot tried. */
  readonly rolls?: number;
  /** Of a marker: the id that has been seeded. Each of a spawner's `maxAlive` spawn slots has one. */
  readonly seeded?: string;
  /** Of a pile or a chest: the spawn slot that it fills. */
  readonly berth?: string;
  /** The key of the player whose share it is in, or whose corpse it is, or `GAME`. Format 1 does not have it. */
  readonly placedBy?: string;
  /** Of a pile that only some players may touch until `reservedUntil`. Clients get the `id`, and never the `holders`. */
  readonly reservation?: { readonly id: string; readonly holders: readonly string[] };
  readonly reservedUntil?: number;
  /** Of a corpse. */
  readonly spilledAt?: number;
  /** Of one player's contents of a personal chest. `site` is the chest's inventory: a later chest can reuse its id. */
  readonly copy?: { readonly chest: string; readonly owner: string; readonly site?: string };
  /** When a chest restocks, or a spawn slot is tried again. */
  readonly refillAt?: number;
  readonly despawnAt?: number;
  readonly despawnMs?: number;
  /** When players can no longer put off its despawning. Set when they first do. */
  readonly overtimeEndsAt?: number;
}

/** The `placedBy` of what the game put on the ground. */
export const GAME = "game";

export function despawning(despawnMs: number | undefined): Pick<WorldData, "despawnAt" | "despawnMs"> {
  return despawnMs === undefined || despawnMs === Infinity ? {} : { despawnMs, despawnAt: Date.now() + despawnMs };
}
