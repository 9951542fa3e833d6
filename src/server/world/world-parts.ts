import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { Chests } from "./chests.ts";
import type { Corpses } from "./corpses.ts";
import type { Despawns } from "./despawns.ts";
import type { Dice } from "./drops.ts";
import type { Facts } from "./facts.ts";
import type { GameHooks } from "./game-hooks.ts";
import type { Piles } from "./piles.ts";
import type { Shares } from "./shares.ts";
import type { Sites } from "./sites.ts";
import type { Spawners } from "./spawners.ts";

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
