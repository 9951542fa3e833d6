import { createCatalog } from "colyseus-inventory";

export const HTML_NAME = '<img src="x" onerror="window.hacked = true"><b>Note</b>';

export const catalog = createCatalog({
  rarities: [{ id: "rare", name: "Rare", color: "#58a6ff", affixes: 1 }],
  affixes: [{ id: "keen", name: "Keen", attributes: { damage: 4 } }],
  items: [
    { kind: "gem", name: "Gem", weight: 10, icon: "emerald", sounds: { pickup: "clink", drop: "clack" } },
    { kind: "relic", name: "Relic", description: "It is cursed.", tags: { "item/examinable": { examineDuration: 0 } } },
    { kind: "anvil", name: "Anvil", weight: 9000, icon: "anvil" },
    { kind: "key", name: "Key", icon: "key" },
    { kind: "note", name: HTML_NAME, description: HTML_NAME },
    { kind: "hook", name: "Hook", shape: ["XXX", "X.."], icon: "grapple" },
    { kind: "coin", name: "Coin", icon: "two-coins", tags: { "inventory/stackable": { maxStack: 50 } } },
    {
      kind: "potion",
      name: "Potion",
      icon: "round-potion",
      tags: { "inventory/stackable": { maxStack: 5 }, "item/consumable": { effect: "heal" } },
    },
    { kind: "rod", name: "Rod", size: { w: 3, h: 1 }, tags: { "item/foldable": { foldedSize: { w: 1, h: 1 } } } },
    { kind: "coal", name: "Coal", tags: { "item/fuel": { burnMs: 60_000 } } },
    {
      kind: "stove",
      name: "Stove",
      tags: {
        "inventory/storage": { containers: { input: { slots: 1 }, output: { slots: 1 } } },
        "item/station": { input: "input", output: "output" },
      },
    },
    { kind: "ring", name: "Ring", tags: { "item/bound": {} } },
    { kind: "meal", name: "Meal", tags: { "item/consumable": { effect: "heal", useDuration: 25_000 } } },
    {
      kind: "salve",
      name: "Salve",
      icon: "health-potion",
      tags: { "item/consumable": { uses: 3, cooldownMs: 60_000 } },
    },
    { kind: "trunk", name: "Trunk", tags: { "inventory/storage": { grid: { w: 9, h: 9 } } } },
    { kind: "cape", name: "Cape", tags: { "equipment/slot": { slots: ["Backpack"] } } },
    { kind: "helmet", name: "Helmet", icon: "barbute", tags: { "equipment/slot": { slots: ["Head"] } } },
    {
      kind: "sword",
      name: "Sword",
      description: "It has seen better days.",
      icon: "broadsword",
      weight: 1200,
      size: { w: 1, h: 3 },
      tags: { "item/rarity": {}, "item/affixes": {}, "item/durability": { max: 80 }, "item/carriable": {} },
    },
    {
      kind: "bag",
      name: "Bag",
      icon: "knapsack",
      size: { w: 2, h: 2 },
      tags: {
        "equipment/slot": { slots: ["Backpack"] },
        "inventory/storage": { grid: { w: 3, h: 3 }, maxWeight: 2000, texture: "leather" },
      },
    },
  ],
  inventories: [
    {
      id: "player",
      maxWeight: 12_000,
      quickSlots: 4,
      containers: {
        worn: { equipment: ["Head", "Backpack"] },
        pack: { grid: { w: 6, h: 4 } },
        pouch: { grid: { w: 3, h: 3, mask: [".X.", "XXX", ".X."] } },
        keys: { slots: "unlimited", accepts: ["key"] },
      },
    },
    { id: "crate", containers: { crate: { grid: { w: 4, h: 3 } } } },
    { id: "vault", containers: { vault: { grid: { w: 10, h: 200 } } } },
    { id: "heap", containers: { heap: { slots: "unlimited" } } },
    { id: "statue", containers: { statue: { equipment: ["Head"], fixed: true } } },
    {
      id: "kiln",
      containers: { input: { slots: 1 }, fuel: { slots: 1 }, output: { slots: 1 } },
      station: { fuel: "fuel" },
    },
    { id: "old-chest", containers: { main: { grid: { w: 2, h: 2 } } } },
  ],
  recipes: [
    { id: "gem", inputs: [{ kind: "coin", quantity: 5 }], outputs: [{ kind: "gem" }] },
    { id: "melt", station: "stove", durationMs: 50_000, inputs: [{ kind: "key" }], outputs: [{ kind: "gem" }] },
    { id: "bake", station: "kiln", durationMs: 50_000, inputs: [{ kind: "key" }], outputs: [{ kind: "gem" }] },
  ],
});
