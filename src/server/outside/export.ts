import { INBOX } from "../../catalog/built-in-templates.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { ItemState } from "../../catalog/definitions.ts";
import { settingsOf } from "../../catalog/fragment.ts";
import { carriable } from "../../catalog/fragments/carriable.ts";
import { quote } from "../../catalog/json.ts";
import type { Kind, TemplateId } from "../../catalog/names.ts";
import { markedFields, SECRETS_FIELD } from "../../catalog/public-state.ts";
import { seededRandom } from "../../catalog/random.ts";
import { type Outcome, refusal } from "../../engine/outcome.ts";
import { gameFieldsOf, stateFromText } from "../../engine/state.ts";
import { Tree } from "../../engine/tree.ts";
import { isParcelKey } from "../../saving/keys.ts";
import { readMessage } from "../../saving/mail/messages.ts";
import { labelOf } from "../../saving/mail/parcel.ts";
import { type InventoryData, parsePlace, parseVersioned } from "../../saving/rows.ts";
import { isStamp } from "../../saving/stamp.ts";
import { completeTraits, currentTemplate, upgrade } from "../../saving/upgrade.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import { inSlices, type Job } from "../../slices.ts";
import type { StoredItem, StoredRows } from "../../stores/store.ts";
import type { OwnerId } from "../join-options.ts";
import type { ExportedEscrow, ExportedInventory, ExportedItem, ItemPath, OwnerData } from "./owner-data.ts";
import { keysUnder, type Outside, ownerKeyOf } from "./script.ts";

const MAX_READS = 8;

export async function exportOwner(outside: Outside, owner: OwnerId): Promise<Outcome<OwnerData>> {
  const mainKey = ownerKeyOf(owner);
  const stored = await loadTogether(outside, mainKey);
  if (!stored) return refusal("busy", `The items of ${quote(owner)} kept changing while they were read. Try again.`);
  const versions = new Map<string, number>();
  const extra = new Map<string, ExportedInventory>();
  const escrows: ExportedEscrow[] = [];
  let main: ExportedInventory | undefined;
  for (const [key, rows] of stored) {
    const inventory = await inSlices(toExported(outside.catalog, rows, versions));
    if (key === mainKey) main = inventory;
    else if (inventory && isParcelKey(key)) escrows.push(toEscrow(rows, inventory));
    else if (inventory) extra.set(decodeURIComponent(key.slice(mainKey.length + 1)), inventory);
  }
  if (!main && extra.size === 0) return refusal("not_found", `${quote(owner)} has no saved inventory.`);
  const rest = withoutEmpty({ extra: Object.fromEntries(extra), escrows, versions: Object.fromEntries(versions) });
  return { ok: true, value: { ...main, ...rest } };
}

function toEscrow({ inventories: [row] }: StoredRows, { items = [] }: ExportedInventory): ExportedEscrow {
  const { state = {} } = parseVersioned<InventoryData>(row?.data as string);
  const { escrow, notBefore: returnAt } = labelOf({ state });
  const module = escrow?.module as string;
  const own = withoutEmpty({ state: state[`$${module}`] as ItemState | undefined });
  return {
    module,
    ...(returnAt !== undefined && { returnAt }),
    ...own,
    items: items.map(({ place: _, ...item }) => item),
  };
}

async function escrowKeys({ store, saving }: Outside, mainKey: string): Promise<string[]> {
  const mail = (await withTimeout(store.waitingGrants([mainKey]), saving.timeoutMs)).map(readMessage);
  return mail.flatMap((message) => (message.type === "parcel" && message.escrow ? message.parcel : []));
}

/**
 * Keys are loaded one by one, so an item that moves between two of them could be seen twice, or not at all.
 * They are therefore read until two rounds agree.
 */
async function loadTogether(outside: Outside, mainKey: string): Promise<Map<string, StoredRows> | undefined> {
  let previous: string | undefined;
  for (let round = 0; round < MAX_READS; round++) {
    const extra = (await keysUnder(outside, `${mainKey}/`)).filter((key) => !isParcelKey(key));
    const keys = [mainKey, ...extra, ...(await escrowKeys(outside, mainKey))];
    const stored = new Map<string, StoredRows>();
    for (const key of keys) stored.set(key, await withTimeout(outside.store.load(key), outside.saving.timeoutMs));
    // An item may have been listed just before the load.
    if (keys.length === 1 && (await escrowKeys(outside, mainKey)).length === 0) return stored;
    const stacks = [...stored.values()].map(({ items }) => items.map(({ id, quantity }) => `${id} ${quantity}`).sort());
    const summary = JSON.stringify(stacks);
    if (summary === previous) return stored;
    previous = summary;
  }
  return undefined;
}

/** Adds the kinds that it meets to `versions`. */
function* toExported(
  catalog: Catalog,
  stored: StoredRows,
  versions: Map<string, number>,
): Job<ExportedInventory | undefined> {
  const inventories = stored.inventories.map(({ id, data }) => ({ ...parseVersioned<InventoryData>(data), id }));
  const main = inventories.find((data) => data.template !== INBOX && !isStamp(data));
  if (!main) return undefined;
  const rows = stored.items.map((row) => ({ row, ...parsePlace(row.place).place })).sort(byPlace);
  const ids = new Set([main.id, ...stored.items.map(({ id }) => id)]);
  const inboxId = inventories.find(({ template }) => template === INBOX)?.id;
  // As in a load, the inbox also gets the items whose bag has gone to another owner.
  const children = Map.groupBy(rows, ({ parent }) => (ids.has(parent) ? parent : INBOX));
  const tree = new Tree(catalog, { prefix: "~", issued: 0, seed: 0, random: seededRandom });
  const found = new Map<string, { item: ExportedItem; path: ItemPath }>();

  function* treesIn(holder: string, path: ItemPath | undefined): Job<ExportedItem[]> {
    const items: ExportedItem[] = [];
    for (const { row, parent, ...place } of children.get(holder) ?? []) {
      const own = path && [...path, items.length];
      const contents = children.has(row.id) ? yield* treesIn(row.id, own) : undefined;
      const isPlaced = parent === holder || parent === inboxId;
      const item = { ...toItem(tree, row, versions), ...(isPlaced && { place }), ...(contents && { contents }) };
      if (own) found.set(row.id, { item, path: own });
      items.push(item);
      yield;
    }
    return items;
  }
  const [items, inbox] = [yield* treesIn(main.id, []), yield* treesIn(INBOX, undefined)];

  const template = currentTemplate(catalog, main.template);
  const { quickSlots = {}, state = {}, examined = [], maxWeight, unlockedSlots, cooldowns } = main;
  const slotCount = catalog.template(template)?.quickSlots ?? Infinity;
  const slots = Object.entries(quickSlots).filter(([slot, id]) => Number(slot) <= slotCount && found.has(id));
  const held = found.get(main.hand ?? "");
  const definition = held && catalog.definition(held.item.kind);
  const settings = withoutEmpty({
    inbox,
    state: gameFieldsOf(state),
    unlockedSlots,
    quickSlots: Object.fromEntries(slots.map(([slot, id]) => [slot, found.get(id)?.path ?? []])),
    hand: definition && settingsOf(definition, carriable) ? held?.path : undefined,
    examined: examined.map((kind) => (catalog.renamedKinds.get(kind) ?? kind) as Kind),
    cooldowns,
  });
  return { template: template as TemplateId, items, ...settings, ...(maxWeight !== undefined && { maxWeight }) };
}

/** As today's catalog has it or, if that cannot make it, as it was stored. */
function toItem(tree: Tree, row: StoredItem, versions: Map<string, number>): ExportedItem {
  const upgraded = upgrade(tree.catalog, row);
  const usable = upgraded && completeTraits(tree, row.id, upgraded) && upgraded;
  if (usable) versions.set(usable.definition.kind, usable.definition.version);
  const marked = usable ? usable.state : stateFromText(row.state);
  const { [SECRETS_FIELD]: _, ...state } = marked;
  return {
    kind: usable ? usable.definition.kind : (row.kind as Kind),
    quantity: (usable ?? row).quantity,
    ...(!usable && { version: row.version }),
    ...withoutEmpty({ state, serverOnly: markedFields(marked) }),
  };
}

type Spot = { readonly container: string; readonly x?: number; readonly y?: number; readonly slot?: number | string };

/** Stores return rows in any order, and equal inventories should have equal exports. */
function byPlace(a: Spot, b: Spot): number {
  for (const field of ["container", "slot", "y", "x"] as const) {
    const [first = 0, second = 0] = [a[field], b[field]];
    if (first !== second) return first < second ? -1 : 1;
  }
  return 0;
}

function withoutEmpty<Fields extends Record<string, object | undefined>>(fields: Fields): Partial<Fields> {
  const filled = Object.entries(fields).filter(([, value]) => value && Object.keys(value).length > 0);
  return Object.fromEntries(filled) as Partial<Fields>;
}
