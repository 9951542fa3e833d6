import { type Catalog, createCatalog } from "../../src/entries/server.ts";

/** Items in an inventory. Ten times as many, with their bags, are just within its limit. */
export const ITEMS = 1800;

const storage = (slots: number | "unlimited"): object => ({ "inventory/storage": { containers: { main: { slots } } } });

const definitions = {
  items: [
    { kind: "gem", name: "Gem", weight: 1 },
    { kind: "plank", name: "Plank", weight: 1, size: { w: 1, h: 3 } },
    { kind: "shield", name: "Shield", weight: 1, size: { w: 2, h: 2 } },
    { kind: "coin", name: "Coin", weight: 1, tags: { "inventory/stackable": { maxStack: 1_000_000 } } },
    { kind: "pouch", name: "Pouch", tags: storage(10) },
    { kind: "satchel", name: "Satchel", tags: { "inventory/storage": { grid: { w: 5, h: 3 }, maxWeight: 10 } } },
    { kind: "arrow", name: "Arrow", tags: { "inventory/stackable": { maxStack: 5 } } },
    {
      kind: "quiver",
      name: "Quiver",
      tags: { "inventory/storage": { containers: { main: { slots: 2, accepts: ["arrow"], preferred: true } } } },
    },
    { kind: "sack", name: "Sack", tags: storage("unlimited") },
  ],
  inventories: [
    { id: "grid", containers: { main: { grid: { w: 64, h: 1024 } } } },
    { id: "list", containers: { main: { slots: "unlimited" } } },
    { id: "bags", containers: { main: { slots: "unlimited", accepts: ["pouch", "satchel", "quiver"] } } },
    { id: "tiny", containers: { main: { slots: 1 } } },
  ],
  recipes: [{ id: "sell", inputs: [{ kind: "gem" }], outputs: [{ kind: "coin" }] }],
};

export function catalogWith(more: object): Catalog {
  return createCatalog([definitions, more]);
}

export const catalog = catalogWith({});
