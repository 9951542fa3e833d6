import type { InventoryClient } from "colyseus-inventory/client";
import { createContext, useContext, useSyncExternalStore } from "react";
import { looksOf } from "../art/looks.ts";
import type { Movement } from "./movement.ts";
import type { Walkers } from "./walkers.ts";

/** The state of one session in the room. */
export interface Game {
  readonly sessionId: string;
  readonly inventory: InventoryClient;
  readonly walkers: Walkers;
  readonly movement: Movement;
}

export const GameContext = createContext<Game | undefined>(undefined);

export function useGame(): Game {
  const game = useContext(GameContext);
  if (!game) throw new Error("useGame needs a GameContext around it.");
  return game;
}

/** `select` must return the same value until what it stands for changes. */
export function useWalkers<T>(select: (walkers: Walkers) => T): T {
  const { walkers } = useGame();
  return useSyncExternalStore(walkers.subscribe, () => select(walkers));
}

export function nameOf(look: number | undefined): string {
  return look === undefined ? "somebody" : looksOf(look).name;
}

export function useNameOf(sessionId: string): string {
  return nameOf(useWalkers((walkers) => walkers.get(sessionId)?.look));
}
