// colyseus-inventory/rooms: rooms that are ready to run, and to copy from. They use only the public API.
export { guestId } from "./guest.ts";
export { createLootRoom, type LootRoom, type LootRoomOptions, LootState, Walker } from "./loot-room.ts";
