// Items' rows carry no format. So that an older release refuses a key, a load saves a lasting row of today's format first.
import { MARKER } from "../catalog/built-in-templates.ts";
import type { Change } from "../engine/changes.ts";
import { BLANK_INVENTORY } from "../engine/records.ts";
import type { InventoryData } from "./rows.ts";

const STAMP_FIELD = "$stamp";

/** A stamp is that row for a key without a main inventory. It is never loaded, so nothing can delete it. */
export function isStamp({ template, state }: InventoryData): boolean {
  return template === MARKER && state?.[STAMP_FIELD] === true;
}

export function writeStamp(id: string): Change {
  const after = { id, template: MARKER, ...BLANK_INVENTORY, state: { [STAMP_FIELD]: true } };
  return { type: "inventory", inventory: id, before: undefined, after };
}
