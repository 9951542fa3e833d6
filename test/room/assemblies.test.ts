import assert from "node:assert/strict";
import { addBonuses, createCatalog, defineFragment, memoryStore, SavedInventories } from "colyseus-inventory";
import { definitions, FULL_RIFLE, fragments } from "../engine/armoury.ts";
import { give, HERE, join, startGame, value } from "../support/game.ts";

const rifleWith = (id, ...contents) => ({ id, guaranteed: [{ kind: "rifle", contents }] });
const stock = { kind: "stock/wood", container: "stock" };

function catalogWith(editStock = (_) => {}) {
  const copy = structuredClone(definitions);
  editStock(copy.items.find(({ kind }) => kind === "stock/wood").tags["item/attachment"]);
  const lootTables = [rifleWith("rifle", stock), rifleWith("spare", stock, stock)];
  return createCatalog({ ...copy, lootTables }, { fragments });
}

const catalog = catalogWith();
const kindsOf = (items) => items.map(({ kind }) => kind);

async function start() {
  const game = await startGame({ catalog });
  return { ...game, ...(await join(game.room, { user: "alice" }, { fragments })) };
}

describe("loot with parts", () => {
  it("is reported as it lies with them", async () => {
    const { plugin, own } = await start();
    give(plugin, "knife", { ...own, x: 3, y: 0 });
    const [rifle] = value(plugin.addLoot("rifle", own)).items;
    assert.deepEqual([rifle, catalog.sizeOf(rifle)], [plugin.item(rifle.id), { w: 4, h: 1 }]);
  });

  it("overflows whole from a place that has room only for the bare item", async () => {
    const { plugin, own } = await start();
    for (const y of [0, 1, 2]) give(plugin, "knife", { ...own, x: 3, y });
    const { items, inbox } = value(plugin.addLoot("rifle", own));
    assert.deepEqual([items, kindsOf(inbox), kindsOf(plugin.partsOf(inbox[0].id))], [[], ["rifle"], ["stock/wood"]]);
    const unmade = value(plugin.addLoot("rifle", own, { inbox: false }));
    assert.deepEqual([unmade.items, kindsOf(unmade.overflow)], [[], ["rifle"]]);
  });

  it("stays in its place if a part would fit nowhere", async () => {
    const { plugin, own } = await start();
    const { items, inbox } = value(plugin.addLoot("spare", own));
    assert.deepEqual([kindsOf(items), kindsOf(inbox)], [["rifle"], ["stock/wood"]]);
  });
});

describe("a change to what contents make of an item", () => {
  it("needs no more access than the move that causes it", async () => {
    const { plugin, world, inventory, own, caughtUp } = await start();
    const chest = value(await world.addChest({ id: "box", template: "heap", position: HERE, takeOnly: true }));
    value(plugin.add(FULL_RIFLE, { parent: chest.inventory }));
    await caughtUp();
    value(await inventory.open("box"));
    const { id } = plugin.items(chest.inventory).find(({ kind }) => kind === "stock/wood");
    value(inventory.can((tx) => tx.move(id, own)));
    value(await inventory.move(id, own));
  });
});

describe("the event bonuses", () => {
  it("tells of parts that come, break and go, and of contents that a game's hook reads", async () => {
    const charms = defineFragment({
      tag: "game/charms",
      settings: (z) => z.strictObject({}),
      contents: {
        bonuses: (_, previous, { contents }) => addBonuses(previous, { attributes: { luck: contents.length } }),
      },
    });
    const tags = {
      "equipment/slot": { slots: ["Head"] },
      "inventory/storage": { grid: { w: 2, h: 1 } },
      "game/charms": {},
    };
    const items = [...definitions.items, { kind: "locket", name: "Locket", tags }];
    const { room, plugin } = await startGame({
      catalog: createCatalog({ ...definitions, items }, { fragments: [...fragments, charms] }),
    });
    const { own } = await join(room);
    const [rifle] = value(plugin.add(FULL_RIFLE, { ...own, container: "gear" }));
    const locket = give(plugin, "locket", { ...own, container: "gear" });
    const told = [];
    plugin.on("bonuses", ({ after }) => told.push(after.attributes));
    const sight = give(plugin, "sight/dot", { parent: rifle.id, container: "rail" });
    value(plugin.damage(plugin.partsOf(rifle.id)[1].id, 100));
    value(plugin.move(sight.id, { ...own, container: "main" }));
    give(plugin, "knife", { parent: locket.id });
    assert.deepEqual(told, [
      { aim: 2, damage: 10, luck: 0, noise: -5 },
      { aim: 2, damage: 10, luck: 0 },
      { damage: 10, luck: 0 },
      { damage: 10, luck: 1 },
    ]);
  });
});

describe("an import of items that follow from their contents", () => {
  const purse = { kind: "purse", contents: [{ kind: "brick", quantity: 2 }] };
  const open = (rules = catalog) => new SavedInventories({ catalog: rules, store: memoryStore() });
  const spilled = (outcome) => value(outcome).inbox.map(({ path, code }) => `${path} ${code}`);
  async function exported() {
    const saved = open();
    assert.deepEqual(spilled(await saved.import("bob", { template: "player", items: [FULL_RIFLE, purse] })), []);
    return value(await saved.export("bob"));
  }

  it("sends to the inbox whole what has no room with its parts", async () => {
    const saved = open();
    const items = [
      { kind: "knife", place: { x: 3, y: 0 } },
      { ...FULL_RIFLE, place: { x: 0, y: 0 } },
    ];
    assert.deepEqual(spilled(await saved.import("bob", { template: "player", items })), ["items[1] occupied"]);
    const { inbox } = value(await saved.export("bob"));
    assert.deepEqual([kindsOf(inbox), inbox[0].contents.length], [["rifle"], 3]);

    const longer = open(catalogWith((part) => Object.assign(part.extends, { right: 3 })));
    assert.deepEqual(spilled(await longer.import("bob", await exported())), ["items[0] out_of_bounds"]);
  });

  it("keeps an export as it lay, over a weight limit and despite a new conflict", async () => {
    const data = { ...(await exported()), maxWeight: 100 };
    const saved = open(catalogWith((part) => Object.assign(part, { conflicts: ["barrel"] })));
    assert.deepEqual(spilled(await saved.import("bob", data)), []);
    assert.deepEqual(value(await saved.export("bob")).items, data.items);
  });
});
