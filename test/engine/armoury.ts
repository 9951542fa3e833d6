// A game whose items follow from their contents, and a model of that which shares no code with the engine.
import assert from "node:assert/strict";
import { createCatalog, defineFragment, InventoryEngine } from "colyseus-inventory/engine";
import { ok } from "./game.ts";

const item = (kind, [w, h], tags = {}, weight = 10) => ({ kind, name: kind, weight, size: { w, h }, tags });
const mount = (...accepts) => ({ slots: 1, attachment: true, accepts });
const holds = (containers) => ({ "inventory/storage": { containers } });
const part = (settings) => ({ "item/attachment": settings });
const gives = (attributes) => ({ "equipment/attributes": attributes });
const wolf = (slot) => ({
  "equipment/slot": { slots: [slot] },
  "equipment/set": { id: "wolf" },
  "item/durability": {},
});

/** One cell wider for every three units in it. */
const bulging = defineFragment({
  tag: "game/bulging",
  settings: (z) => z.strictObject({}),
  contents: {
    size: (_, { w, h }, { contents }) => ({
      w: w + Math.floor(contents.reduce((sum, { quantity }) => sum + quantity, 0) / 3),
      h,
    }),
    conflict: (_, { contents }) =>
      contents.filter(({ definition }) => definition.kind === "brick").length > 1 ? "One brick is enough." : undefined,
  },
});

const lightening = defineFragment({
  tag: "game/lightening",
  settings: (z) => z.strictObject({}),
  contents: { weight: (_, previous) => previous / 2 },
});

export const fragments = [bulging, lightening];

export const definitions = {
  items: [
    item("rifle", [3, 1], {
      ...holds({ barrel: mount("barrel"), stock: mount("stock"), well: mount("magazine"), rail: mount("sight") }),
      ...part({ conflicts: ["sight/huge"] }),
      ...gives({ damage: 10 }),
      "equipment/slot": { slots: ["Arms"] },
      "item/foldable": { foldedSize: { w: 2, h: 1 } },
      "item/durability": {},
      "item/carriable": {},
    }),
    item("barrel", [2, 1], { ...holds({ muzzle: mount("muzzle") }), ...part({ extends: { left: 1 } }) }),
    item("muzzle/silencer", [1, 1], {
      ...part({ extends: { left: 1 }, additive: true, conflicts: ["stock/wire"] }),
      ...gives({ noise: -5 }),
      "item/durability": {},
    }),
    item("muzzle/brake", [1, 1], part({ extends: { left: 1 } })),
    item("stock/wood", [2, 1], part({ extends: { right: 1 } })),
    item("stock/wire", [1, 1]),
    item("sight/dot", [1, 1], gives({ aim: 2 })),
    item("sight/huge", [2, 1]),
    item("magazine", [1, 1], {
      ...holds({ rounds: { slots: 2, accepts: ["round"] } }),
      ...part({ extends: { down: 1 } }),
    }),
    item("round", [1, 1], { "inventory/stackable": { maxStack: 5 }, ...gives({ damage: 99 }) }),
    item("knife", [1, 1], { "equipment/slot": { slots: ["Arms"] }, "item/carriable": {}, ...gives({ damage: 3 }) }),
    item("torch", [1, 1], { "item/carriable": {}, ...gives({ light: 1 }) }),
    item("brick", [1, 1], {}, 400),
    item("sack", [1, 1], { ...holds({ main: { slots: 4 } }), "game/bulging": {} }),
    item("purse", [1, 1], { ...holds({ main: { slots: 4 } }), "game/lightening": {} }, 0),
    item("box", [1, 1], holds({ main: { grid: { w: 4, h: 2 } } })),
    item("hood", [1, 1], wolf("Head")),
    item("coat", [1, 1], wolf("Body")),
    item("boots", [1, 1], wolf("Shoes")),
  ],
  sets: [
    {
      id: "wolf",
      bonuses: [
        { pieces: 2, attributes: { warmth: 5 } },
        { pieces: 3, attributes: { warmth: 1 }, abilities: ["howl"] },
      ],
    },
  ],
  inventories: [
    {
      id: "player",
      maxWeight: 1000,
      containers: { gear: { equipment: true, public: true }, main: { grid: { w: 6, h: 3 } } },
    },
    { id: "heap", containers: { main: { slots: "unlimited" } } },
  ],
};

export const catalog = createCatalog(definitions, { fragments });

export const on = (container, kind, ...contents) => ({ kind, place: { container }, contents });
/** 6 by 2. */
export const FULL_RIFLE = {
  kind: "rifle",
  contents: [
    on("barrel", "barrel", on("muzzle", "muzzle/silencer")),
    on("stock", "stock/wood"),
    on("well", "magazine"),
  ],
};

export function newEngine() {
  const engine = new InventoryEngine(catalog);
  for (const id of ["player", "heap"]) ok(engine.createInventory(id, id));
  return engine;
}

export function sizeOf(reads, id) {
  const { w, h } = reads.catalog.sizeOf(reads.item(id));
  return `${w}x${h}`;
}

/** Works out each item's size and weight from the listing alone. */
export function assertAssembled(reads, inventory) {
  const all = reads.items(inventory);
  const inside = ({ id }) => all.filter(({ place }) => place.parent === id);
  const weigh = (each) =>
    (reads.catalog.definition(each.kind).weight * each.quantity + inside(each).reduce((sum, x) => sum + weigh(x), 0)) /
    (each.kind === "purse" ? 2 : 1);
  for (const each of all) {
    const direct = inside(each);
    const kinds = [...direct, ...direct.flatMap(inside)].map(({ kind }) => kind);
    const has = (kind) => Number(kinds.includes(kind));
    const expected = {
      rifle: () => {
        assert.ok(!has("sight/huge") && !(has("muzzle/silencer") && has("stock/wire")), "parts conflict");
        return `${(each.state.folded ? 2 : 3) + has("barrel") + has("muzzle/silencer") + has("stock/wood")}x${1 + has("magazine")}`;
      },
      barrel: () => `${2 + direct.length}x1`,
      sack: () => {
        assert.ok(direct.filter(({ kind }) => kind === "brick").length < 2, "two bricks in a sack");
        return `${1 + Math.floor(direct.reduce((sum, { quantity }) => sum + quantity, 0) / 3)}x1`;
      },
    }[each.kind];
    if (expected) assert.equal(sizeOf(reads, each.id), expected(), `the size of ${each.kind}`);
    assert.equal(reads.totalWeight(each.id), weigh(each), `the weight of ${each.kind}`);
  }
}
