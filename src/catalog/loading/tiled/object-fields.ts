import { isRecord, quote } from "../../json.ts";
import { didYouMean } from "../../suggest.ts";
import { objectSource } from "../object-source.ts";
import type { Classed, Property } from "./map-format.ts";

/** A spawner has one of these, so an object's own replaces whichever it would inherit. */
const SOURCES = ["kind", "entries", "loot"];
const BESIDE_KIND = ["quantity", "state", "rollState", "contents"];
/** These may be JSON in a string, which is easier to write than Tiled's classes and lists. */
const JSON_FIELDS = ["entries", ...BESIDE_KIND];
const INHERITED = [
  ...SOURCES,
  ...BESIDE_KIND,
  ...["chest", "chance", "maxAlive", "respawnMs", "despawnMs", "takeOnly", "rollOnOpen", "personal", "restockMs", "z"],
];
const OWN = ["id", ...INHERITED];
/** These cannot be 0, which is what a class's whole numbers are until they are set. */
const POSITIVE = ["quantity", "maxAlive", "respawnMs", "despawnMs", "restockMs"];

/** Whether an object has a property that says what to spawn. */
export function namesLoot({ properties }: Classed): boolean {
  return properties.some(({ name }) => name === "loot" || name === "chest" || name === "entries");
}

/** Tiled has no way to leave a property unset but to leave it empty. */
function isUnset({ name, value }: Property): boolean {
  return (
    value === "" ||
    (value === 0 && POSITIVE.includes(name)) ||
    (isRecord(value) && Object.keys(value).length === 0) ||
    (Array.isArray(value) && value.length === 0)
  );
}

/** A class is an object of its members. A list's items each come with their type, which is dropped. */
function plainValue(value: unknown): unknown {
  if (Array.isArray(value))
    return value.map((item) => plainValue(isRecord(item) && "type" in item && "value" in item ? item.value : item));
  if (!isRecord(value)) return value;
  const members = Object.entries(value).filter(([, member]) => member !== "");
  return Object.fromEntries(members.map(([name, member]) => [name, plainValue(member)]));
}

/**
 * An object's custom properties over those of its template, its tile and its layers. `own` is the template's object, if
 * any, and the object. Layers and tiles can have properties for other uses; elsewhere, one that is no field is taken
 * for a typo.
 */
export function fieldsOf(
  layers: readonly Classed[],
  tile: Classed | undefined,
  own: readonly Classed[],
  report: (field: string, message: string) => void,
): Record<string, unknown> {
  // An export that resolves properties copies a tile's onto its objects.
  const isFromTile = ({ name, value }: Property): boolean =>
    tile?.properties.some(
      (each) => each.name === name && (!OWN.includes(name) || JSON.stringify(each.value) === JSON.stringify(value)),
    ) ?? false;
  const fields = new Map<string, unknown>();
  for (const owner of [...layers, ...(tile ? [tile] : []), ...own]) {
    const isOwn = own.includes(owner);
    const properties = owner.properties.filter((each) => !isUnset(each) && !(owner === own[0] && isFromTile(each)));
    const source = properties.find(({ name }) => SOURCES.includes(name))?.name;
    if (source) for (const field of source === "kind" ? SOURCES : [...SOURCES, ...BESIDE_KIND]) fields.delete(field);
    for (const { name, type, value } of properties) {
      if (!(isOwn ? OWN : INHERITED).includes(name)) {
        if (!isOwn || isFromTile({ name })) continue;
        report(name, `is not a property of spawners.${didYouMean(name, OWN) || ` Use one of: ${OWN.join(", ")}.`}`);
      } else if (type === "object") report(name, "refers to another object. Give it a type for its own value.");
      else fields.set(name, plainValue(value));
    }
  }
  for (const field of JSON_FIELDS) {
    const text = fields.get(field);
    if (typeof text !== "string") continue;
    try {
      const { data, unreadable = [] } = objectSource("", JSON.parse(text));
      for (const { message } of unreadable) report(field, message);
      fields.set(field, data);
    } catch {
      report(field, `is ${quote(text)}, which is not JSON. Write it as in a definitions file.`);
    }
  }
  return Object.fromEntries(fields);
}
