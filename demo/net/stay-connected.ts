import { Client, type Room } from "@colyseus/sdk";
import { CLOSED_BY_NEWER_LOGIN, connectInventory } from "colyseus-inventory/client";
import type { LootState } from "colyseus-inventory/rooms";
import type { Game } from "../play/game.ts";
import { Movement } from "../play/movement.ts";
import { Walkers } from "../play/walkers.ts";

export interface Connection {
  readonly status: "joining" | "playing" | "lost" | "replaced";
  /** The latest, which stays on show while the connection is lost. */
  readonly game?: Game;
  /** Why the last try to join failed. */
  readonly reason?: string;
}

const RETRY_MS = 1000;

/** Joins, and joins again whenever the room is lost, until the same player logs in elsewhere. */
export async function stayConnected(secret: string, report: (connection: Connection) => void): Promise<void> {
  const client = new Client(location.origin);
  let game: Game | undefined;
  report({ status: "joining" });
  for (;;) {
    try {
      const room: Room = await client.joinOrCreate("island", { secret });
      const left = new Promise<number>((resolve) => room.onLeave(resolve));
      // The SDK reconnects after a short drop. A restarted server has lost the room, so that needs a new join.
      room.reconnection.maxRetries = 3;
      game = await enter(room);
      onStatus(game, (connected) => report({ status: connected ? "playing" : "lost", game }));
      report({ status: "playing", game });
      if ((await left) === CLOSED_BY_NEWER_LOGIN) return report({ status: "replaced", game });
      report({ status: "lost", game });
    } catch (error) {
      report({ status: game ? "lost" : "joining", game, reason: error instanceof Error ? error.message : undefined });
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** A server that has gone silent counts as lost too. */
function onStatus({ inventory }: Game, listener: (connected: boolean) => void): void {
  let connected = true;
  inventory.subscribe(() => {
    if (connected === (inventory.status() === "connected")) return;
    connected = !connected;
    listener(connected);
  });
}

async function enter(room: Room): Promise<Game> {
  const inventory = await connectInventory(room, { predict: true });
  const walkers = new Walkers(room.sessionId);
  const follow = (state: LootState): void => walkers.update(state);
  room.onStateChange(follow);
  follow(room.state);
  return { sessionId: room.sessionId, inventory, walkers, movement: new Movement(room, walkers) };
}
