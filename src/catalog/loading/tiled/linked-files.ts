import { quote } from "../../json.ts";
import { type Classed, TILESET_FORMAT, type Tileset } from "./map-format.ts";

/** The text of a file that a map refers to, or undefined if it cannot be had. */
export type ReadLinked = (path: string) => string | undefined;

/** What a tile object gets from its tileset. */
export interface Tile {
  readonly isSpawner: boolean;
  readonly tileset?: Tileset;
  readonly own?: Tileset["tiles"][number];
  /** Why there is no tileset. */
  readonly problem?: string;
}

/** The four highest bits of a global tile id say how the tile is flipped. */
const TILE_ID_BITS = 0x0fff_ffff;

export function isSpawnerClass(name: string | undefined): boolean {
  return name?.toLowerCase() === "spawner";
}

export function classOf(owner: Classed | undefined): string | undefined {
  return owner?.class || owner?.type || undefined;
}

/** Whether an object template, in XML or JSON, has the class: one that is passed over must not be a spawner. */
export function isSpawnerTemplate(text: string | undefined): boolean {
  return /\b(type|class)"?\s*[=:]\s*"spawner"/i.test(text ?? "");
}

/** Returns a function that finds a global tile id's tile. A tileset's file is read when first needed. */
export function tileFinder(tilesets: readonly Tileset[], read: ReadLinked): (gid: number) => Tile {
  const descending = tilesets.toSorted((a, b) => b.firstgid - a.firstgid);
  const loaded = new Map<string, Tileset | undefined>();
  return (gid) => {
    const listed = descending.find(({ firstgid }) => firstgid <= (gid & TILE_ID_BITS));
    if (!listed)
      return { isSpawner: false, problem: "shows a tile that is in none of the map's tilesets. Replace it." };
    const { source, firstgid } = listed;
    const id = (gid & TILE_ID_BITS) - firstgid;
    if (source !== undefined && !loaded.has(source)) loaded.set(source, parseTileset(read(source)));
    const tileset = source === undefined ? listed : loaded.get(source);
    const own = tileset?.tiles.find((tile) => tile.id === id);
    if (tileset) return { isSpawner: isSpawnerClass(classOf(own)), tileset, own };
    const text = read(source as string);
    const cause = text === undefined ? "is a separate file that could not be read" : "is not a JSON tileset";
    return {
      isSpawner: isSpawnerTemplate(text?.match(new RegExp(`<tile\\s+id="${id}"[^>]*>`))?.[0]),
      problem: `shows a tile from ${quote(source)}, which ${cause}. Embed the tileset in the map, or use a point.`,
    };
  };
}

function parseTileset(text: string | undefined): Tileset | undefined {
  try {
    return TILESET_FORMAT.safeParse(JSON.parse(text ?? "")).data;
  } catch {
    return undefined;
  }
}
