import assert from "node:assert/strict";
import { createCatalog, defineFragment, memoryStore } from "colyseus-inventory";
import { assertAssembled, catalog, definitions, FULL_RIFLE, fragments, on, sizeOf } from "../engine/armoury.ts";
import { assertInSync, give, HERE, join, openTrade, startGame, value } from "../support/game.ts";

const kindsOf = (item) => item.parts?.map(({ kind }) => kind);
const ALL_PARTS = ["barrel", "muzzle/silencer", "stock/wood", "magazine"];

async function start(options = {}, connect = { fragments }) {
  const game = await startGame({ catalog, ...options });
  const alice = await join(game.room, { user: "alice" }, connect);
  const find = (kind) => game.plugin.items(alice.own.parent).find((item) => item.kind === kind);
  return { ...game, alice, own: alice.own, inventory: alice.inventory, find };
}

/** The same game, with some of its items written differently. */
function changed(edit, more = []) {
  const copy = structuredClone(definitions);
  edit(Object.fromEntries(copy.items.map((item) => [item.kind, item.tags])));
  return createCatalog(copy, { fragments: [...fragments, ...more] });
}

describe("attachments in a room", () => {
  it("are predicted, and the client's dry run agrees with the server", async () => {
    const { plugin, alice, inventory, own } = await start({}, { fragments, predict: true });
    const rifle = give(plugin, "rifle", { ...own, x: 0, y: 0 });
    const brick = give(plugin, "brick", { ...own, x: 3, y: 0 });
    const [stock, sight] = ["stock/wood", "sight/huge"].map((kind) => give(plugin, kind, own));
    await alice.caughtUp();
    for (const [{ id }, container, code] of [
      [stock, "stock", "occupied"],
      [sight, "rail", "conflict"],
    ]) {
      const to = { parent: rifle.id, container };
      assert.deepEqual(
        [inventory.can((tx) => tx.move(id, to)).code, (await inventory.move(id, to)).code],
        [code, code],
      );
    }
    value(await inventory.discard(brick.id));
    const cells = inventory.cellsOf(rifle.id);
    const outcome = inventory.move(stock.id, { parent: rifle.id, container: "stock" });
    assert.deepEqual([cells.length, inventory.cellsOf(rifle.id).length], [3, 4]);
    value(await outcome);
    assertAssembled(inventory, own.parent);
    await assertInSync(plugin, alice);
  });

  it("give a client that lacks the game's fragments the right sizes and weights", async () => {
    const { plugin, alice, inventory, own } = await start({}, {});
    const [sack, purse] = ["purse", "sack"].map((kind) => give(plugin, kind, own)).reverse();
    await alice.caughtUp();
    give(plugin, "round", { parent: sack.id }, { quantity: 4 });
    give(plugin, "brick", { parent: purse.id });
    await alice.caughtUp();
    assertAssembled(inventory, own.parent);
    assert.equal(inventory.weight(own.parent), 250);
  });

  it("are seen with their parent when it is worn, in hand or on the ground, without their contents or secrets", async () => {
    const serial = defineFragment({
      tag: "game/serial",
      settings: (z) => z.strictObject({}),
      state: (z) => z.object({ serial: z.string() }),
      serverOnly: ["serial"],
      create: () => ({ serial: "SECRET" }),
    });
    const secretive = changed((tags) => Object.assign(tags.barrel, { "game/serial": {} }), [serial]);
    const { room, plugin, alice, inventory, own, find } = await start({ catalog: secretive });
    const bob = await join(room);
    const [rifle] = value(plugin.add(FULL_RIFLE, { ...own, container: "gear" }));
    give(plugin, "round", { parent: find("magazine").id });
    await bob.caughtUp();
    const worn = () => bob.inventory.equipmentOf(alice.sessionId);
    assert.deepEqual(worn().map(kindsOf), [ALL_PARTS]);
    assert.doesNotMatch(JSON.stringify(bob.connection.state), /SECRET|round/);

    // Neither of these changes the rifle's own record.
    value(plugin.damage(find("muzzle/silencer").id, 1));
    give(plugin, "sight/dot", { parent: rifle.id, container: "rail" });
    await bob.caughtUp();
    assert.deepEqual([worn()[0].parts[1].state, worn()[0].parts.length], [{ durability: 99 }, 5]);

    value(await inventory.move(rifle.id, { ...own, container: "main" }));
    value(await inventory.wield(rifle.id));
    value(await inventory.discard(find("sight/dot").id));
    await bob.caughtUp();
    assert.deepEqual([worn(), kindsOf(bob.inventory.inHand(alice.sessionId))], [[], ALL_PARTS]);

    const barrel = find("barrel");
    value(await inventory.drop(rifle.id));
    value(plugin.remove(barrel.id));
    await bob.caughtUp();
    const lying = bob.inventory.worldItem(rifle.id);
    assert.deepEqual([kindsOf(lying), catalog.sizeOf(lying)], [["stock/wood", "magazine"], { w: 4, h: 2 }]);
    value(await bob.inventory.pickUp(rifle.id));
    assert.equal(bob.inventory.partsOf(rifle.id).length, 2);
  });

  it("are traded with their parent, which needs room for its whole size", async () => {
    const { room, plugin, alice, own } = await start({ trade: {} });
    const bob = await join(room, { user: "bob" });
    const [rifle] = value(plugin.add(FULL_RIFLE, own));
    const brick = give(plugin, "brick", { ...bob.own, x: 5, y: 1 });
    const trade = async () => {
      await openTrade(alice, bob, [rifle]);
      value(await alice.inventory.trade.accept());
      return bob.inventory.trade.accept();
    };
    assert.equal((await trade()).code, "no_space");
    await alice.inventory.trade.cancel();
    value(plugin.remove(brick.id));
    value(await trade());
    assert.deepEqual([sizeOf(bob.inventory, rifle.id), bob.inventory.partsOf(rifle.id).length], ["6x2", 4]);
  });

  describe("that are loaded", () => {
    async function reload(next, fill) {
      const store = memoryStore();
      const first = await start({ store });
      fill(first.plugin, first.own);
      const before = first.plugin.items(first.own.parent);
      await first.room.disconnect();
      return { before, ...(await start({ store, catalog: next })) };
    }

    it("keep their places, sizes and weights", async () => {
      const { before, plugin, inventory, own } = await reload(catalog, (plugin, own) => {
        value(plugin.add([FULL_RIFLE, { kind: "purse", contents: [{ kind: "brick" }] }], own));
        value(
          plugin.add({ kind: "box", contents: [{ kind: "barrel", contents: [on("muzzle", "muzzle/brake")] }] }, own),
        );
      });
      assert.deepEqual(plugin.items(own.parent), before);
      for (const reads of [plugin, inventory]) assertAssembled(reads, own.parent);
    });

    it("go to the inbox whole if the parent has outgrown its place", async () => {
      const longer = changed((tags) => Object.assign(tags.magazine["item/attachment"].extends, { down: 2 }));
      const { inventory, own } = await reload(longer, (plugin, own) => {
        value(plugin.add(FULL_RIFLE, own));
        give(plugin, "brick", own);
      });
      const [rifle, ...others] = inventory.inbox().items;
      assert.deepEqual([sizeOf(inventory, rifle.id), inventory.partsOf(rifle.id).length, others], ["6x3", 4, []]);
      assert.equal(inventory.count(own.parent, "brick"), 1);
    });

    it("stay together despite a new conflict, which can be taken apart but not added to", async () => {
      const stricter = changed((tags) => tags.rifle["item/attachment"].conflicts.push("stock", "muzzle"));
      const { plugin, inventory, own, find } = await reload(stricter, (plugin, own) => plugin.add(FULL_RIFLE, own));
      const rail = { parent: find("rifle").id, container: "rail" };
      assert.equal(plugin.add("sight/dot", rail).code, "conflict");
      value(plugin.damage(rail.parent, 1));
      for (const kind of ["stock/wood", "muzzle/silencer"]) value(await inventory.move(find(kind).id, own));
      value(plugin.add("sight/dot", rail));
      assert.equal(plugin.move(find("stock/wood").id, { ...rail, container: "stock" }).code, "conflict");
    });
  });

  it("come assembled from loot, world items and parcels", async () => {
    const loot = { kind: "rifle", contents: [{ kind: "stock/wood", container: "stock" }] };
    const lootTables = [{ id: "rack", guaranteed: [loot], pools: [] }];
    const { plugin, world, alice, inventory, own } = await start({
      catalog: createCatalog({ ...definitions, lootTables }, { fragments }),
    });
    const knife = give(plugin, "knife", { ...own, x: 3, y: 0 });
    value(plugin.addLoot("rack", own));
    const rifle = plugin.items(own.parent).find(({ kind }) => kind === "rifle");
    assert.deepEqual([sizeOf(plugin, rifle.id), plugin.item(knife.id)], ["4x1", knife]);
    const [lying] = value(world.addItem({ ...FULL_RIFLE, position: HERE }));
    await alice.caughtUp();
    assert.deepEqual(kindsOf(inventory.worldItem(lying.id)), ALL_PARTS);

    const arrived = new Promise((resolve) => inventory.subscribe(() => inventory.inbox().items.length && resolve()));
    value(plugin.send([rifle.id], "alice"));
    await arrived;
    assert.equal(sizeOf(inventory, rifle.id), "4x1");
  });
});
