// The parts of Tiled's JSON map format that spawners need. Other fields pass unread.
import { z } from "zod";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Whatever can have a class and custom properties. Tiled 1.9 saved an object's or a tile's `type` as `class`. */
export interface Classed {
  readonly type?: string;
  readonly class?: string;
  readonly properties: readonly Property[];
}

export interface Property {
  readonly name: string;
  readonly type?: string;
  readonly value?: unknown;
}

export interface TiledObject extends Classed, Point {
  readonly id: number;
  readonly name?: string;
  readonly width?: number;
  readonly height?: number;
  /** Degrees, clockwise, around its `x` and `y`. */
  readonly rotation?: number;
  readonly ellipse?: boolean;
  readonly capsule?: boolean;
  readonly point?: boolean;
  readonly polygon?: readonly Point[];
  readonly polyline?: unknown;
  readonly text?: unknown;
  readonly gid?: number;
  readonly template?: string;
}

export interface Layer extends Classed {
  readonly offsetx: number;
  readonly offsety: number;
  readonly layers: readonly Layer[];
  readonly objects: readonly TiledObject[];
}

export interface Tileset {
  readonly firstgid: number;
  /** The file that holds the rest, if the map does not. */
  readonly source?: string;
  readonly objectalignment?: string;
  readonly tileoffset?: Point;
  readonly tilewidth?: number;
  readonly tileheight?: number;
  readonly tiles: readonly (Classed & { id: number; imagewidth?: number; imageheight?: number })[];
}

/** An object template. Its instances have only the fields in which they differ from its `object`. */
export interface Template {
  readonly object: TiledObject;
  readonly tileset?: Tileset;
}

export interface TiledMap extends Classed {
  readonly orientation: string;
  readonly layers: readonly Layer[];
  readonly tilesets: readonly Tileset[];
}

const [text, flag, size] = [z.string().optional(), z.boolean().optional(), z.number().optional()];
const number = z.number().default(0);
const point = z.object({ x: z.number(), y: z.number() });
const classed = z.object({
  type: text,
  class: text,
  properties: z
    .array(
      z.object({ name: z.string(), type: text, value: z.unknown().optional() }),
      "is not a list, as in maps from before Tiled 1.2. Save the map again with a newer Tiled.",
    )
    .default([]),
});

const object = classed.extend({
  id: z.int(),
  name: text,
  ...{ x: number, y: number, width: size, height: size, rotation: size },
  ...{ ellipse: flag, capsule: flag, point: flag },
  polygon: z.array(point).optional(),
  polyline: z.unknown().optional(),
  text: z.unknown().optional(),
  gid: z.int().optional(),
  template: text,
});

const layer: z.ZodType<Layer> = classed.extend({
  offsetx: number,
  offsety: number,
  layers: z.array(z.lazy(() => layer)).default([]),
  objects: z.array(object).default([]),
});

export const TILESET_FORMAT: z.ZodType<Tileset> = z.object({
  firstgid: number,
  source: text,
  objectalignment: text,
  tileoffset: point.optional(),
  tilewidth: size,
  tileheight: size,
  tiles: z.array(classed.extend({ id: z.int(), imagewidth: size, imageheight: size })).default([]),
});

export const TEMPLATE_FORMAT: z.ZodType<Template> = z.object({
  object: object.extend({ id: number }),
  tileset: TILESET_FORMAT.optional(),
});

export const MAP_FORMAT: z.ZodType<TiledMap> = classed.extend({
  orientation: z.string().default("orthogonal"),
  layers: z.array(layer),
  tilesets: z.array(TILESET_FORMAT).default([]),
});
