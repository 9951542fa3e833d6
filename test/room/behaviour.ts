import { createCatalog, defineFragment } from "colyseus-inventory";
import { definitions } from "../support/catalog.ts";
import { join, startGame } from "../support/game.ts";

/** It weighs what is in it, though only the server knows whether it is poisoned, and how much that adds. */
export const liquid = defineFragment({
  tag: "game/liquid",
  settings: (z) => z.strictObject({ grams: z.number() }),
  state: (z) =>
    z.object({ fill: z.number().min(0).max(1), label: z.string().optional(), poison: z.string().optional() }),
  serverOnly: ["poison"],
  create: () => ({ fill: 1 }),
  weight: ({ grams }, previous, { fill, poison }) => previous + grams * fill + (poison ? 1 : 0),
});

const item = (kind, tags, more = {}) => ({ kind, name: kind, tags, ...more });
const heals = (settings) => ({ "item/consumable": { effect: "heal", effectParams: { amount: 5 }, ...settings } });
const stack = { "inventory/stackable": { maxStack: 10 } };

const more = {
  items: [
    item("berry", { ...stack, ...heals({}) }),
    item("flask", { ...stack, ...heals({ uses: 2 }), "equipment/slot": { slots: ["Frontpack"] } }),
    item("bandage", { ...stack, ...heals({ useDuration: 3_600_000 }) }),
    item("salve", { ...stack, ...heals({ useDuration: 30 }) }),
    item("scroll", { ...stack, "item/consumable": { effect: "remote" } }),
    item("potion/red", { ...stack, ...heals({ cooldownMs: 3_600_000, cooldownGroup: "potion" }) }),
    item("potion/blue", { ...heals({ cooldownMs: 1, cooldownGroup: "potion" }) }),
    item("mushroom", { ...stack, ...heals({}), "item/examinable": { examineDuration: 5 } }),
    item("canteen", { "game/liquid": { grams: 1000 } }, { weight: 100 }),
    item("rifle", { "item/foldable": { foldedSize: { w: 2, h: 1 } }, "item/carriable": {} }, { size: { w: 4, h: 1 } }),
    item("torch", { "item/carriable": {}, "equipment/effects": ["light"] }),
    item("pike", { "equipment/slot": { slots: ["Arms"], blocks: ["Frontpack"] }, "equipment/abilities": ["thrust"] }),
    item("mail", {
      "equipment/slot": { slots: ["Body"] },
      "equipment/attributes": { armour: 5 },
      "item/durability": { max: 10 },
    }),
    item("ring", { "equipment/slot": { slots: ["Head"] }, "item/rarity": {}, "item/affixes": {} }, { scheme: "jewel" }),
    item("heirloom", { "item/bound": {} }),
    item("hook", {}, { shape: ["XX", "X."] }),
  ],
  inventories: [
    { ...definitions.inventories[0], id: "hero", quickSlots: 9 },
    { id: "bowl", containers: { main: { grid: { w: 3, h: 2, mask: ["XXX", "X.X"] } } } },
  ],
  schemes: [{ id: "jewel", required: ["item/carriable"], allowed: ["equipment/slot", "item/rarity", "item/affixes"] }],
  rarities: [{ id: "rare", affixes: 1 }],
  affixes: [{ id: "warded", attributes: { armour: { min: 1, max: 1000 } } }],
  lootTables: [{ id: "rings", pools: [{ rolls: 3, entries: [{ kind: "ring" }] }] }],
};

export const catalogWith = (changes = {}) =>
  createCatalog([definitions, { ...more, ...changes }], { fragments: [liquid] });
export const catalog = catalogWith();

/** A room with Alice in it. `healed` lists the effects, and `remote` holds the decision that a scroll waits for. */
export async function startWithAlice(options = {}, extend?) {
  const healed = [];
  const remote = { ...Promise.withResolvers(), asked: Promise.withResolvers(), signal: undefined };
  const effects = {
    heal: ({ params, item: { kind } }) => healed.push(`${kind} ${params.amount}`),
    remote: {
      timeoutMs: options.timeoutMs,
      wait({ signal }) {
        remote.signal = signal;
        remote.asked.resolve();
        return remote.promise;
      },
      handler: () => healed.push("scroll") && { read: true },
    },
  };
  const { timeoutMs, ...rest } = options;
  const game = await startGame({ catalog, template: "hero", effects, ...rest }, extend);
  const alice = await join(game.room, { user: "alice" });
  return { ...game, alice, inventory: alice.inventory, own: alice.own, healed, remote };
}
