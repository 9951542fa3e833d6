import { LIMITS } from "../catalog/limits.ts";
import { INVENTORY_TYPES, type InventoryType } from "../server/inspection/calls.ts";

/** Identifies a page. All of it is in the query, so the inspector need not know the path that it is mounted under. */
export interface Address {
  readonly room?: string;
  /** In place of a room: whose saved inventories to show, and which extra one. */
  readonly owner?: string;
  readonly name?: string;
  readonly inventory?: string;
  readonly item?: string;
  readonly search?: string;
  readonly type?: InventoryType;
  readonly page?: number;
  /** Seconds between reloads. */
  readonly refresh?: number;
  /** The id of a change whose result to show. */
  readonly edit?: string;
}

export function readAddress(url: string): Address {
  const query = new URLSearchParams(url.includes("?") ? url.slice(url.indexOf("?")) : "");
  const text = (name: string): string | undefined => query.get(name)?.slice(0, LIMITS.kindLength) || undefined;
  const count = (name: string): number | undefined => Number(text(name)?.match(/^[1-9]\d{0,5}$/)) || undefined;
  return {
    room: text("room"),
    owner: text("owner"),
    name: text("name"),
    inventory: text("inventory"),
    item: text("item"),
    search: text("search")?.trim(),
    type: INVENTORY_TYPES.find((type) => type === text("type")),
    page: count("page"),
    refresh: count("refresh"),
    edit: text("edit"),
  };
}

/** A relative URL, which always starts with `?`. */
export function linkTo(address: Address): string {
  const given = Object.entries(address).filter(([, value]) => value);
  return `?${new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]))}`;
}
