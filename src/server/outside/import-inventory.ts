// Builds one imported inventory with its inbox, in a tree of its own.

import { INBOX } from "../../catalog/built-in-templates.ts";
import { isRecord, quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import type { TemplateId } from "../../catalog/names.ts";
import { isSlotCount } from "../../catalog/reserved-fields.ts";
import { findInventory } from "../../engine/arguments.ts";
import { setReservedState } from "../../engine/inventory-state.ts";
import { atPath } from "../../engine/item-trees.ts";
import { refuse } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import { checkState } from "../../engine/state.ts";
import type { Tree } from "../../engine/tree.ts";
import { createEmptyInventory } from "../../engine/verbs/create-inventory.ts";
import { setCooldowns } from "../../engine/verbs/set-cooldowns.ts";
import { setInventoryState } from "../../engine/verbs/set-inventory-state.ts";
import { setMaxWeight } from "../../engine/verbs/set-max-weight.ts";
import { setHand, setQuickSlot } from "../../engine/verbs/set-shortcuts.ts";
import { LEASE_FIELD } from "../../saving/lease.ts";
import { currentTemplate } from "../../saving/upgrade.ts";
import { type Draft, importItems } from "./import-items.ts";
import type { ExportedInventory, ItemPath } from "./owner-data.ts";

export const INVENTORY_FIELDS: readonly (keyof ExportedInventory)[] = [
  ...(["template", "items", "inbox", "state", "maxWeight", "unlockedSlots"] as const),
  ...(["quickSlots", "hand", "examined", "cooldowns"] as const),
];

/** `prefix` starts the paths in refusals. */
export function buildInventory(draft: Draft, key: string, prefix: string, data: ExportedInventory): void {
  const { tree } = draft;
  const create = (template: string): string => {
    const { id } = createEmptyInventory(tree, tree.newId(), template as TemplateId, { belongsTo: null });
    setReservedState(tree, id, LEASE_FIELD, key);
    return id;
  };
  const id = atPath(`${prefix}template`, () => {
    if (typeof data.template !== "string") refuse("bad_request", `It must be an id, not ${quote(data.template)}.`);
    if (data.template.startsWith("$")) refuse("bad_request", 'Templates that start with "$" are reserved.');
    return create(currentTemplate(tree.catalog, data.template));
  });
  const inbox = create(INBOX);
  const set = <Field extends keyof ExportedInventory>(
    field: Field,
    write: (tree: Tree, id: string, value: Exclude<ExportedInventory[Field], undefined>) => unknown,
  ): void => {
    if (data[field] !== undefined) atPath(prefix + field, () => write(tree, id, data[field] as never));
  };
  set("state", setInventoryState);
  set("maxWeight", setMaxWeight);
  set("unlockedSlots", setUnlockedSlots);
  set("examined", setAllExamined);
  set("cooldowns", setCooldowns);

  const { items = [], inbox: waiting = [] } = data;
  // The inbox's own items come first, and so keep their slots.
  importItems(draft, { key, root: inbox, inbox }, waiting, `${prefix}inbox`);
  const made = importItems(draft, { key, root: id, inbox }, items, `${prefix}items`);

  /** Null for an item that went to the inbox, or waits in the store. */
  const idAt = (path: ItemPath): string | null => {
    const isPath = Array.isArray(path) && path.every(Number.isInteger);
    const item = isPath ? made.get(`${prefix}items[${path.join("].contents[")}]`) : undefined;
    if (!item) refuse("bad_request", `${quote(path)} is not the path of an item, such as [0] or [2, 1].`);
    return tree.items.get(item)?.root?.record.id === id ? item : null;
  };
  set("hand", (_, __, path) => setHand(tree, id, idAt(path)));
  set("quickSlots", (_, __, slots) => {
    if (!isRecord(slots as unknown)) refuse("bad_request", "It must be an object, with an item's path for each slot.");
    for (const [slot, path] of Object.entries(slots)) setQuickSlot(tree, id, Number(slot), idAt(path));
  });
}

/** This and `examined` may name what the catalog has lost, as a stored inventory's do. */
function setUnlockedSlots(tree: Tree, id: string, sizes: Inventory["unlockedSlots"]): void {
  const unlockedSlots = checkState(sizes) as typeof sizes;
  if (!Object.values(unlockedSlots).every(isSlotCount)) {
    refuse("bad_request", 'Each size must be a whole number or "unlimited".');
  }
  tree.setInventory(Object.freeze({ ...findInventory(tree, id).record, unlockedSlots }));
}

function setAllExamined(tree: Tree, id: string, kinds: readonly string[]): void {
  const isKind = (kind: unknown): boolean => typeof kind === "string" && kind.length <= LIMITS.kindLength;
  if (!Array.isArray(kinds) || kinds.length > LIMITS.definitions || !Array.from(kinds).every(isKind)) {
    refuse("bad_request", "It must be a list of kinds.");
  }
  tree.setInventory(Object.freeze({ ...findInventory(tree, id).record, examined: [...new Set(kinds)].sort() }));
}
