// What the inspector asks a room, and what it is told. All of it is JSON, as the room may be in another process.

import type { Position } from "../../catalog/definitions.ts";
import type { Kind } from "../../catalog/names.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { Item, PartialPlace } from "../../engine/records.ts";
import type { UnavailableItem } from "../../protocol/records.ts";
import type { PlayerInfo } from "../players/player-list.ts";
import type { RecentRefusal } from "../stats/recent-refusals.ts";
import type { InventoryStats } from "../stats/tally.ts";
import type { InventoryView, Load } from "./inventory-view.ts";

/** The room's method for `matchMaker.remoteRoomCall`. With no arguments it gives the room's counters. */
export const INSPECT = "inventory:inspect";

/** In the order in which they are listed. */
export const INVENTORY_TYPES = ["player", "shared", "inbox", "chest", "other", "ground", "marker"] as const;

export type InventoryType = (typeof INVENTORY_TYPES)[number];

/** Part of a list. Pages count from 1. */
export interface Page<Row> {
  readonly rows: readonly Row[];
  readonly page: number;
  readonly pages: number;
  readonly total: number;
}

export interface InventoryRow {
  readonly id: string;
  readonly type: InventoryType;
  /** Whose it is, or what: an owner, a chest's id, or the first item of a pile. */
  readonly name: string;
  readonly template: string;
  readonly position?: Position;
  readonly items: number;
  readonly weight: number;
}

export interface RoomQuery {
  readonly search: string;
  readonly type?: InventoryType;
  readonly page: number;
}

export interface RoomReport {
  readonly stats: InventoryStats;
  readonly refusals: readonly RecentRefusal[];
  /** The first page of those that match the search. */
  readonly players: Page<PlayerInfo>;
  /** How many of each type match the search. */
  readonly types: Readonly<Record<InventoryType, number>>;
  readonly inventories: Page<InventoryRow>;
}

/** If `item` is in the inventory, its page is given instead. */
export interface ContentsQuery {
  readonly page: number;
  readonly item?: string;
}

/** One page of an inventory. */
export interface Contents {
  /** What its player owns and the catalog could not load. */
  readonly unavailable: readonly UnavailableItem[];
  /** Their ids. */
  readonly items: Page<string>;
  /** Only this page's items, and the bags around them. */
  readonly inventory: InventoryView;
  /** Of each bag in that view, by id, with its contents on every page. */
  readonly loads: Readonly<Record<string, Load>>;
  /** Some of the catalog, to suggest from. */
  readonly kinds: readonly { readonly kind: string; readonly name: string }[];
}

export interface InventoryReport extends Contents {
  readonly about: InventoryRow;
  readonly saved: boolean;
}

export type Edit = { readonly inventory: string; readonly quantity: number; readonly reason: string } & (
  | { readonly verb: "give"; readonly kind: Kind; readonly to: PartialPlace; readonly state?: Item["state"] }
  | { readonly verb: "remove"; readonly item: string; readonly inside: number }
);

export interface EditResult {
  readonly at: number;
  /** What was done, in words. It is missing until the store has answered. */
  readonly outcome?: Outcome<string, string>;
}

export interface Calls {
  room(query: RoomQuery): Promise<RoomReport>;
  inventory(id: string, query: ContentsQuery): InventoryReport | undefined;
  /** Resolves when it is saved or refused. An id that has been used does nothing more. */
  edit(id: string, edit: Edit): Promise<void>;
  editResult(id: string): EditResult | undefined;
}
