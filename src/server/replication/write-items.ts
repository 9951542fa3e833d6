// From items to schema objects. Assigning a field its present value sends nothing.
import { MapSchema } from "@colyseus/schema";
import { FieldSchema, type HeldItemSchema, ItemSchema } from "../../../schema/index.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { ItemDefinition, ItemState } from "../../catalog/definitions.ts";
import { BUILT_IN_FRAGMENTS } from "../../catalog/fragments/built-in.ts";
import { mergingReveals, publicState } from "../../catalog/public-state.ts";
import type { ItemNode } from "../../engine/nodes.ts";
import type { Item, PartialPlace } from "../../engine/records.ts";
import { NO_STATE } from "../../engine/state.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";

/** Makes a replicated map equal to some entries. */
export function writeMap<Value>(map: Map<string, Value>, entries: Iterable<readonly [string, Value]>): void {
  const wanted = new Map(entries);
  for (const key of [...map.keys()]) if (!wanted.has(key)) map.delete(key);
  for (const [key, value] of wanted) map.set(key, value);
}

/** Whether a game's own fragment has a say in what `derive` gives, which a client may then be unable to work out. */
function isDerivedByGame(catalog: Catalog, { kind, state }: Omit<Item, "place">): boolean {
  const links = catalog.fragmentsOf(kind);
  return (
    links.some(
      ([each]) => (each.size ?? each.weight ?? each.maxStack ?? each.canStack) && !BUILT_IN_FRAGMENTS.includes(each),
    ) || mergingReveals(catalog.definition(kind) as ItemDefinition, links, state)
  );
}

/** The state that each map was last written from. Most writes are for a new place or quantity alone. */
const written = new WeakMap<object, ItemState>();

function writeState(catalog: Catalog, entry: Pick<HeldItemSchema, "state">, source: ItemState): void {
  if (entry.state && written.get(entry.state) === source) return;
  const fields = Object.entries(publicState(catalog, source));
  if (fields.length > 0) entry.state ??= new MapSchema<FieldSchema>();
  const { state } = entry;
  if (!state) return;
  written.set(state, source);
  const write = (name: string, json: string): FieldSchema => (state.get(name) ?? new FieldSchema()).assign({ json });
  writeMap(
    state,
    fields.map(([name, value]) => [name, write(name, JSON.stringify(value))]),
  );
}

/** What is the same of an item wherever it is. */
export function writeItemFields(
  catalog: Catalog,
  entry: Pick<HeldItemSchema, "kind" | "quantity" | "state" | "derived">,
  item: Omit<Item, "place">,
): void {
  entry.kind = catalog.kindNumber(item.kind);
  entry.quantity = item.quantity;
  if (entry.state || item.state !== NO_STATE) writeState(catalog, entry, item.state);
  if (entry.derived || isDerivedByGame(catalog, item)) entry.derived = JSON.stringify(catalog.derive(item));
}

export function writePlace(entry: ItemSchema, place: PartialPlace): void {
  entry.parent = place.parent;
  entry.container = place.container ?? "";
  entry.x = place.x ?? 0;
  entry.y = place.y ?? 0;
  if (place.rot || entry.rot) entry.rot = place.rot ?? 0;
  if (place.slot !== undefined || entry.slot) entry.slot = String(place.slot ?? "");
}

export function writeItems(
  { tree, catalog }: SavingEngine,
  map: MapSchema<ItemSchema>,
  itemIds: Iterable<string>,
  belongs: (node: ItemNode) => boolean,
  showLocks: boolean,
): void {
  for (const id of itemIds) {
    const node = tree.items.get(id);
    if (!node || !belongs(node)) {
      map.delete(id);
      continue;
    }
    const known = map.get(id);
    const entry = known ?? new ItemSchema();
    writeItemFields(catalog, entry, node.record);
    writePlace(entry, node.record.place);
    const locked = showLocks && tree.locks.has(id);
    if (locked || entry.locked) entry.locked = locked;
    if (!known) map.set(id, entry);
  }
}
