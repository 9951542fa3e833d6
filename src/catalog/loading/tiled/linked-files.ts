// The tilesets and object templates that a map refers to, in JSON or XML.
import type { z } from "zod";
import { quote } from "../../json.ts";
import { type Classed, TEMPLATE_FORMAT, type Template, TILESET_FORMAT, type Tileset } from "./map-format.ts";
import { fromTiledXml } from "./xml.ts";

/** The text of a file, by its path from the map's folder, or undefined if it cannot be had. */
export type ReadLinked = (path: string) => string | undefined;

/** What a tile object gets from its tileset. */
export interface Tile {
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

/** Reads each file once, when it is first needed. */
export class LinkedFiles {
  readonly #read: ReadLinked;
  readonly #parsed = new Map<string, unknown>();

  constructor(read: ReadLinked) {
    this.#read = read;
  }

  /** Its tileset's `source` is from the map's folder. */
  template(path: string): Template | undefined {
    const template = this.#parse(path, TEMPLATE_FORMAT);
    const source = template?.tileset?.source;
    if (!template?.tileset || source === undefined || /^([a-z]:)?\//i.test(source)) return template;
    return { ...template, tileset: { ...template.tileset, source: path.replace(/[^/]*$/, "") + source } };
  }

  tile(gid: number, tilesets: readonly Tileset[]): Tile {
    const number = gid & TILE_ID_BITS;
    const [listed] = tilesets.filter(({ firstgid }) => firstgid <= number).sort((a, b) => b.firstgid - a.firstgid);
    if (!listed) return { problem: "shows a tile that is in none of the map's tilesets. Replace it." };
    const { source, firstgid } = listed;
    const tileset = source === undefined ? listed : this.#parse(source, TILESET_FORMAT);
    if (tileset) return { tileset, own: tileset.tiles.find(({ id }) => id === number - firstgid) };
    return {
      problem: `shows a tile from ${quote(source)}, which could not be read. Embed the tileset in the map, or use a point.`,
    };
  }

  #parse<T>(path: string, format: z.ZodType<T>): T | undefined {
    if (!this.#parsed.has(path)) this.#parsed.set(path, format.safeParse(dataOf(path, this.#read(path))).data);
    return this.#parsed.get(path) as T | undefined;
  }
}

function dataOf(path: string, text = ""): unknown {
  try {
    return /\.(tsx|tx|xml)$/i.test(path) ? fromTiledXml(text) : JSON.parse(text);
  } catch {
    return undefined;
  }
}
