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

type Report = (field: string, message: string) => void;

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

const isSource = (property: Property): boolean => SOURCES.includes(property.name) && !isUnset(property);

function override(inherited: readonly Property[], properties: readonly Property[]): Property[] {
  const source = properties.find(isSource)?.name;
  const replaced = properties.map(({ name }) => name);
  if (source) replaced.push(...SOURCES, ...(source === "kind" ? [] : BESIDE_KIND));
  return [...inherited.filter(({ name }) => !replaced.includes(name)), ...properties];
}

/** What a template and its object set, less what an export that resolves properties has copied from their tile. */
function ownProperties(tile: readonly Property[], own: readonly Classed[], report: Report): Property[] {
  const isCopy = ({ name, value }: Property): boolean =>
    tile.some(
      (each) => each.name === name && (!OWN.includes(name) || JSON.stringify(each.value) === JSON.stringify(value)),
    );
  const [first = [], instance] = own.map(({ properties }) => properties);
  const template = first.filter((each) => !isCopy(each));
  if (!instance) return template;
  const isResolved = tile.every(({ name }) => instance.some((each) => each.name === name));
  const isMeant = (property: Property): boolean => !isCopy(property) || (!isResolved && OWN.includes(property.name));
  const merged = override(template, instance.filter(isMeant));

  // Tiled resolves an object without its template, so a copy cannot be told from a value that was set back on purpose.
  const left = merged.filter((each) => template.includes(each));
  for (const copy of instance.filter((each) => !isMeant(each))) {
    if (!left.some((each) => each.name === copy.name || (isSource(each) && isSource(copy)))) continue;
    const repair = 'Export with "Detach templates" too. If you set it yourself, detach this object.';
    report(
      copy.name,
      `is its tile's, not its template's, as "Resolve object types and properties" leaves it. ${repair}`,
    );
  }
  return merged;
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
  report: Report,
): Record<string, unknown> {
  const isSet = (property: Property): boolean => !isUnset(property);
  const defaultsOf = (owner: Classed | undefined): Property[] =>
    owner?.properties.filter((each) => INHERITED.includes(each.name) && isSet(each)) ?? [];
  // An empty value hides a tile's or a template's, as in Tiled. It leaves a layer's, as it may be its class's default.
  const shown = override(defaultsOf(tile), ownProperties(tile?.properties ?? [], own, report));
  const fields = new Map<string, unknown>();
  for (const { name, type, value } of [...layers.map(defaultsOf), shown.filter(isSet)].reduce(override)) {
    if (!OWN.includes(name))
      report(name, `is not a property of spawners.${didYouMean(name, OWN) || ` Use one of: ${OWN.join(", ")}.`}`);
    else if (type === "object") report(name, "refers to another object. Give it a type for its own value.");
    else fields.set(name, plainValue(value));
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
