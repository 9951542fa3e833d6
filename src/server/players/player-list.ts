import type { OwnerId } from "../join-options.ts";
import type { Players } from "./players.ts";

export interface PlayerInfo {
  readonly sessionId: string;
  /** Undefined for a player who is not saved. Clients are never told it. */
  readonly owner: OwnerId | undefined;
  /** The ids of their inventory and their inbox. */
  readonly inventory: string;
  readonly inbox: string;
  /** False while the room waits for them to reconnect. */
  readonly connected: boolean;
}

export function listPlayers(players: Players): PlayerInfo[] {
  return players
    .active()
    .map(({ sessionId, owner, inventory, inbox, connected }) => ({ sessionId, owner, inventory, inbox, connected }));
}
