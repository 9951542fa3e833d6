// Requests and the items in their replies as lists, which take a third of the bytes of maps. See docs/wire.md.
import type { Catalog } from "../catalog/catalog.ts";
import { isRecord } from "../catalog/json.ts";
import type { Numbering } from "./messages.ts";

type Fields = Record<string, unknown>;

const PLACE = ["parent", "container", "x", "y", "rot", "slot"];

function isPlace(value: unknown): value is Fields {
  return isRecord(value) && Object.keys(value).every((field) => PLACE.includes(field) && value[field] !== null);
}

/** The values of a place, less the leading ones that `previous` has too. */
function shortenPlace(place: Fields, previous: Fields): unknown[] {
  const first = PLACE.findIndex((field) => place[field] !== previous[field]);
  return first < 0 ? [] : PLACE.slice(first).map((field) => place[field] ?? null);
}

function expandPlace(row: readonly unknown[], previous: Fields): Fields {
  const place: Fields = {};
  const first = PLACE.length - row.length;
  PLACE.forEach((field, index) => {
    const value = index < first ? previous[field] : row[index - first];
    if (value !== null && value !== undefined) place[field] = value;
  });
  return place;
}

/** In a game's own verb, `to` and `from` can be anything. */
function isBuiltIn(verb: unknown): boolean {
  return typeof verb === "string" && !verb.includes("/");
}

export function shortenRequest({ verb, ...fields }: Fields, { seq, ack, predicted }: Numbering): unknown[] {
  const { to, from } = fields;
  if (isBuiltIn(verb) && isPlace(to)) fields.to = shortenPlace(to, {});
  if (isBuiltIn(verb) && isPlace(from)) fields.from = shortenPlace(from, Object(to));
  return predicted ? [seq, ack, verb, fields, true] : [seq, ack, verb, fields];
}

/** Writes out the places among a short request's fields, in place. Anything else is left for the parser to refuse. */
export function expandFields(verb: unknown, fields: Fields): void {
  if (!isBuiltIn(verb)) return;
  const isRow = (value: unknown): value is unknown[] => Array.isArray(value) && value.length <= PLACE.length;
  if (isRow(fields.to)) fields.to = expandPlace(fields.to, {});
  if (isRow(fields.from)) fields.from = expandPlace(fields.from, Object(fields.to));
}

/** Undefined unless the value is a list of items, and nothing else. `to` is that field of the request. */
export function shortenItems(catalog: Catalog, value: unknown, to: unknown): unknown[][] | undefined {
  if (!Array.isArray(value)) return undefined;
  const rows: unknown[][] = [];
  let previous: Fields = Object(to);
  for (const item of value) {
    if (!isRecord(item) || Object.keys(item).length !== 5) return undefined;
    const { id, kind, quantity, place, state } = item;
    const number = catalog.kindNumber(kind as string);
    if (!id || !quantity || number < 0 || !isPlace(place) || !isRecord(state)) return undefined;
    rows.push([id, number, quantity, Object.keys(state).length > 0 ? state : null, ...shortenPlace(place, previous)]);
    previous = place;
  }
  return rows;
}

export function expandItems(catalog: Catalog, rows: readonly unknown[][], to: unknown): object[] {
  let place: Fields = Object(to);
  return rows.map(([id, kind, quantity, state, ...row]) => {
    place = expandPlace(row, place);
    return { id, kind: catalog.items[kind as number]?.kind, quantity, place, state: state ?? {} };
  });
}
