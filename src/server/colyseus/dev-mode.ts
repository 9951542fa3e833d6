// devMode restores a room's seats with empty join options and `auth`, from which no owner can be found. So who sat
// where crosses the reload in the room's cache, beside what the game keeps there.
import type { Room } from "@colyseus/core";
import type { OwnerId } from "../join-options.ts";

export interface RestoredSeat {
  readonly owner: OwnerId | undefined;
  readonly template: string;
}

type Seats = readonly (readonly [sessionId: string, seat: RestoredSeat])[];

export function carrySeats(room: Room, seats: { list(): Seats; restore(seats: Seats): void }): void {
  const { onCacheRoom, onRestoreRoom } = room;
  room.onCacheRoom = () => ({ inventorySeats: seats.list(), game: onCacheRoom?.call(room) });
  room.onRestoreRoom = (cached) => {
    // The edit may be the one that added the plugin.
    const { inventorySeats, game } = cached?.inventorySeats ? cached : { inventorySeats: [], game: cached };
    seats.restore(inventorySeats);
    onRestoreRoom?.call(room, game);
  };
}
