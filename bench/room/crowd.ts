import { fork } from "node:child_process";
import { once } from "node:events";
import type { Room } from "colyseus";
import type { Answer, Order, Pace } from "./load.ts";

/** One room's players, who live in another process. */
export interface Crowd {
  join(players: number): Promise<unknown>;
  /** Joins players who receive patches and do not decode them, which leaves the processor to the server. */
  watch(players: number): Promise<unknown>;
  play(pace: Pace, ms: number): Promise<Answer>;
  /** Closes the room too. */
  leave(): Promise<void>;
}

export function crowdFor(url: string, room: Room): Crowd {
  const child = fork(new URL("players-process.ts", import.meta.url));
  const fail = (): never => {
    throw new Error("The players' process ended.");
  };
  child.once("exit", fail);
  const order = async (message: Order): Promise<Answer> => {
    child.send(message);
    return (await once(child, "message"))[0];
  };
  return {
    join: (players) => order({ type: "join", url, roomId: room.roomId, players }),
    watch: (players) => order({ type: "watch", url, roomId: room.roomId, players }),
    play: (pace, ms) => order({ type: "play", pace, ms }),
    async leave() {
      await room.disconnect();
      child.off("exit", fail).disconnect();
    },
  };
}

/** The microseconds of CPU that this process, with its threads, uses while something runs. */
export async function cpuOf<T>(work: () => Promise<T>): Promise<{ cpu: number; result: T }> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { cpu: user + system, result };
}
