// The simulated game. Its economy is closed: only grants, edits from outside, the mint's margin and the market's fee
// change the worth of all that is stored.
import { createCatalog, defineFragment, defineVerb } from "colyseus-inventory";

export const USERS = ["a", "b", "c", "d", "e"];
/** For whom scattered loot is reserved. */
export const FAVOURED = "a";
export const WORLDS = ["north", "south"];
export const [REACH, SIGHT] = [2, 4];
export const SAVING = { takeoverMs: 600, timeoutMs: 2000, grantPollMs: 1000 };
export const [PENDING_PARCELS, RETURN_MS] = [2, 4000];
export const BANKS = ["guild", "town"].map((name) => ({ name, template: "bank" }));
/** An extra inventory that all players have a claim on. */
export const LOCKER = { owner: "clan", name: "locker" };
/** What the mint keeps of each ingot that it sells. All its other deals are even. */
export const MARGIN = 2;
export const WORTH = {
  coin: 1,
  ingot: 10,
  sword: 100,
  guard: 7,
  helmet: 1000,
  bag: 10_000,
  berry: 0,
  receipt: 0,
  "berry/mush": 0,
  hamper: 0,
  furnace: 0,
  implant: 0,
};

const stack = (maxStack) => ({ "inventory/stackable": { maxStack } });
const item = (kind, tags, size?) => ({ kind, name: kind, weight: 10, tags, ...(size && { size }) });
/** It takes only what is worth nothing, so it may be destroyed with its contents. */
const basket = { slots: 3, accepts: ["berry"], rates: { spoilage: 0.5 } };
const secret = defineFragment({
  tag: "game/secret",
  settings: (z) => z.strictObject({}),
  state: (z) => z.object({ secret: z.string() }),
  serverOnly: ["secret"],
  create: () => ({ secret: "SERVER-ONLY" }),
});

export const catalog = createCatalog(
  {
    items: [
      item("coin", stack(30)),
      item("ingot", { ...stack(5), "item/value": { price: 10 } }),
      item(
        "sword",
        {
          "game/secret": {},
          "item/carriable": {},
          "item/foldable": { foldedSize: { w: 1, h: 1 } },
          "inventory/storage": { containers: { hilt: { slots: 1, attachment: true, accepts: ["guard"] } } },
        },
        { w: 1, h: 3 },
      ),
      item("guard", { "game/secret": {}, "item/attachment": { extends: { down: 1 } } }),
      item("helmet", {
        "equipment/slot": { slots: ["Head"] },
        "item/examinable": { examineDuration: 50 },
        "item/durability": {},
      }),
      item(
        "bag",
        { "equipment/slot": { slots: ["Backpack"] }, "inventory/storage": { grid: { w: 3, h: 3 } } },
        { w: 2, h: 2 },
      ),
      item("berry", {
        ...stack(5),
        "item/consumable": { effect: "eat", useDuration: 100 },
        "item/perishable": { lifeMs: 8000, into: "berry/mush" },
      }),
      item("berry/mush", { ...stack(2), "item/perishable": { lifeMs: 2000 }, "item/fuel": { burnMs: 500 } }),
      // These two are worth nothing, and end while they hold what is worth something.
      item("hamper", { "inventory/storage": { grid: { w: 2, h: 3 } }, "item/rental": { lifeMs: 3000 } }),
      item("furnace", {
        "inventory/storage": {
          containers: {
            input: { slots: 1, auto: false },
            fuel: { slots: 1, auto: false },
            output: { slots: 1, auto: false },
          },
        },
        "item/station": { fuel: "fuel" },
        "item/rental": { lifeMs: 6000 },
      }),
      item("implant", { "equipment/slot": { slots: ["Spine"] } }),
      { ...item("receipt", { ...stack(1e9), "item/bound": {} }), weight: 0 },
    ],
    inventories: [
      {
        id: "player",
        maxWeight: 2000,
        quickSlots: 3,
        containers: {
          equipment: { equipment: true, public: true },
          body: { equipment: ["Spine"], fixed: true },
          pockets: { grid: { w: 5, h: 4 } },
          basket: { ...basket, maxUnits: 12, ordered: true, preferred: true },
        },
      },
      { id: "stall", containers: { basket } },
      { id: "bank", containers: { main: { grid: { w: 5, h: 5 }, rates: { spoilage: 2 } } } },
      { id: "kiln", containers: { input: { slots: 2 }, output: { slots: 1 } }, station: {} },
      { id: "crate", containers: { main: { grid: { w: 5, h: 5 } } } },
    ],
    recipes: [
      { id: "melt", inputs: [{ kind: "coin", quantity: 10 }], outputs: [{ kind: "ingot" }] },
      {
        id: "smelt",
        station: "furnace",
        durationMs: 700,
        inputs: [{ kind: "coin", quantity: 10 }],
        outputs: [{ kind: "ingot" }],
      },
      {
        id: "cast",
        station: "kiln",
        durationMs: 300,
        inputs: [{ kind: "coin", quantity: 10 }],
        outputs: [{ kind: "ingot" }],
      },
      { id: "mint", inputs: [{ kind: "ingot" }], outputs: [{ kind: "coin", quantity: 10 }] },
      // A receipt never leaves its maker, so their number says how many of these requests took effect.
      { id: "receipt", inputs: [], outputs: [{ kind: "receipt" }] },
    ],
    shops: [
      {
        id: "mint",
        currency: "coin",
        sells: [
          { kind: "ingot", price: WORTH.ingot + MARGIN, stock: 1e6 },
          { kind: "coin", quantity: 10, barter: [{ kind: "ingot" }], stock: 2, restockMs: 3000 },
          { kind: "berry", price: 0, limit: 2, restockMs: 2000 },
        ],
        buys: { accepts: ["ingot"] },
      },
    ],
    spawners: [{ id: "bush", position: { x: 1, y: 0 }, kind: "berry", respawnMs: 3000, despawnMs: 9000 }],
  },
  { fragments: [secret] },
);

/** The game's own verb. It spends berries, and gives a receipt and counts it in the inventory's state. */
export const tithe = defineVerb({
  name: "game/tithe",
  input: (z, f) => z.strictObject({ berries: z.array(f.item("take")).max(2) }),
  codes: ["no_berry"],
  run({ tx, inventory, refuse }, { berries }) {
    for (const id of berries) tx.item(id)?.kind === "berry" ? tx.remove(id) : refuse("no_berry", "Only berries.");
    tx.add("receipt", { parent: inventory });
    tx.setInventoryState(inventory, { tithes: (tx.inventoryOf(inventory).state.tithes ?? 0) + 1 });
  },
});

/** It trades a berry for a stall with a berry in it and one beside it, and takes down another stall. */
export const build = defineVerb({
  name: "game/build",
  input: (z, f) => z.strictObject({ x: z.number(), replaces: f.id("world/chest").optional() }),
  run({ tx, inventory, use, refuse }, { x, replaces }) {
    const [world, position] = [use("world"), { x, y: 0 }];
    if (replaces && !world.chest(replaces).state.builder) refuse("not_accepted", "Nobody built that.");
    if (replaces) world.within(tx).removeChest(replaces);
    const stall = world
      .within(tx)
      .addChest({ template: "stall", position, despawnMs: 3000, state: { builder: "SERVER-ONLY" } });
    tx.add("berry", { parent: stall.inventory });
    world.within(tx).addItem({ kind: "berry", position, despawnMs: 3000 });
    // Last, so that a lack of berries takes back all of the above.
    tx.spend("berry", { parent: inventory });
    return stall;
  },
});

/** Counts in a bank's state, so that the store says how many such changes took effect. */
export function sign(tx, bank) {
  tx.setInventoryState(bank, { signatures: (tx.inventoryOf(bank).state.signatures ?? 0) + 1 });
}

/** Names its bank in no field that is checked, so its room finds out only as it runs that it needs a turn. */
export const endorse = defineVerb({
  name: "game/endorse",
  input: (z) => z.strictObject({ bank: z.string() }),
  run({ tx, player, refuse }, { bank }) {
    if (player.opened.get(bank)?.access !== "full") refuse("not_accepted", "Only members sign.");
    sign(tx, bank);
  },
});
