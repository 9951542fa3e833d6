import { ErrorCode, type IRoomCache, matchMaker } from "@colyseus/core";
import { type Calls, INSPECT } from "../server/inspection/calls.ts";
import type { InventoryStats } from "../server/stats/tally.ts";
import { HttpError } from "./http/http-error.ts";
import { TIMED_OUT, within } from "./within.ts";

export interface LiveRoom {
  readonly listing: IRoomCache;
  readonly stats: InventoryStats | typeof TIMED_OUT;
}

/** The rooms of every process that shares this one's driver and presence. */
export class Rooms {
  readonly #timeoutMs: number;

  constructor(timeoutMs: number) {
    this.#timeoutMs = timeoutMs;
  }

  /** With the plugin or not, by name and then by age. */
  async listings(): Promise<IRoomCache[]> {
    const createdAt = (listing: IRoomCache): number => new Date(listing.createdAt ?? 0).getTime();
    return (await matchMaker.query()).toSorted((a, b) => a.name.localeCompare(b.name) || createdAt(a) - createdAt(b));
  }

  /** Leaves out the rooms that turn out not to have the plugin. */
  async withPlugin(listings: readonly IRoomCache[]): Promise<LiveRoom[]> {
    // With no arguments, Colyseus reads a missing method as a property. With any, it throws and logs.
    const answers = await Promise.all(listings.map(({ roomId }) => this.#call<InventoryStats | null>(roomId)));
    return listings.flatMap((listing, index) => (answers[index] ? { listing, stats: answers[index] } : []));
  }

  /** Throws an `HttpError` unless the room is open, has the plugin, and answers. */
  async find(roomId: string): Promise<IRoomCache> {
    const [room] = await this.withPlugin(await matchMaker.query({ roomId }));
    if (!room) throw new HttpError(404, "This room has closed, or has no InventoryPlugin.");
    if (room.stats === TIMED_OUT) throw timeoutError();
    return room.listing;
  }

  async ask<Name extends keyof Calls>(
    roomId: string,
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    const answer = await this.#call<unknown>(roomId, [name, ...args]);
    if (answer === TIMED_OUT) throw timeoutError();
    // Between processes, undefined turns into null.
    return (answer ?? undefined) as Awaited<ReturnType<Calls[Name]>>;
  }

  /** Resolves when the change is saved or refused, or on a timeout. `editResult` has the outcome. */
  async edit(roomId: string, ...args: Parameters<Calls["edit"]>): Promise<void> {
    await this.#call(roomId, ["edit", ...args]);
  }

  async #call<T>(roomId: string, args?: unknown[]): Promise<T | typeof TIMED_OUT> {
    try {
      // Colyseus's own time limit holds only for a room in another process.
      return await within(
        this.#timeoutMs,
        matchMaker.remoteRoomCall(roomId, INSPECT as never, args, this.#timeoutMs) as Promise<T>,
      );
    } catch (error) {
      if ((error as { code?: unknown } | undefined)?.code === ErrorCode.MATCHMAKE_UNHANDLED) return TIMED_OUT;
      throw error;
    }
  }
}

function timeoutError(): HttpError {
  return new HttpError(504, "The room did not answer. It may have just closed, or its process may be busy or gone.");
}
