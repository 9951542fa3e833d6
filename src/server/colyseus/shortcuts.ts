// Each shortcut of the plugin's encoder is tried on a short game before any room takes it.
import { isDeepStrictEqual } from "node:util";
import { type Client, ClientState } from "@colyseus/core";
import { Decoder, MapSchema, schema } from "@colyseus/schema";
import { FieldSchema, InventorySchema, ItemSchema, inventoryField } from "../../../schema/index.ts";
import { FieldEncoder, type Shortcuts } from "./field-encoder.ts";
import { shortcut } from "./internals.ts";

const ProbeState = schema({ field: inventoryField() });

/** Whether two clients have exactly their own entries after each step. */
function keepsClientsInSync(shortcuts: Shortcuts): boolean {
  const encoder = new FieldEncoder({ index: 0, refIds: { nextUniqueId: 1 } }, shortcuts);
  const { inventories } = encoder.root;
  const createViewer = () => {
    const client = { state: ClientState.JOINED } as Client;
    const [view, decoder] = [encoder.createView({ client }), new Decoder(new ProbeState())];
    const [entry, item] = [new InventorySchema(), new ItemSchema().assign({ x: 0 })];
    entry.items.set("item", item);
    return { client, view, decoder, entry, item };
  };
  const [a, b] = [createViewer(), createViewer()];
  const steps = [
    () => [inventories.set("a", a.entry), a.view.add(a.entry)],
    () => [inventories.set("b", b.entry), b.view.add(b.entry)],
    () => [a.item.assign({ x: 1, locked: true }), b.item.assign({ y: 2 })],
    () => a.item.assign({ state: new MapSchema({ name: new FieldSchema({ json: "1" }) }) }),
    () => [a.entry.items.set("new", new ItemSchema().assign({ x: 3 })), b.view.add(a.entry)],
    () => [a.item.state?.get("name")?.assign({ json: "2" }), a.entry.items.delete("new"), b.item.assign({ x: 4 })],
    () => [a.view.remove(a.entry), a.item.assign({ x: 5 }), b.view.remove(b.entry), inventories.delete("b")],
  ];
  return steps.every((step) => {
    step();
    const parts = encoder.patch();
    return [a, b].every(({ client, view, decoder }) => {
      decoder.decode(parts.get(client) ?? new Uint8Array());
      const held = [...inventories].filter(([, entry]) => view.stateView.has(entry));
      const expected = Object.fromEntries(held.map(([key, entry]) => [key, entry.toJSON()]));
      return isDeepStrictEqual(decoder.state.field.inventories.toJSON(), expected);
    });
  });
}

const maySortChanges = shortcut(() => keepsClientsInSync({ sortChanges: true, compactItems: false }));
const mayCompactItems = shortcut(() => keepsClientsInSync({ sortChanges: maySortChanges(), compactItems: true }));

/** Those that work on this version of Colyseus. */
export function safeShortcuts(): Shortcuts {
  return { sortChanges: maySortChanges(), compactItems: mayCompactItems() };
}
