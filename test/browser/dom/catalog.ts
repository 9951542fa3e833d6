import { createCatalog } from "colyseus-inventory";

const stackable = { "inventory/stackable": { maxStack: 50 } };

export const catalog = createCatalog({
  items: [
    { kind: "coin", name: "Coin", tags: stackable },
    { kind: "gem", name: "Gem", tags: stackable },
    { kind: "wood/oak", name: "Oak", tags: stackable },
    { kind: "wood/pine", name: "Pine", tags: stackable },
    { kind: "hammer", name: "Hammer" },
    { kind: "ring", name: "Ring", tags: { "item/bound": {} } },
    { kind: "anvil", name: "Anvil", weight: 3000 },
    { kind: "stool", name: "Stool" },
    { kind: "boat", name: "Boat", size: { w: 6, h: 4 } },
    {
      kind: "bag",
      name: "Bag",
      size: { w: 2, h: 2 },
      tags: { "equipment/slot": { slots: ["Back"] }, "inventory/storage": { grid: { w: 3, h: 3 }, maxWeight: 2000 } },
    },
  ],
  inventories: [
    {
      id: "player",
      maxWeight: 12_000,
      quickSlots: 6,
      containers: { worn: { equipment: ["Head", "Back"] }, pack: { grid: { w: 6, h: 4 } } },
    },
    { id: "crate", containers: { main: { grid: { w: 6, h: 8 } } } },
    { id: "workbench", containers: { main: { slots: 2 } } },
  ],
  recipes: [
    { id: "gem", name: "Buy a gem", inputs: [{ kind: "coin", quantity: 5 }], outputs: [{ kind: "gem" }] },
    {
      id: "stool",
      inputs: [{ filter: "wood/", quantity: 3 }],
      tools: [{ kind: "hammer" }],
      outputs: [{ kind: "stool" }],
    },
    { id: "hammer", station: "workbench", inputs: [{ kind: "coin" }], outputs: [{ kind: "hammer" }] },
  ],
});
