import assert from "node:assert/strict";
import { createCatalog, defineFragment, memoryStore } from "colyseus-inventory";
import { definitions } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { assertInSync, give, join, startGame, until, value } from "../support/game.ts";

const glued = defineFragment({ tag: "game/glued", settings: (z) => z.strictObject({}), canLeave: () => false });
const pouch = { "inventory/storage": { grid: { w: 2, h: 2 } } };
const items = [
  { kind: "seal", name: "Seal", tags: { "item/bound": {}, "inventory/stackable": { maxStack: 10 } } },
  { kind: "torch", name: "Torch", tags: { "item/carriable": {} } },
  { kind: "pouch", name: "Pouch", tags: pouch },
  { kind: "heirloom", name: "Heirloom", tags: { ...pouch, "item/bound": {} } },
  { kind: "burr", name: "Burr", tags: { "game/glued": {} } },
];
const hero = { ...definitions.inventories[0], id: "hero", quickSlots: 2 };
const porter = { id: "porter", containers: { equipment: { equipment: true } } };
const catalogOf = (inventories = [hero, porter], options = {}) =>
  createCatalog([definitions, { items, inventories }], { fragments: [glued], ...options });

async function start(options = {}) {
  const game = await startGame({ catalog: catalogOf(), template: "hero", ...options });
  const alice = await join(game.room, { user: "alice" });
  const { plugin } = game;
  /** What a parent holds, with each bag's contents in brackets. */
  const outline = (parent) =>
    plugin
      .itemsIn({ parent })
      .map(({ id, kind }) => (plugin.itemCount(id) > 0 ? `${kind}(${outline(id)})` : kind))
      .sort()
      .join(" ");
  const wearBag = (contents) => give(plugin, "bag", { ...alice.own, container: "equipment" }, { contents });
  /** What the player, their inbox and their corpse have after a death. */
  const die = (how?) => {
    const { inventory } = value(game.world.spill(alice.sessionId, how));
    return [alice.inventory.id, alice.inventory.inbox().id, inventory].map(outline);
  };
  return { ...game, alice, outline, wearBag, die };
}

const tree = (kind, ...contents) => ({ kind, contents });
const SLOTS = { keepSlots: true };

describe("what a player keeps at death", () => {
  it("is a bound item at any depth, and neither the bags around it nor what it holds", async () => {
    const { plugin, alice, wearBag, die } = await start();
    wearBag([tree("sword"), tree("pouch", tree("seal"), tree("gem")), tree("heirloom", tree("coin"))]);
    assert.deepEqual(die(), ["heirloom seal", "", "bag(pouch(gem) sword) coin"]);
    await assertInSync(plugin, alice);
  });

  it("is what `keep` chooses, with its contents, its quick slot and the hand", async () => {
    const { plugin, alice, wearBag, die } = await start();
    const { id } = alice.inventory;
    wearBag([tree("torch"), tree("pouch", tree("gem")), tree("sword")]);
    give(plugin, "heirloom", { ...alice.own, container: "belt" }, { contents: [tree("coin")] });
    const torch = plugin.items(id).find(({ kind }) => kind === "torch").id;
    value(plugin.transact((tx) => [tx.setHand(id, torch), tx.setQuickSlot(id, 2, torch)]));
    const asked = [];
    const chooses = ({ kind }) => asked.push(kind) > 0 && ["torch", "pouch"].includes(kind);
    assert.deepEqual(die({ keep: ["belt", chooses] }), ["heirloom(coin) pouch(gem) torch", "", "bag(sword)"]);
    assert.deepEqual(asked.sort(), ["bag", "pouch", "sword", "torch"]);
    assert.deepEqual([plugin.inventoryOf(id).hand, plugin.inventoryOf(id).quickSlots], [torch, { 2: torch }]);
  });

  it("goes to their inbox if they have no room, beside what waits there", async () => {
    const { plugin, alice, wearBag, die } = await start({ template: "porter" });
    give(plugin, "seal", { parent: alice.inventory.inbox().id }, { quantity: 4 });
    wearBag([tree("seal"), tree("helmet"), tree("gem"), tree("coin")]);
    assert.deepEqual(die({ keep: ({ kind }) => kind === "helmet" || kind === "gem" }), [
      "",
      "gem helmet seal seal",
      "bag(coin)",
    ]);
  });

  it("goes to an inbox that the room hides", async () => {
    const { plugin, wearBag, die } = await start({ template: "porter", inbox: { visible: false } });
    const [seal] = plugin.items(wearBag([tree("seal")]).id);
    assert.deepEqual([die()[2], plugin.inventoryOf(seal.id).template], ["bag", "$inbox"]);
  });

  it("includes the bag around an item that may go nowhere", async () => {
    const { wearBag, die } = await start();
    wearBag([tree("burr"), tree("gem"), tree("pouch", tree("seal"))]);
    assert.deepEqual(die(), ["bag(burr) seal", "", "gem pouch"]);
  });

  it("is everything if `keep` is wrong or throws", async () => {
    const { world, alice, wearBag, die, outline } = await start();
    wearBag([tree("gem")]);
    assert.throws(() => die({ keep: [7] }), /must be a name, a function of an item, or a list/);
    assert.throws(() => die({ keep: async () => false }), /async/);
    assert.throws(() => die({ keep: () => assert.fail("oops") }), /oops/);
    assert.deepEqual([outline(alice.inventory.id), world.chests()], ["bag(gem)", []]);
  });
});

describe("a corpse that keeps its slots", () => {
  it("shows a looter each item where it lay, and goes when they have taken all", async () => {
    const { room, plugin, world, alice, wearBag } = await start();
    const bob = await join(room);
    value(plugin.setSlots({ ...alice.own, container: "belt" }, 4));
    const lying = [
      wearBag([]),
      give(plugin, "helmet", { ...alice.own, container: "equipment" }),
      give(plugin, "sword", { ...alice.own, container: "pockets", x: 2, y: 3, rot: 90 }),
      give(plugin, "coin", { ...alice.own, container: "pockets", x: 0, y: 1 }),
      give(plugin, "coin", { ...alice.own, container: "belt", slot: 3 }),
    ];
    give(plugin, "seal", { parent: lying[0].id });
    const heirloom = give(plugin, "heirloom", { ...alice.own, container: "belt" });
    const gem = give(plugin, "gem", { parent: heirloom.id });

    const corpse = value(world.spill(alice.sessionId, SLOTS));
    const parent = value(await bob.inventory.open(corpse.id));
    assert.equal(bob.inventory.chest(corpse.id).template, "$corpse");
    for (const { id, place } of lying) assert.deepEqual(bob.inventory.item(id).place, { ...place, parent });
    assert.deepEqual(bob.inventory.item(gem.id).place, { parent, container: "$loose", slot: 0 });
    await assertInSync(plugin, bob, [parent]);
    assert.equal((await bob.inventory.move(give(plugin, "gem", bob.own).id, { parent })).code, "read_only");
    assert.deepEqual(value(await bob.inventory.moveAll({ parent }, bob.own)), []);
    await until(bob.inventory, () => bob.inventory.chests().length === 0);
  });

  it("takes in later corpses, whose slots it has filled, and despawns", async () => {
    const pass = stopClock();
    const { plugin, world, alice } = await start();
    for (let death = 0; death < 19; death++) {
      pass(1);
      give(plugin, "helmet", { ...alice.own, container: "equipment" });
      value(world.spill(alice.sessionId, { keepSlots: death !== 1, ...(death === 18 && { despawnMs: 50 }) }));
    }
    pass(50);
    await alice.caughtUp();
    const [oldest, ...others] = world.chests().map(({ inventory }) => plugin.items(inventory));
    assert.deepEqual(
      oldest.map(({ place }) => place.slot),
      ["Head", 0, 1],
    );
    assert.deepEqual([others.length, others.flat().length], [15, 15]);
  });

  it("is saved, and keeps its items when its template changes, is renamed or is removed", async () => {
    const saved = { store: memoryStore(), world: { save: "island" } };
    let game = await start(saved);
    const helmet = give(game.plugin, "helmet", { ...game.alice.own, container: "equipment" });
    const gem = give(game.plugin, "gem", { ...game.alice.own, container: "belt", slot: 1 });
    const corpse = value(game.world.spill(game.alice.sessionId, SLOTS));
    const reopen = async (catalog) => {
      await game.room.disconnect();
      game = await start({ ...saved, catalog, template: "player" });
      const { inventory } = game.alice;
      value(await inventory.open(corpse.id));
      return [helmet, gem].map(({ id }) => inventory.item(id).place.container);
    };
    assert.deepEqual(await reopen(catalogOf()), ["equipment", "belt"]);
    const renamed = catalogOf([porter], { renamedTemplates: { hero: "porter" } });
    assert.deepEqual(await reopen(renamed), ["equipment", "$loose"]);
    assert.deepEqual(await reopen(catalogOf([])), ["main", "main"]);
  });
});
