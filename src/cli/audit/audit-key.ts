import type { Catalog, Inventory } from "colyseus-inventory/engine";
import { INBOX } from "../../catalog/built-in-templates.ts";
import { quote } from "../../catalog/json.ts";
import { parseKey } from "../../saving/keys.ts";
import { allGranted } from "../../saving/mail/messages.ts";
import { toInventory } from "../../saving/rows.ts";
import { currentTemplate, upgrade } from "../../saving/upgrade.ts";
import type { GrantRow, StoredRows } from "../../stores/store.ts";
import { nameOf, type Report, readGrant, readInventory, readItem } from "./read-rows.ts";
import { checkNesting, checkOverlaps, checkParents } from "./structure.ts";
import { trialLoad, whyUnusable } from "./trial-load.ts";

export { auditParcel } from "./parcels.ts";

/** Returns those that the catalog has a template for. */
function auditInventories(catalog: Catalog, key: string, stored: StoredRows, report: Report): Inventory[] {
  const isWorld = parseKey(key)?.type === "world";
  const roles = new Set<string>();
  return stored.inventories.flatMap((row) => {
    const data = readInventory(row, report);
    if (!data) return [];
    const role = data.template === INBOX ? "inbox" : "main inventory";
    if (!isWorld && roles.has(role))
      report("error", "second_inventory", { inventory: row.id }, `is a second ${role} under this key.`);
    roles.add(role);
    const template = catalog.template(currentTemplate(catalog, data.template));
    if (template) return toInventory(catalog, row, data, template);
    const consequence = isWorld
      ? "It stays in the store with its items."
      : "It gets the one that the game asks for at its next load.";
    report(
      "warning",
      "unknown_template",
      { inventory: row.id },
      `has the template ${quote(data.template)}, which the catalog lacks. ${consequence}`,
    );
    return [];
  });
}

/** `stored` is of one moment, and every save leaves a key whole, so a game that is writing causes no finding. */
export function auditKey(catalog: Catalog, key: string, stored: StoredRows, report: Report): void {
  const inventories = auditInventories(catalog, key, stored, report);
  const items = stored.items.flatMap((row) => readItem(row, report) ?? []);
  const failures = trialLoad(
    catalog,
    inventories,
    items.map(({ row }) => row),
  );

  const hasInbox = inventories.some(({ template }) => template === INBOX);
  const mayStay = failures.filter(({ usable, onlyBlocked }) => !usable || (!hasInbox && !onlyBlocked));
  const leftOut = new Set(mayStay.map(({ row }) => row.id));
  const unusable = new Set(failures.filter(({ usable }) => !usable).map(({ row }) => row.id));
  const rows = { stored, items, hasInbox, leftOut, unusable };
  checkParents(rows, report);
  checkNesting(rows, report);
  const overlapping = checkOverlaps(rows, report);

  const moves = hasInbox
    ? "goes to the inbox at the next load."
    : "moves at the next load, or stays in the store if there is no room.";
  for (const { row, code, why, usable, onlyBlocked } of failures) {
    // These have been reported above.
    if (code === "too_deep" || (onlyBlocked && overlapping.has(row.id))) continue;
    report("warning", code, nameOf(row), `${usable ? moves : "stays in the store."} ${why}`);
  }
}

export function auditGrant(catalog: Catalog, row: GrantRow, report: Report): void {
  const unusable = allGranted(readGrant(row, report)?.items ?? []).find((item) => !upgrade(catalog, item));
  if (!unusable) return;
  const { code, why } = whyUnusable(catalog, unusable);
  report("warning", code, { grant: row.id }, `goes on waiting. ${why}`);
}
