// From items to schema objects. Assigning a field its present value sends nothing.
import { MapSchema } from "@colyseus/schema";
import { FieldSchema, type HeldItemSchema, ItemSchema } from "../../../schema/index.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { ItemDefinition, ItemState } from "../../catalog/definitions.ts";
import { rememberedOf } from "../../catalog/derive.ts";
import { BUILT_IN_FRAGMENTS } from "../../catalog/fragments/built-in.ts";
import { mergingReveals, publicState } from "../../catalog/public-state.ts";
import { partsOf } from "../../engine/contents/parts.ts";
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

/** Whether a client may be unable to work out what `derive` gives: it can lack the contents, or a game's fragment. */
function needsDerived(catalog: Catalog, { kind, state }: Omit<Item, "place">): boolean {
  const links = catalog.fragmentsOf(kind);
  return (
    (state !== NO_STATE && rememberedOf(state) !== undefined) ||
    links.some(
      ([each]) =>
        (each.size ?? each.weight ?? each.maxStack ?? each.canStack ?? each.contents) &&
        !BUILT_IN_FRAGMENTS.includes(each),
    ) ||
    mergingReveals(catalog.definition(kind) as ItemDefinition, links, state)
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
  if (entry.derived || needsDerived(catalog, item)) entry.derived = JSON.stringify(catalog.derive(item));
}

/** For those who see an item, but not its contents. */
export function writeParts({ tree, catalog }: SavingEngine, entry: Pick<HeldItemSchema, "parts">, id: string): void {
  const node = tree.items.get(id);
  const parts = (node?.count ? partsOf(node) : []).map(({ record }) => ({
    ...record,
    state: publicState(catalog, record.state),
  }));
  if (parts.length > 0 || entry.parts) entry.parts = parts.length > 0 ? JSON.stringify(parts) : "";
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
  engine: SavingEngine,
  map: MapSchema<ItemSchema>,
  itemIds: Iterable<string>,
  belongs: (node: ItemNode) => boolean,
  seenFrom: "inside" | "outside",
): void {
  const { tree, catalog } = engine;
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
    if (seenFrom === "outside") writeParts(engine, entry, id);
    const locked = seenFrom === "inside" && tree.locks.has(id);
    if (locked || entry.locked) entry.locked = locked;
    if (!known) map.set(id, entry);
  }
}
