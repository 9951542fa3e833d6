import type { OpenedInventory } from "../protocol/records.ts";

export const PANELS = ["inventory", "opened", "hotbar", "inbox", "trade", "crafting", "shop", "market"] as const;

export type PanelName = (typeof PANELS)[number];

/** What the whole interface shows. */
export interface ScreenOptions {
  /** Default: all. */
  readonly panels?: readonly PanelName[];
  /** What another player is called. Default: `words.somebody`. */
  readonly playerName?: (sessionId: string) => string | undefined;
  /** The title of an open chest or a shown inventory. Default: its bag's name, or its template in words. */
  readonly titleOf?: (opened: OpenedInventory) => string | undefined;
  /** Drops an item on the ground when it is let go between the panels. It needs a room with a world. Default: false. */
  readonly dropOnGround?: boolean;
}
