import { createCatalog } from "colyseus-inventory";
import { createInventoryUi } from "colyseus-inventory/ui";
import { give, HERE, join, startGame, until, value } from "../support/game.ts";
import { afterTest } from "../support/server.ts";

const CELL = 10;
const wornOn = (slot: string) => ({ "equipment/slot": { slots: [slot] } });

const catalog = createCatalog({
  rarities: [{ id: "rare", name: "Rare", color: "#58a6ff", affixes: 1 }],
  affixes: [{ id: "keen", name: "Keen", category: "prefix", attributes: { damage: 4 } }],
  sets: [
    {
      id: "wolf",
      name: "Wolf",
      bonuses: [
        { pieces: 1, attributes: { speed: 1 } },
        { pieces: 2, abilities: ["howl"] },
      ],
    },
  ],
  items: [
    { kind: "gem", name: "Gem", description: "It shines." },
    { kind: "ring", name: "Ring", tags: { "item/bound": {} } },
    { kind: "coin", name: "Coin", tags: { "inventory/stackable": { maxStack: 50 } } },
    { kind: "sword", name: "Sword", size: { w: 1, h: 3 }, tags: { "item/rarity": {}, "item/affixes": {} } },
    { kind: "hood", name: "Hood", tags: { ...wornOn("Head"), "equipment/set": { id: "wolf" } } },
    { kind: "pelt", name: "Pelt", tags: { ...wornOn("Back"), "equipment/set": { id: "wolf" } } },
    {
      kind: "sack",
      name: "Sack",
      size: { w: 2, h: 2 },
      tags: { ...wornOn("Back"), "inventory/storage": { grid: { w: 3, h: 3 } } },
    },
    { kind: "purse", name: "Purse", tags: { "inventory/storage": { grid: { w: 1, h: 1 } } } },
    { kind: "meal", name: "Meal", tags: { "item/consumable": { useDuration: 20_000 } } },
    { kind: "salve", name: "Salve", tags: { "item/consumable": { uses: 3, cooldownMs: 60_000 } } },
    { kind: "fish", name: "Fish", tags: { "item/perishable": { lifeMs: 5_430_000 } } },
    {
      kind: "gun",
      name: "Gun",
      weight: 1000,
      tags: {
        "equipment/attributes": { damage: 10 },
        "inventory/storage": { containers: { well: { slots: 1, attachment: true } } },
      },
    },
    {
      kind: "drum",
      name: "Drum",
      weight: 200,
      tags: {
        "equipment/attributes": { damage: 2 },
        "inventory/storage": { containers: { main: { slots: 1, maxUnits: 30 } } },
      },
    },
  ],
  inventories: [
    {
      id: "player",
      quickSlots: 2,
      containers: {
        pack: { grid: { w: 5, h: 5 } },
        worn: { equipment: ["Head", "Back"] },
        brand: { equipment: ["Head"], fixed: true, auto: false },
      },
    },
    { id: "crate", containers: { main: { grid: { w: 2, h: 2 } } } },
  ],
});

/** Left to right: the pack, then a column of slots, then a chest. The ground lies behind them all. */
export const AT = {
  head: { x: 105, y: 5 },
  back: { x: 105, y: 15 },
  brand: { x: 105, y: 25 },
  quick1: { x: 5, y: 105 },
  quick2: { x: 15, y: 105 },
  crate: { x: 205, y: 5 },
  ground: { x: 500, y: 500 },
  nowhere: { x: -50, y: -50 },
};

export const cell = (x: number, y: number) => ({ x: (x + 0.5) * CELL, y: (y + 0.5) * CELL });

/** A player in a real room, with a screen that is only rectangles. */
export async function openScreen(options = {}, gameOptions = {}, joinOptions = {}) {
  const { room, plugin, world } = await startGame({ catalog, ...gameOptions });
  const { inventory, caughtUp } = await join(room, joinOptions);
  const ui = createInventoryUi(inventory, options);
  afterTest(() => ui.dispose());
  const parent = inventory.id;
  const add = (target: object, { x, y }, cells = 1) => {
    const rect = { x: x - CELL / 2, y: y - CELL / 2, width: cells * CELL, height: cells * CELL };
    return ui.addSurface({ ...target, rect: () => rect });
  };
  add({ label: "Ground" }, cell(0, 0), 100);
  add({ parent, container: "pack" }, cell(0, 0), 5);
  add({ parent, container: "worn", slot: "Head" }, AT.head);
  add({ parent, container: "worn", slot: "Back" }, AT.back);
  add({ parent, container: "brand", slot: "Head" }, AT.brand);
  add({ quickSlot: 1 }, AT.quick1);
  add({ quickSlot: 2 }, AT.quick2);

  const settled = async () => {
    await until(inventory, () => inventory.pending().length === 0);
    await caughtUp();
  };
  const hold = (from, to) => {
    ui.pointerDown(from);
    ui.pointerMove(to);
    return ui.state().drag?.verdict;
  };
  return {
    room,
    plugin,
    inventory,
    ui,
    add,
    hold,
    settled,
    async put(kind: string, place: object, addOptions?: object) {
      const { id } = give(
        plugin,
        kind,
        "parent" in place ? place : { parent, container: "pack", ...place },
        addOptions,
      );
      await caughtUp();
      return inventory.item(id);
    },
    async openCrate() {
      value(world.addChest({ id: "crate", template: "crate", position: HERE }));
      const id = value(await inventory.open("crate"));
      return { id, remove: add({ parent: id, container: "main" }, AT.crate, 2) };
    },
    /** Returns the verdict that was shown. */
    async drag(from, to) {
      const verdict = hold(from, to);
      ui.pointerUp(to);
      await settled();
      return verdict;
    },
    press: (...keys: string[]) => keys.map((key) => ui.keyDown({ key })),
    placeOf({ id }) {
      const { container, x, y, rot, slot } = plugin.item(id).place;
      return `${container} ${slot ?? [x, y, rot]}`;
    },
  };
}
