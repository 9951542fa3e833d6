import assert from "node:assert/strict";
import { createCatalog, defineFragment, memoryStore, SavedInventories } from "colyseus-inventory";
import { definitions } from "../support/catalog.ts";
import { give, HERE, join, startGame, value } from "../support/game.ts";
import { curse } from "./secret-game.ts";

const keen = (damage) => ({ id: "keen", attributes: { damage } });
const bare = (id) => ({ id, attributes: {} });

const charges = defineFragment({
  tag: "game/charges",
  settings: (z) => z.strictObject({ max: z.int() }),
  state: (z) => z.object({ charges: z.int().min(0) }),
  stateLimits: (z, { max }) => ({ charges: z.int().max(max) }),
  create: ({ max }) => ({ charges: max }),
});

/** `generous` is an earlier release, in which every limit was wider. */
function release({ generous = false, ...more } = {}) {
  const item = (kind, tags) => ({ kind, name: kind, tags });
  const items = [
    item("mail", { "item/durability": { max: generous ? 200 : 100 }, "item/foldable": { foldedSize: { w: 1, h: 1 } } }),
    item("flask", { "item/consumable": { uses: generous ? 9 : 3 } }),
    item("ring", {
      "item/rarity": generous ? {} : { weights: { common: 1, gift: 0 } },
      "item/affixes": generous ? { count: 4 } : { count: 2, from: ["keen", "sharp", "lucky", "warm"] },
    }),
    item("rod", { "game/charges": { max: generous ? 9 : 3 } }),
    item("charm", { "item/rarity": {} }),
    item("quiver", {
      "inventory/storage": { containers: { [generous ? "old" : "side"]: { slots: 1 }, main: { slots: 2 } } },
    }),
  ];
  const affixes = [
    { id: "keen", group: "edge", attributes: { damage: { min: 1, max: generous ? 50 : 5 } } },
    { id: "sharp", group: "edge" },
    { id: "lucky" },
    { id: "warm", kinds: ["mail"] },
    { id: "swift" },
    ...(generous ? [{ id: "retired" }] : []),
  ];
  const rarities = [{ id: "common" }, { id: "gift" }, { id: "epic" }];
  return createCatalog([definitions, { items, affixes, rarities, ...more }], { fragments: [curse, charges] });
}

const catalog = release();

const ROLLED = [
  ["ring", { rarity: "epic" }, /rarity.* is "epic". It must be "common" or "gift"/],
  ["charm", { rarity: "mythic" }, /rarity.* is "mythic". It must be "common" or "gift" or "epic"/],
  ...["retired", "swift", "warm"].map((id) => [
    "ring",
    { affixes: [bare(id)] },
    /not an affix that this kind can have/,
  ]),
  ["ring", { affixes: [keen(6)] }, /damage.* is 6. It must be at most 5/],
  ["ring", { affixes: [keen(0)] }, /damage.* is 0. It must be at least 1/],
  ["ring", { affixes: [{ id: "lucky", attributes: { damage: 1 } }] }, /is not an attribute of "lucky"/],
  ["ring", { affixes: [bare("lucky"), bare("lucky")] }, /is there twice/],
  ["ring", { affixes: [keen(1), bare("sharp")] }, /is in one group with "keen"/],
  ["ring", { affixes: [keen(1), bare("lucky"), bare("swift")] }, /is too long. The limit is 2/],
];
const OTHERS = [
  ["mail", { durability: 150 }, /durability.* is 150. It must be at most 100/],
  ["mail", { folded: "yes" }, /folded.* is "yes". It must be true or false/],
  ["flask", { usesRemaining: 4 }, /usesRemaining.* is 4. It must be at most 3/],
  ["rod", { charges: 4 }, /charges.* is 4. It must be at most 3/],
  ["quiver", { unlockedSlots: { main: -1 } }, /main.* is -1. It must be a whole number or "unlimited"/],
  ["quiver", { unlockedSlots: { mane: 3 } }, /mane.* is not one of the kind's slot lists/],
  ["coin", { curse: "hex" }, /curse.* is serverOnly.*Tag the kind "game\/curse"/],
  ["gem", { $serverOnly: "curse" }, /must be a list of the names of fields/],
];

async function start(options = {}) {
  const game = await startGame({ catalog, ...options });
  return { ...game, ...(await join(game.room, { user: "alice" })) };
}

describe("state outside its kind's settings", () => {
  it("is refused on every way in, with the field and its limit", async () => {
    const { plugin, world, own } = await start();
    const saved = new SavedInventories({ catalog, store: memoryStore() });
    for (const [kind, state, message] of [...ROLLED, ...OTHERS]) {
      const item = give(plugin, kind, own);
      for (const outcome of [
        plugin.add(kind, own, { state }),
        plugin.setState(item.id, state),
        await saved.grant("alice", [{ kind, state }], { key: "gift" }),
      ]) {
        assert.equal(outcome.code, "bad_request", JSON.stringify(state));
        assert.match(outcome.message, message);
      }
      assert.throws(() => world.addItem({ kind, state, position: HERE }), message);
      assert.deepEqual(plugin.items(own.parent), [item]);
      value(plugin.remove(item.id));
    }
  });

  it("is an error in a loot table, a bag's contents, a spawner and a recipe", () => {
    for (const [kind, state, message] of [...ROLLED, ...OTHERS]) {
      for (const more of [
        { lootTables: [{ id: "t", pools: [{ entries: [{ kind, state }] }] }] },
        { lootTables: [{ id: "t", guaranteed: [{ kind: "bag", contents: [{ kind, state }] }] }] },
        { spawners: [{ id: "s", position: HERE, kind, state }] },
        { recipes: [{ id: "r", inputs: [], outputs: [{ kind, state }] }] },
      ]) {
        assert.throws(() => release(more), message);
      }
    }
  });

  it("is told from state at its limits", async () => {
    const { plugin, own } = await start();
    for (const [kind, state] of [
      ["mail", { durability: 100 }],
      ["flask", { usesRemaining: 3 }],
      ["ring", { affixes: [keen(5), bare("lucky")], rarity: "gift" }],
      ["quiver", { unlockedSlots: { main: "unlimited" } }],
      ["gem", { curse: "hex" }],
    ]) {
      release({ recipes: [{ id: "r", inputs: [], outputs: [{ kind, state }] }] });
      assert.deepEqual(give(plugin, kind, own, { state }).state, state);
    }
  });

  it("loads as it was stored, can be used, and cannot go farther out", async () => {
    const store = memoryStore();
    const before = await start({ store, catalog: release({ generous: true }) });
    const affixes = [bare("retired"), keen(40), bare("swift")];
    const items = [
      give(before.plugin, "mail", before.own, { state: { durability: 150 } }),
      give(before.plugin, "flask", before.own),
      give(before.plugin, "ring", before.own, { state: { rarity: "epic", affixes } }),
      give(before.plugin, "quiver", before.own, { state: { unlockedSlots: { old: 4 } } }),
      give(before.plugin, "rod", before.own),
    ];
    const [mail, flask, ring, quiver, rod] = items.map(({ id }) => id);
    const { plugin, inventory, own } = await start({ store });
    assert.deepEqual(inventory.items(own.parent), items);

    value(await inventory.fold(mail, true));
    assert.deepEqual([value(plugin.damage(mail, 1)), value(plugin.repair(mail))], [149, 149]);
    value(await inventory.use(flask));
    assert.equal(plugin.item(flask).state.usesRemaining, 8);
    value(plugin.setState(rod, { charges: 8 }));
    value(plugin.setSlots({ parent: quiver, container: "main" }, 5));
    value(plugin.setState(ring, { rarity: "epic", affixes: [keen(40), bare("retired"), bare("lucky")] }));
    for (const [id, state] of [
      [mail, { durability: 150 }],
      [rod, { charges: 9 }],
      [ring, { affixes: [keen(41)] }],
      [ring, { affixes: [bare("swift")] }],
      [ring, { rarity: "mythic" }],
    ]) {
      assert.equal(plugin.setState(id, state).code, "bad_request", JSON.stringify(state));
    }
  });

  it("is paid if it was granted before the limit fell", async () => {
    const store = memoryStore();
    const saved = new SavedInventories({ catalog: release({ generous: true }), store });
    value(await saved.grant("alice", [{ kind: "mail", state: { durability: 150 } }], { key: "gift" }));
    const { inventory, own, caughtUp } = await start({ store });
    await caughtUp();
    assert.deepEqual(inventory.items(own.parent)[0].state, { durability: 150 });
  });
});
