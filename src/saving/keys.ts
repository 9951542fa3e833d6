// Keys name what is held as one: `player:ID`, `player:ID/NAME`, `player:ID/parcel:ID`, `shared:NAME`, `chest:ID`,
// `world:NAME` and `world:NAME/player:ID`.
import { quote } from "../catalog/json.ts";
import { LIMITS } from "../catalog/limits.ts";
import { isPlainName } from "../engine/arguments.ts";

export type OwnerType = "player" | "shared" | "chest" | "world";

/** Escapes `/`, and keeps every database's collation from taking two names for one. */
export function encodeName(what: string, name: unknown): string {
  const text = Number.isSafeInteger(name) ? String(name) : name;
  if (isPlainName(text)) return encodeURIComponent(text);
  throw new TypeError(
    `${what} must be 1 to ${LIMITS.nameLength} plain characters or a whole number, not ${quote(name)}.`,
  );
}

export function keyOf(type: OwnerType, id: unknown, name?: string): string {
  const owner = `${type}:${encodeName(`The id of a ${type}`, id)}`;
  return name === undefined ? owner : `${owner}/${encodeName("The name of an inventory", name)}`;
}

/** The key of one player's contents of all of a world's personal chests. */
export function personalKey(worldKey: string, playerKey: string): string {
  return `${worldKey}/${playerKey}`;
}

/** A player owns their extra inventories too, and a world its personal chests. */
export function ownerOf(key: string): string {
  return key.split("/", 1)[0] as string;
}

export function isSharedKey(key: string | undefined): key is `shared:${string}` {
  return key?.startsWith("shared:") ?? false;
}

export function isParcelKey(key: string): boolean {
  return key.includes("/parcel:");
}

/** Also reads the key of a player who is not saved. `name` is decoded, as in `alice` or `alice/stash`. */
export function parseKey(key: string | undefined): { type: OwnerType; name: string } | undefined {
  const [, type, name = ""] = key?.match(/^(?:unsaved:)?(player|shared|chest|world):(.*)$/) ?? [];
  try {
    return type === undefined ? undefined : { type: type as OwnerType, name: decodeURIComponent(name) };
  } catch {
    // A key from a store may have been written by hand.
    return undefined;
  }
}
