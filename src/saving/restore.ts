import { GROUND, INBOX, MAIN } from "../catalog/built-in-templates.ts";
import type { ItemState } from "../catalog/definitions.ts";
import type { Kind, TemplateId } from "../catalog/names.ts";
import { areaOf } from "../engine/arguments.ts";
import type { Change } from "../engine/changes.ts";
import { setReservedState } from "../engine/inventory-state.ts";
import { type ItemNode, rootOf } from "../engine/nodes.ts";
import type { Inventory, Item, PartialPlace, Place } from "../engine/records.ts";
import { NO_STATE } from "../engine/state.ts";
import { runTransaction, type Transaction } from "../engine/transaction.ts";
import { Tree } from "../engine/tree.ts";
import { safeScopesIn } from "../engine/verbs/set-down.ts";
import type { UnavailableItem } from "../protocol/records.ts";
import type { Job } from "../slices.ts";
import { type ItemRow, STORED_FORMAT, type StoredItem } from "../stores/store.ts";
import { recordOrigins, returnDisplaced } from "./displaced.ts";
import { INBOX_FIELD, LEASE_FIELD, type Lease } from "./lease.ts";
import type { LoadedRows } from "./load-rows.ts";
import { type Arrival, restoreItems } from "./restore-items.ts";
import { restoreShortcuts } from "./restore-shortcuts.ts";
import { type InventoryData, parseVersioned, toInventory, toInventoryRow, toItemRow } from "./rows.ts";
import { isStamp, writeStamp } from "./stamp.ts";
import { currentTemplate } from "./upgrade.ts";

/** Which inventories a key must have. A world asks for none: it has whichever were stored. */
export interface Layout {
  /** The template of the one main inventory. It replaces the stored one. */
  readonly template?: string;
  /** Without `template`: given a stored inventory's state, the template that replaces its stored one, if any. */
  templateOf?(state: ItemState): string | undefined;
  readonly inbox?: boolean;
  /** Without `template`: throws if the main inventory's template is not in the catalog. An empty key stays empty. */
  readonly needsMain?: boolean;
  /** Whose its inventories are, given the main one's id. Default: whose they were, or else nobody's. */
  belongsTo?(main: string): string | undefined;
  /** Runs once ever, when the main inventory is made. */
  fill?(tx: Transaction, inventory: string): void;
}

export interface Restored {
  readonly tree: Tree;
  /** How the tree differs from the rows. Save these before its records are used. */
  readonly changes: readonly Change[];
  readonly main: string | undefined;
  readonly inbox: string | undefined;
  readonly unavailable: readonly UnavailableItem[];
  readonly awaiting: Lease["awaiting"];
}

/** Of the changes that loading makes. */
export const REASON = "definitionChanged";

/** Turns a key's rows into valid records under today's catalog, in a tree of their own. No row is ever dropped. */
export function* restore(
  room: Pick<Tree, "catalog" | "source">,
  key: string,
  stored: LoadedRows | undefined,
  layout: Layout,
): Job<Restored> {
  const { catalog } = room;
  const tree = new Tree(catalog, room.source);
  const changes: Change[] = [];
  // A world's other rows get today's format only when they change, so that a large one opens without a large save.
  const usesStamp = layout.template === undefined;
  let stamp: { id: string; format: number } | undefined;
  let hasOlderRows = false;
  const asStored = new Map<string, Inventory>();
  for (const row of stored?.inventories ?? []) {
    yield;
    const data = parseVersioned<InventoryData>(row.data);
    hasOlderRows ||= data.format < STORED_FORMAT;
    if (isStamp(data)) {
      stamp = { id: row.id, format: data.format };
      continue;
    }
    const wanted = data.template === INBOX ? INBOX : (layout.template ?? layout.templateOf?.(data.state ?? NO_STATE));
    const template = catalog.template(wanted ?? currentTemplate(catalog, data.template));
    if (!template) continue;
    const after = tree.setInventory(toInventory(catalog, row, data, template)).record;
    asStored.set(row.id, after);
    if (template.id !== data.template || (data.format < STORED_FORMAT && !usesStamp))
      changes.push({ type: "inventory", inventory: row.id, before: after, after });
  }
  if (usesStamp && hasOlderRows && stamp?.format !== STORED_FORMAT)
    changes.unshift(writeStamp(stamp?.id ?? tree.newId()));

  const find = (inbox: boolean): string | undefined => {
    for (const { record } of tree.inventories.values()) if ((record.template === INBOX) === inbox) return record.id;
    return undefined;
  };
  if (layout.needsMain && stored?.inventories.length && !find(false)) {
    throw new Error("It has no inventory in a template of this catalog.");
  }
  const created = runTransaction(tree, (tx) => {
    const create = (template: string): string => {
      const { id } = tx.createInventory(tree.newId(), template as TemplateId, { belongsTo: null });
      setReservedState(tree, id, LEASE_FIELD, key);
      return id;
    };
    if (layout.template !== undefined && !find(false)) {
      const id = create(layout.template);
      layout.fill?.(tx, id);
    }
    if (layout.inbox && find(false) && !find(true)) create(INBOX);
  });
  if (!created.outcome.ok) throw new Error(created.outcome.message);
  const made = new Set(tree.items.keys());
  for (const change of created.changes)
    if (change.type === "inventory" && change.after) asStored.set(change.inventory, change.after);

  const [main, inbox] = [find(false), find(true)];
  const fallbacks = (parent: string, former: Place): PartialPlace[] => {
    if (inbox) return [{ parent: inbox, container: MAIN }];
    const root = tree.inventories.get(parent);
    if (!root?.station) return [root?.record.template === GROUND ? { parent, container: MAIN } : { parent }];
    // A station must not use up what was not put in for that.
    const others = safeScopesIn(tree, root).map(areaOf);
    return former.parent === parent ? [{ parent, container: former.container }, ...others] : others;
  };
  const rows = new Map<string, StoredItem>();
  for (const row of stored?.items ?? []) {
    rows.set(row.id, row);
    yield;
  }
  const restored = yield* restoreItems(tree, stored?.items ?? [], fallbacks);
  const { arrivals, unavailable, awaiting } = restored;

  const [mainNode, inboxNode] = [main, inbox].map((id) => tree.inventories.get(id ?? ""));
  if (mainNode && inboxNode) {
    recordOrigins(tree, inboxNode, restored);
    for (const id of returnDisplaced(tree, inboxNode, mainNode)) {
      // A stack that this very load split off has no row.
      const arrival = arrivals.get(id);
      if (arrival) changes.push({ type: "removed", item: asInRow(arrival), inventory: inbox ?? "", reason: REASON });
    }
  }
  for (const node of tree.items.values()) {
    if (!made.has(node.record.id)) changes.push(...differences(tree, key, node, arrivals.get(node.record.id)));
    yield;
  }

  const belongsTo = layout.belongsTo?.(main ?? "") ?? stored?.belongsTo;
  for (const [id, root] of tree.inventories) {
    restoreShortcuts(tree, root, rows);
    setReservedState(tree, id, INBOX_FIELD, inbox);
    if (belongsTo !== undefined) tree.setInventory(Object.freeze({ ...root.record, belongsTo }));
    const [before, after] = [asStored.get(id) as Inventory, root.record];
    if (before !== after && toInventoryRow(catalog, key, before).data !== toInventoryRow(catalog, key, after).data)
      changes.push({ type: "inventory", inventory: id, before, after });
    yield;
  }

  return {
    tree,
    changes: [...created.changes, ...changes],
    main: layout.template === undefined && !inbox ? undefined : main,
    inbox,
    unavailable,
    awaiting,
  };
}

function asInRow({ item, row: { kind, quantity } }: Arrival): Item {
  return { ...item, kind: kind as Kind, quantity };
}

const COMPARED: readonly (keyof ItemRow)[] = ["inventory", "kind", "version", "quantity", "place", "state"];

function differences({ catalog }: Tree, key: string, node: ItemNode, arrival: Arrival | undefined): Change[] {
  const [item, inventory, reason] = [node.record, rootOf(node).record.id, REASON];
  if (!arrival) return [{ type: "added", item, inventory, reason }];
  const row = toItemRow(catalog, key, inventory, item);
  if (COMPARED.every((field) => row[field] === arrival.row[field])) return [];
  const before: Item = { ...item, kind: arrival.row.kind as Kind, quantity: arrival.row.quantity };
  // So that history adds up by kind. The row is still only updated.
  if (before.kind !== item.kind)
    return [
      { type: "removed", item: before, inventory, reason },
      { type: "added", item, inventory, reason },
    ];
  return [{ type: "changed", item, inventory, reason, before }];
}
