import type { Host } from "../../server/host/module.ts";
import type { Actors } from "./actors.ts";
import type { Chests } from "./chests/chests.ts";
import type { Corpses } from "./chests/corpses.ts";
import type { GameHooks } from "./game-hooks.ts";
import type { Piles } from "./ground/piles.ts";
import type { Reservations } from "./ground/reservations.ts";
import type { Shares } from "./ground/shares.ts";
import type { Entities } from "./space/entities.ts";
import type { WorldRandom } from "./world-random.ts";
import type { WorldState } from "./world-state.ts";

/** What the rest of the world is built on. */
export interface WorldParts {
  readonly host: Host;
  readonly worldState: WorldState;
  readonly hooks: GameHooks;
  readonly random: WorldRandom;
  readonly entities: Entities;
  readonly piles: Piles;
  readonly shares: Shares;
  readonly chests: Chests;
  readonly corpses: Corpses;
  readonly actors: Actors;
  readonly reservations: Reservations;
}
