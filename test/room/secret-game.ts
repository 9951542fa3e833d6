import { createCatalog, defineFragment } from "colyseus-inventory";
import { definitions } from "../support/catalog.ts";

const fields = {
  tag: "game/curse",
  settings: (z) => z.strictObject({}),
  state: (z) => z.object({ curse: z.string().optional(), strength: z.int().max(9).optional() }),
};

/** Both fields are optional, so even having one is a secret. It draws a number only for a cursed item. */
export const curse = defineFragment({
  ...fields,
  serverOnly: ["curse", "strength"],
  create: (_, { state, random }) => (state.curse ? { strength: Math.floor(random() * 9) } : {}),
});

/** The same fragment after the game has made one field public. */
export const openCurse = defineFragment({ ...fields, serverOnly: ["strength"] });

const stack = { "inventory/stackable": { maxStack: 10 } };

/** Without `fragment` it is a release that has never heard of curses. `tagged: false` has it on no kind. */
export function release(fragment?, { tagged = true, version = 1, ...options } = {}) {
  const cursed = fragment && tagged ? { "game/curse": {} } : {};
  const item = (kind, tags) => ({ kind, name: kind, version, tags: { ...tags, ...cursed } });
  const items = [
    item("potion", { ...stack, "item/consumable": { uses: 2, effect: "drink" } }),
    item("dust", stack),
    item("scroll", { "item/consumable": { effect: "read" } }),
    item("wand", {
      "item/carriable": {},
      "item/foldable": { foldedSize: { w: 1, h: 1 } },
      "equipment/slot": { slots: ["Head", "Arms", "Body"] },
    }),
  ];
  const recipes = [{ id: "brew", inputs: [{ kind: "dust", quantity: 2 }], outputs: [{ kind: "potion" }] }];
  const inventories = [{ ...definitions.inventories[0], id: "hero", quickSlots: 3 }];
  return createCatalog([definitions, { items, recipes, inventories }], {
    fragments: fragment ? [fragment] : [],
    ...options,
  });
}

export const effects = { drink: ({ item }) => ({ drunk: item }), read: () => {} };
