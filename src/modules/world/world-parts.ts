import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { Chests } from "./chests/chests.ts";
import type { Corpses } from "./chests/corpses.ts";
import type { Despawns } from "./despawns.ts";
import type { GameHooks } from "./game-hooks.ts";
import type { Piles } from "./ground/piles.ts";
import type { Shares } from "./ground/shares.ts";
import type { Sites } from "./space/sites.ts";
import type { Spawners } from "./spawners.ts";
import type { Dice } from "./world-random.ts";
import type { Facts } from "./world-state.ts";

export interface WorldParts {
  readonly engine: SavingEngine;
  readonly facts: Facts;
  readonly hooks: GameHooks;
  readonly dice: Dice;
  readonly sites: Sites;
  readonly piles: Piles;
  readonly shares: Shares;
  readonly chests: Chests;
  readonly despawns: Despawns;
  readonly corpses: Corpses;
  readonly spawners: Spawners;
}
