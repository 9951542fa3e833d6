import { GROUND, INBOX, MAIN } from "../../catalog/built-in-templates.ts";
import type { Change, Records } from "../../engine/changes.ts";
import { type ItemNode, rootOf } from "../../engine/nodes.ts";
import type { Inventory, Item, Target } from "../../engine/records.ts";
import { runTransaction, type Transaction } from "../../engine/transaction.ts";
import { Tree } from "../../engine/tree.ts";
import type { Unavailable } from "../../protocol/player-verbs.ts";
import type { ItemRow, Stored } from "../../stores/store.ts";
import { HOLD_FIELD } from "./hold.ts";
import { type Arrival, restoreItems } from "./restore-items.ts";
import { type InventoryData, parseVersioned, toInventory, toItemRow } from "./rows.ts";

/** Which inventories a key must have. A world asks for none: it has whichever were stored. */
export interface Layout {
  /** The template of the one main inventory. It replaces the stored one. */
  readonly template?: string;
  readonly inbox?: boolean;
  /** Runs once ever, when the main inventory is made. */
  fill?(tx: Transaction, inventory: string): void;
}

export interface Restored {
  readonly tree: Tree;
  readonly records: Records;
  /** How the records differ from the rows. Save these before the records are used. */
  readonly changes: readonly Change[];
  readonly main: string | undefined;
  readonly inbox: string | undefined;
  readonly unavailable: readonly Unavailable[];
}

/** Turns a key's rows into valid records under today's catalog, in a tree of their own. No row is ever dropped. */
export function restore(
  room: Pick<Tree, "catalog" | "ids">,
  key: string,
  stored: Stored | undefined,
  layout: Layout,
): Restored {
  const { catalog } = room;
  const tree = new Tree(catalog, room.ids);
  const changes: Change[] = [];
  for (const row of stored?.inventories ?? []) {
    const data = parseVersioned<InventoryData>(row.data);
    const template = catalog.template(data.template === INBOX ? INBOX : (layout.template ?? data.template));
    if (!template) continue;
    const after = tree.setInventory(toInventory(row, data, template)).record;
    if (template.id !== data.template) changes.push({ type: "inventory", inventory: row.id, before: after, after });
  }

  const find = (inbox: boolean): string | undefined =>
    [...tree.inventories.values()].find(({ record }) => (record.template === INBOX) === inbox)?.record.id;
  const created = runTransaction(tree, (tx) => {
    const create = (template: string): Inventory =>
      tx.createInventory(tree.newId(), template, { state: { [HOLD_FIELD]: key } });
    if (layout.template !== undefined && !find(false)) {
      const { id } = create(layout.template);
      layout.fill?.(tx, id);
    }
    if (layout.inbox && !find(true)) create(INBOX);
  });
  if (!created.outcome.ok) throw new Error(created.outcome.message);
  const made = new Set(tree.items.keys());

  const inbox = find(true);
  const fallback = (inventory: string): Target => {
    if (inbox) return { parent: inbox, container: MAIN };
    const isPile = tree.inventories.get(inventory)?.record.template === GROUND;
    return isPile ? { parent: inventory, container: MAIN } : { parent: inventory };
  };
  const { arrivals, unavailable } = restoreItems(tree, stored?.items ?? [], fallback);
  for (const node of tree.items.values()) {
    if (!made.has(node.record.id)) changes.push(...differences(tree, key, node, arrivals.get(node.record.id)));
  }

  // A pile whose items all stay in the store is left there with them: in a room, an empty pile is deleted.
  const kept = [...tree.inventories.values()].filter(({ record, count }) => record.template !== GROUND || count > 0);
  return {
    tree,
    records: {
      inventories: new Map(kept.map(({ record }) => [record.id, record])),
      items: new Map([...tree.items.values()].map(({ record }) => [record.id, record])),
    },
    changes: [...created.changes, ...changes],
    main: layout.template === undefined && !inbox ? undefined : find(false),
    inbox,
    unavailable,
  };
}

const COMPARED: readonly (keyof ItemRow)[] = ["inventory", "kind", "version", "quantity", "place", "state"];

function differences({ catalog }: Tree, key: string, node: ItemNode, arrival: Arrival | undefined): Change[] {
  const [item, inventory, reason] = [node.record, rootOf(node).record.id, "definitionChanged"];
  if (!arrival) return [{ type: "added", item, inventory, reason }];
  const row = toItemRow(catalog, key, inventory, item);
  if (COMPARED.every((field) => row[field] === arrival.row[field])) return [];
  const before: Item = { ...item, quantity: arrival.row.quantity };
  return [{ type: "changed", item, inventory, reason, before }];
}
