import { quote } from "../../json.ts";
import { didYouMean } from "../../suggest.ts";
import { objectSource } from "../object-source.ts";
import type { Classed } from "./map-format.ts";

/** A spawner has one of these, so an object's own replaces whichever it would inherit. */
const SOURCES = ["kind", "entries", "loot"];
const BESIDE_KIND = ["quantity", "state", "rollState", "contents"];
/** Tiled has no property types for these, so they may be JSON in a string. */
const JSON_FIELDS = ["entries", ...BESIDE_KIND];
const INHERITED = [
  ...SOURCES,
  ...BESIDE_KIND,
  ...["chest", "chance", "maxAlive", "respawnMs", "despawnMs", "takeOnly", "rollOnOpen", "personal", "restockMs", "z"],
];
const OWN = ["id", ...INHERITED];

/** Whether an object has a property that says what to spawn. */
export function namesLoot({ properties }: Classed): boolean {
  return properties.some(({ name }) => name === "loot" || name === "chest" || name === "entries");
}

/**
 * An object's custom properties over those of its layers and its tile, which are given outermost first. Those can have
 * properties for other uses; on the object itself, one that is no field is taken for a typo.
 */
export function fieldsOf(
  object: Classed,
  above: readonly Classed[],
  report: (field: string, message: string) => void,
): Record<string, unknown> {
  const fields = new Map<string, unknown>();
  for (const owner of [...above, object]) {
    // Tiled has no way to leave a string property unset but to leave it empty.
    const properties = owner.properties.filter(({ value }) => value !== "");
    const source = properties.find(({ name }) => SOURCES.includes(name))?.name;
    if (source) for (const field of source === "kind" ? SOURCES : [...SOURCES, ...BESIDE_KIND]) fields.delete(field);
    for (const { name, value } of properties) {
      if ((owner === object ? OWN : INHERITED).includes(name)) fields.set(name, value);
      else if (owner === object) {
        report(name, `is not a property of spawners.${didYouMean(name, OWN) || ` Use one of: ${OWN.join(", ")}.`}`);
      }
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
