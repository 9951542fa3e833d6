// Reads rows without trusting them. No change to a catalog makes a row unreadable, so all that is found here is an error.
import type { Place, Size } from "colyseus-inventory/engine";
import { isRecord, quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { shapeProblem } from "../../catalog/shape.ts";
import type { GrantMessage } from "../../saving/mail/messages.ts";
import { type InventoryData, parsePlace } from "../../saving/rows.ts";
import { type GrantRow, type InventoryRow, STORED_FORMAT, type StoredItem } from "../../stores/store.ts";
import type { Finding } from "../output/findings.ts";

/** `row` says which, such as `item a.1 (ammo/9mm)`, and is printed before the message. */
export type Report = (severity: Finding["severity"], code: string, row: RowName, message: string) => void;
export type RowName =
  { readonly inventory: string } | { readonly grant: string } | { readonly item: string; readonly kind: string };

export interface PlacedItem {
  readonly row: StoredItem;
  readonly place: Place;
  /** As it was when the row was written. */
  readonly size: Size;
}

export const nameOf = ({ id, kind }: StoredItem): RowName => ({ item: id, kind });

const isWhole = (value: unknown, min: number, max: number): boolean =>
  Number.isInteger(value) && Number(value) >= min && Number(value) <= max;
const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((each) => typeof each === "string");

function objectIn(text: unknown): Record<string, unknown> | undefined {
  try {
    const value: unknown = typeof text === "string" && JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function formatProblem(data: Record<string, unknown> | undefined): string | undefined {
  if (!data) return "has data that is not a JSON object.";
  if (!isWhole(data.format, 1, Infinity)) return "has no format.";
  return Number(data.format) > STORED_FORMAT
    ? `is in the newer format ${data.format}. Upgrade colyseus-inventory.`
    : undefined;
}

function stackProblem({ kind, version, quantity, state }: Readonly<Record<string, unknown>>): string | undefined {
  if (typeof kind !== "string") return "has no kind.";
  if (!isWhole(version, 0, Infinity)) return `has the version ${quote(version)}.`;
  if (!isWhole(quantity, 1, LIMITS.stack)) return `has the quantity ${quote(quantity)}.`;
  return state === "" || objectIn(state) ? undefined : "has a state that is not a JSON object.";
}

function isPlace({ parent, container, x, y, rot, slot, w, h, shape }: Readonly<Record<string, unknown>>): boolean {
  const side = LIMITS.gridSide;
  if (!isTexts([parent, container]) || !isWhole(w, 1, side) || !isWhole(h, 1, side)) return false;
  if (shape !== undefined && !(isTexts(shape) && !shapeProblem(shape, true))) return false;
  if (slot !== undefined) return typeof slot === "string" || isWhole(slot, 0, LIMITS.slots - 1);
  return isWhole(x, 0, side - 1) && isWhole(y, 0, side - 1) && [0, 90, 180, 270].includes(rot as number);
}

export function readItem(row: StoredItem, report: Report): PlacedItem | undefined {
  const problem =
    stackProblem({ ...row }) ??
    (isPlace(objectIn(row.place) ?? {}) ? undefined : `has the impossible place ${quote(row.place)}.`);
  if (problem) report("error", "unreadable", nameOf(row), problem);
  return problem ? undefined : { row, ...parsePlace(row.place) };
}

export function readInventory(row: InventoryRow, report: Report): InventoryData | undefined {
  const data = objectIn(row.data);
  const {
    template,
    examined = [],
    maxWeight = null,
    state = {},
    quickSlots = {},
    unlockedSlots = {},
    cooldowns = {},
  } = data ?? {};
  const isValid =
    typeof template === "string" &&
    isTexts(examined) &&
    (maxWeight === null || (typeof maxWeight === "number" && maxWeight >= 0 && maxWeight <= LIMITS.weight)) &&
    [state, quickSlots, unlockedSlots, cooldowns].every(isRecord);
  const problem = formatProblem(data) ?? (isValid ? undefined : "has a field that is missing or of the wrong type.");
  if (problem) report("error", "unreadable", { inventory: row.id }, problem);
  return problem ? undefined : (data as unknown as InventoryData);
}

function treesProblem(items: unknown, depth: number): string | undefined {
  if (!Array.isArray(items) || depth > LIMITS.nesting) return "has contents that are not a list, or nest too deep.";
  const problemOf = ({ contents, place = {}, ...stack }: Record<string, unknown>): string | undefined =>
    stackProblem(stack) ??
    (isRecord(place) ? undefined : `has the impossible place ${quote(place)}.`) ??
    (contents === undefined ? undefined : treesProblem(contents, depth + 1));
  return items.map((item) => problemOf(Object(item))).find(Boolean);
}

function messageProblem(data: Readonly<Record<string, unknown>>): string | undefined {
  if (data.type === "parcel") {
    const isValid =
      typeof data.parcel === "string" && ["recipient", "sender", "depositor"].includes(data.role as string);
    return isValid ? undefined : "is a notice that lacks its parcel or its role.";
  }
  if (data.type === "edit") {
    const hasSteps = Array.isArray(data.steps) && data.steps.every((step) => typeof step?.verb === "string");
    const isValid = hasSteps && isTexts([data.target, data.home]) && isTexts(data.others);
    return isValid ? undefined : "is an edit that lacks its steps or its inventories.";
  }
  if (!Array.isArray(data.items) || typeof data.reason !== "string") return "lacks its items or its reason.";
  return treesProblem(data.items, 1);
}

/** Checks any waiting row, and returns it if it is a sound grant. */
export function readGrant(row: GrantRow, report: Report): GrantMessage | undefined {
  const data = objectIn(row.data);
  const problem = formatProblem(data) ?? messageProblem(data ?? {});
  if (problem) report("error", "unreadable", { grant: row.id }, problem);
  return problem || data?.type !== undefined ? undefined : (data as unknown as GrantMessage);
}
