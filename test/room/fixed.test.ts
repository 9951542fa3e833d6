import assert from "node:assert/strict";
import { createCatalog, defineVerb, memoryStore } from "colyseus-inventory";
import { give, join, openTrade, startGame, until, value } from "../support/game.ts";

const worn = (kind, slot, tags = {}, blocks = []) => ({
  kind,
  name: kind,
  tags: { "equipment/slot": { slots: [slot], blocks }, ...tags },
});
const definitions = (maxUnits) => ({
  items: [
    worn("chip", "Eyes", {
      "inventory/stackable": { maxStack: 5 },
      "item/consumable": { effect: "none" },
      "item/durability": { max: 1, onBreak: "destroy" },
    }),
    worn("lens", "Eyes"),
    worn("helm", "Skull", {}, ["Eyes"]),
    worn("hump", "Spine", { "inventory/storage": { grid: { w: 2, h: 2 } } }),
    {
      kind: "drone",
      name: "Drone",
      tags: { "inventory/storage": { containers: { core: { equipment: ["Eyes"], fixed: true } } } },
    },
    { kind: "ball", name: "Ball", tags: { "inventory/stackable": { maxStack: 60 } } },
  ],
  inventories: [
    {
      id: "player",
      containers: {
        implants: { equipment: ["Eyes", "Skull", "Spine"], fixed: true },
        pack: { slots: 4, excludes: ["ball"] },
        belt: { slots: 4, accepts: ["ball"], maxUnits },
      },
    },
  ],
});
const catalog = createCatalog(definitions(30));

const onItem = (name, run) =>
  defineVerb({
    name,
    input: (z, f) => z.strictObject({ item: f.item("take") }),
    run: ({ tx }, { item }) => run(tx, item),
  });
const melt = onItem("game/melt", (tx, item) => tx.remove(item, { quantity: 1 }));
const strain = onItem("game/strain", (tx, item) => tx.damage(item, 1));

async function start(options = {}) {
  const game = await startGame({
    ...{ catalog, store: memoryStore(), trade: {}, verbs: [melt, strain], effects: { none() {} } },
    parcels: { recipient: (_, to) => to },
    ...options,
  });
  const alice = await join(game.room, { user: "alice" });
  const [pack, implants] = ["pack", "implants"].map((container) => ({ ...alice.own, container }));
  return { ...game, ...alice, alice, pack, implants };
}

describe("fixed equipment", () => {
  it("stays on whatever its player asks for, as their client's can says, and comes off for the server", async () => {
    const { room, plugin, inventory, alice, own, pack, implants } = await start();
    const { id } = give(plugin, "chip", implants, { quantity: 2 });
    const [lens, helm] = ["lens", "helm"].map((kind) => give(plugin, kind, pack).id);
    await until(inventory, () => inventory.item(helm));
    const before = plugin.items(own.parent);
    const shared = [
      (on) => on.move(id, pack),
      (on) => on.split(id, { quantity: 1 }),
      (on) => on.swap(lens, id),
      (on) => on.equip(lens),
      (on) => on.equip(helm),
    ];
    for (const verb of [...shared, (tx) => tx.remove(id)]) assert.equal(inventory.can(verb).code, "fixed", `${verb}`);
    await openTrade(alice, await join(room, { user: "bob" }), [], []);
    for (const verb of [
      ...shared,
      (on) => on.discard(id),
      (on) => on.drop(id, { quantity: 1 }),
      (on) => on.use(id),
      (on) => on.send([id], "bob"),
      (on) => on.trade.offer([id]),
      (on) => on.perform(melt, { item: id }),
      () => plugin.player(alice.sessionId).discard(id),
    ]) {
      assert.equal((await verb(inventory)).code, "fixed", `${verb}`);
    }
    assert.equal(value(await inventory.moveAll(implants, pack)).length, 1);
    assert.deepEqual(
      value(await inventory.actions(id)).map((action) => action.id),
      ["use"],
    );
    assert.deepEqual(plugin.items(own.parent), before);
    value(plugin.equip(lens));
    assert.equal(plugin.item(id).place.container, "pack");
  });

  it("can be put on, can break, and goes along with the item that it is fixed to", async () => {
    const { plugin, inventory, own, pack } = await start();
    const chip = give(plugin, "chip", pack, { quantity: 2 }).id;
    value(await inventory.equip(chip));
    for (let unit = 0; unit < 2; unit++) value(await inventory.perform(strain, { item: chip }));
    const drone = give(plugin, "drone", pack, { contents: [{ kind: "lens", place: { slot: "Eyes" } }] }).id;
    assert.equal((await inventory.move(plugin.items(drone)[0].id, pack)).code, "fixed");
    value(await inventory.drop(drone));
    value(await inventory.pickUp(drone));
    value(await inventory.discard(drone));
    assert.deepEqual(plugin.items(own.parent), []);
  });

  it("outlasts a death, without its contents, unless the game drops it", async () => {
    const { plugin, world, inventory, sessionId, own, implants } = await start();
    const kinds = (parent) => plugin.items(parent).map(({ kind }) => kind);
    const hump = give(plugin, "hump", implants, { contents: [{ kind: "lens" }] }).id;
    assert.deepEqual([kinds(value(world.spill(sessionId)).inventory), kinds(own.parent)], [["lens"], ["hump"]]);
    const corpse = value(world.spill(sessionId, { dropFixed: true, keepSlots: true }));
    assert.deepEqual(kinds(own.parent), []);
    value(await inventory.open(corpse.id));
    assert.equal(inventory.item(hump).place.slot, "Spine");
    value(await inventory.move(hump, own));
  });

  it("can be looted from a corpse that is older than the setting", async () => {
    const [store, world, before] = [memoryStore(), { save: "field" }, definitions(30)];
    before.inventories[0].containers.implants.fixed = false;
    const first = await start({ store, world, catalog: createCatalog(before) });
    const lens = give(first.plugin, "lens", first.implants);
    const corpse = value(first.world.spill(first.sessionId, { keepSlots: true }));
    await first.room.disconnect();
    const { inventory, own } = await start({ store, world });
    value(await inventory.open(corpse.id));
    value(await inventory.move(lens.id, own));
  });
});

describe("maxUnits in a room", () => {
  it("refuses a trade that would fit only in part, and loses nothing", async () => {
    const { room, plugin, alice, own } = await start();
    const bob = await join(room, { user: "bob" });
    const mine = give(plugin, "ball", own, { quantity: 20 });
    const few = value(plugin.split(mine.id, { quantity: 1 }));
    await openTrade(alice, bob, [few], [give(plugin, "ball", bob.own, { quantity: 30 })]);
    value(await alice.inventory.trade.accept());
    assert.equal((await bob.inventory.trade.accept()).code, "no_space");
    assert.deepEqual([plugin.count(own.parent, "ball"), plugin.count(bob.own.parent, "ball")], [20, 30]);
  });

  it("keeps a saved stack that is over a lowered limit, and lets no more in", async () => {
    const store = memoryStore();
    const first = await start({ store });
    const { id } = give(first.plugin, "ball", first.own, { quantity: 25 });
    await first.room.disconnect();
    const { plugin, own } = await start({ store, catalog: createCatalog(definitions(10)) });
    assert.deepEqual([plugin.item(id).quantity, plugin.item(id).place.container], [25, "belt"]);
    assert.equal(plugin.add("ball", own).code, "no_space");
    value(plugin.split(id, { quantity: 5 }));
  });
});
