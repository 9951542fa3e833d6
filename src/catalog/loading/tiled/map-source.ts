import { quote } from "../../json.ts";
import type { ConvertedSource } from "../create-catalog.ts";
import { objectSource } from "../object-source.ts";
import { parseFormat } from "../parse-format.ts";
import { CatalogError, type CatalogProblem, type Path, problemAt, type Source } from "../problems.ts";
import { classOf, isSpawnerClass, LinkedFiles, type ReadLinked } from "./linked-files.ts";
import { type Layer, MAP_FORMAT, type TiledObject } from "./map-format.ts";
import { fieldsOf, namesLoot } from "./object-fields.ts";
import { placeOf } from "./object-place.ts";

interface Found {
  readonly object: TiledObject;
  readonly path: Path;
  /** Its layer, after the groups around that. */
  readonly layers: readonly Layer[];
}

/**
 * The spawners of a parsed Tiled JSON map, for the `spawners` list of `createCatalog`, which checks their fields.
 * Throws a `CatalogError` with whatever cannot be read.
 */
export function spawnersFromTiled(mapJson: object, options: { readonly map: string }): object[] {
  if (typeof mapJson !== "object" || mapJson === null) {
    throw new TypeError(`spawnersFromTiled takes a parsed JSON map, not ${quote(mapJson)}.`);
  }
  if (typeof options?.map !== "string" || options.map === "") {
    throw new TypeError('spawnersFromTiled needs the map\'s name, as in { map: "cave" }.');
  }
  const {
    data,
    unreadable,
    problems = [],
  } = mapSource(objectSource(options.map, mapJson), options.map, () => undefined);
  if (unreadable || problems.length > 0) throw new CatalogError(unreadable ?? problems);
  return (data as { spawners: object[] }).spawners;
}

/** Turns a map into a source of spawners, whose problems point back at the map's own objects. */
export function mapSource(source: Source, map: string, read: ReadLinked): ConvertedSource {
  const { file, unreadable } = source;
  if (unreadable) return { file, data: {}, unreadable };
  const problems: CatalogProblem[] = [];
  const tiled = parseFormat(MAP_FORMAT, source.data, (path, message) => {
    problems.push(problemAt(source, path, path.length > 0 ? message : `The map ${message}`));
  });
  if (!tiled) return { file, data: {}, problems };
  const scale = tiled.properties.findIndex(({ name }) => name === "pixelsPerUnit");
  const pixelsPerUnit = tiled.properties[scale]?.value ?? 1;
  if (typeof pixelsPerUnit !== "number" || pixelsPerUnit <= 0) {
    const message = `sets "pixelsPerUnit" to ${quote(pixelsPerUnit)}. Make it an int or a float above 0.`;
    return { file, data: {}, problems: [problemAt(source, ["properties", scale], message)] };
  }

  const files = new LinkedFiles(read);
  const made: { found: Found; spawner: object }[] = [];
  for (const found of objectsIn(tiled.layers, [], [])) {
    const { object: instance, layers } = found;
    const report = (path: Path, message: string): number => problems.push(problemWith(source, found, path, message));
    const template = instance.template === undefined ? undefined : files.template(instance.template);
    const object = { ...template?.object, ...instance };
    const tilesets = instance.gid || !template?.tileset ? tiled.tilesets : [template.tileset];
    const tile = object.gid ? files.tile(object.gid, tilesets) : undefined;
    const isUnread = instance.template !== undefined && !template;
    // The class passes from a tile to a template, and from that to an object.
    const ownClass = classOf(instance) ?? classOf(template?.object) ?? classOf(tile?.own);
    // Where the file that would tell is missing, the object's properties do.
    const hasClass =
      ownClass === undefined ? (isUnread || tile?.problem) && namesLoot(instance) : isSpawnerClass(ownClass);
    if (!hasClass && !layers.some((layer) => isSpawnerClass(layer.class))) continue;
    if (isUnread) {
      const repair = 'Put it in its place, or export the map with "Detach templates".';
      report([], `comes from the object template ${quote(instance.template)}, which could not be read. ${repair}`);
      continue;
    }
    const before = problems.length;
    const own = template ? [template.object, instance] : [instance];
    const { z, ...fields } = fieldsOf(layers, tile?.own, own, (field, message) => report([field], message));
    if (z !== undefined && typeof z !== "number") report(["z"], `is ${quote(z)}. Make it an int or a float.`);
    const offset = layers.reduce(({ x, y }, each) => ({ x: x + each.offsetx, y: y + each.offsety }), { x: 0, y: 0 });
    const place = placeOf(object, tile, { orientation: tiled.orientation, offset, pixelsPerUnit, z: z as number });
    if (typeof place === "string") report([], place);
    // Tiled never changes or reuses an object's number, so saved worlds keep their spawners through any edit.
    else if (problems.length === before)
      made.push({ found, spawner: { id: `${map}/${object.id}`, map, ...fields, ...place } });
  }
  return {
    file,
    data: { spawners: made.map(({ spawner }) => spawner) },
    problems,
    locate: ([, index, ...path], message) => problemWith(source, made[index as number]?.found as Found, path, message),
  };
}

function objectsIn(layers: readonly Layer[], above: readonly Layer[], base: Path): Found[] {
  return layers.flatMap((layer, index) => {
    const [path, chain] = [
      [...base, "layers", index],
      [...above, layer],
    ];
    const own = layer.objects.map((object, at) => ({ object, path: [...path, "objects", at], layers: chain }));
    return [...own, ...objectsIn(layer.layers, chain, path)];
  });
}

/** Names the object as Tiled shows it, and gives the line of the property if it is the object's own. */
function problemWith(source: Source, { object, path }: Found, field: Path, message: string): CatalogProblem {
  const property = object.properties.findIndex(({ name }) => name === field[0]);
  const label = `(object ${object.id}${object.name ? `, ${quote(object.name)}` : ""})`;
  const subject = problemAt({ file: source.file, data: undefined }, field, "").path;
  return {
    ...problemAt(source, path, subject ? `${label}: ${subject} ${message}` : `${label} ${message}`),
    ...(property >= 0 && { line: source.lineOf?.([...path, "properties", property, "value"]) }),
  };
}
