// The model of what one room must hold: plain maps, changed only by the commits that the room announces.
import assert from "node:assert/strict";
import { catalog, WORTH } from "./game.ts";
import { feeIn } from "./market.ts";
import { Placement } from "./placement.ts";

const total = (items, ofKind) => [...items].reduce((sum, { kind, quantity }) => sum + ofKind(kind) * quantity, 0);

export class Model {
  commits = 0;
  /** By id: `{ record, items }`. Loading is not announced, so a loaded inventory starts as it is first seen. */
  #inventories = new Map();
  #plugin;
  #placement;

  constructor(plugin, fail) {
    [this.#plugin, this.#placement] = [plugin, new Placement(plugin)];
    // Refreshing a bank's copy and withdrawing a deposit that has returned are not announced either.
    plugin.engine.observe((changes, cause) => {
      if (cause !== "load" && cause !== "unload") return;
      const ids = changes.flatMap(({ inventory, from }) => [inventory, from]);
      this.forget(
        ids.filter(
          (id) =>
            ["depot", "stall"].includes(id) || ["bank", "$marker"].includes(plugin.inventoryOf(id ?? "")?.template),
        ),
      );
    });
    plugin.on("commit", (changes) => {
      try {
        this.commits++;
        this.#commit(changes);
      } catch (error) {
        fail(error);
      }
    });
  }

  /** For inventories that are being loaded again. */
  forget(ids) {
    for (const id of ids) this.#inventories.delete(id);
  }

  /** Made less destroyed is what is held, and whatever was not committed has left no trace. */
  check() {
    const plugin = this.#plugin;
    const inventories = new Set(plugin.inventories().map(({ id }) => id));
    this.forget([...this.#inventories.keys()].filter((id) => !inventories.has(id)));
    let held = 0;
    for (const id of inventories) {
      const [record, items] = [plugin.inventoryOf(id), plugin.items(id)];
      const actual = () => ({ record, items: new Map(items.map((item) => [item.id, item])) });
      const expected = this.#inventories.get(id);
      held += items.length;
      const same = expected?.items.size === items.length && items.every((item) => expected.items.get(item.id) === item);
      if (same && expected.record === record) continue;
      if (expected) assert.deepEqual(actual(), expected);
      this.#inventories.set(id, actual());
    }
    // No public read can find an item that is nowhere.
    assert.equal(plugin.engine.tree.items.size, held, "an item is in no inventory, or in two");
    this.#placement.check([...inventories]);
  }

  #commit(changes) {
    for (const { type, inventory, before, after } of changes) {
      if (type !== "inventory" || !after) continue;
      if (!before) this.#inventories.set(inventory, { record: after, items: new Map() });
      else if (this.#inventories.has(inventory)) this.#inventories.get(inventory).record = after;
    }
    const touched = [...new Set(changes.map(({ inventory }) => this.#inventories.get(inventory)))].filter(Boolean);
    const weigh = ({ items }) => total(items.values(), (kind) => catalog.definition(kind).weight);
    const weights = touched.map(weigh);
    const [made, destroyed] = [[], []];
    for (const { type, inventory, from, item, before } of changes.filter(({ item }) => item)) {
      this.#inventories.get(from ?? inventory)?.items.delete(item.id);
      if (type !== "removed") this.#inventories.get(inventory)?.items.set(item.id, item);
      if (type === "added" || type === "changed") made.push(item);
      if (type === "removed" || type === "changed") destroyed.push(before ?? item);
    }
    for (const { type, inventory, after } of changes) {
      if (type !== "inventory" || after) continue;
      assert.ok(!this.#inventories.get(inventory)?.items.size, `${inventory} went with items still in it`);
      this.#inventories.delete(inventory);
    }
    if (changes.some(({ reason }) => reason === "undo")) return;
    for (const [index, each] of touched.entries()) {
      const most = Math.max(weights[index], each.record.maxWeight ?? Infinity);
      assert.ok(weigh(each) <= most, `${each.record.id} gained weight past its limit`);
    }
    // A shop makes and destroys money. The ledger checks its deals against the store.
    if (changes.some(({ reason }) => reason?.startsWith("shop"))) return;
    if (changes.some(({ reason }) => reason === "grant" || reason === "edit")) return;
    const sale = changes.find(({ before, after }) => before?.state.$market && after);
    const [gained, lost] = [made, destroyed].map((items) => total(items, (kind) => WORTH[kind]));
    assert.equal(gained, lost - (sale ? feeIn(sale.after.state) : 0), "a verb changed the worth");
  }
}
