import { createCatalog } from "colyseus-inventory";

const stack = (maxStack) => ({ "inventory/stackable": { maxStack } });

export const definitions = {
  items: [
    { kind: "coin", name: "Coin", weight: 2.5, tags: stack(100) },
    { kind: "gem", name: "Gem", weight: 10, tags: { "game/secret": { value: "PRIVATE-TAG" }, "game/shown": "blue" } },
    { kind: "sword", name: "Sword", weight: 1500, size: { w: 1, h: 3 } },
    { kind: "anvil", name: "Anvil", weight: 40_000, size: { w: 2, h: 2 } },
    { kind: "helmet", name: "Helmet", weight: 900, tags: { "equipment/slot": { slots: ["Head"] } } },
    {
      kind: "bag",
      name: "Bag",
      weight: 300,
      size: { w: 2, h: 2 },
      tags: { "equipment/slot": { slots: ["Backpack"] }, "inventory/storage": { grid: { w: 4, h: 4 } } },
    },
  ],
  inventories: [
    {
      id: "player",
      maxWeight: 30_000,
      containers: {
        equipment: { equipment: true, public: true },
        pockets: { grid: { w: 6, h: 4 } },
        belt: { slots: 2, auto: false },
      },
    },
    { id: "starter", containers: { main: { slots: 20 } }, startingItems: [{ kind: "coin", quantity: 10 }] },
    { id: "crate", containers: { main: { grid: { w: 5, h: 5 } } } },
    { id: "tiny", containers: { main: { grid: { w: 1, h: 1 } } } },
    { id: "warehouse", containers: { main: { grid: { w: 80, h: 80 } } } },
  ],
  lootTables: [
    {
      id: "SECRET-TABLE",
      pools: [
        { entries: [{ kind: "sword" }] },
        { rolls: 3, entries: [{ kind: "coin", quantity: { min: 1, max: 90 } }, { kind: "gem" }] },
      ],
    },
  ],
  spawners: [
    { id: "fixed", map: "field", position: { x: 1, y: 0 }, kind: "coin", quantity: { min: 1, max: 100 } },
    { id: "listed", map: "field", position: { x: 2, y: 0, z: 1 }, entries: [{ kind: "gem" }, { kind: "helmet" }] },
    { id: "rolled", map: "field", position: { x: 3, y: 0 }, loot: "SECRET-TABLE" },
    { id: "boxed", map: "field", position: { x: 0, y: 1 }, chest: "crate", loot: "SECRET-TABLE" },
  ],
};

export const catalog = createCatalog(definitions, { publicTags: ["game/shown"] });

/** The catalog with more definitions. */
export function catalogWith(more) {
  return createCatalog([definitions, more]);
}
