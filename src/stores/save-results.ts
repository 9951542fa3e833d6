import type { HoldRow, SaveResult, StoreSave } from "./store.ts";

const rejected = (reason: string): SaveResult => Object.freeze({ status: "rejected", reason });
export const fatal = (reason: string): SaveResult => Object.freeze({ status: "rejected", reason, fatal: true });

export const SAVED: SaveResult = Object.freeze({ status: "saved" });

export const REJECTED = {
  room: fatal("The database lacks this room, or its earlier saves."),
  inserted: rejected("An item that the save makes is already stored."),
  updated: rejected("An item that the save changes is not stored."),
  claim: rejected("A grant that the save claims is not waiting."),
} as const;

/** The answer to a save that could not advance its room's row. `lastSave` is undefined if there is no such row. */
export function answerOutOfTurn(save: StoreSave, lastSave: number | undefined): SaveResult {
  return lastSave !== undefined && lastSave >= save.number ? SAVED : REJECTED.room;
}

/** Whether a key's row, as it was before the save, shows that the room no longer holds it. */
export function isLost({ holder }: StoreSave, epoch: number, row: HoldRow | undefined): boolean {
  return row?.epoch !== epoch || (holder !== undefined && row.holder !== holder);
}
