import assert from "node:assert/strict";
import { memoryStore, rollItem, SavedInventories } from "colyseus-inventory";
import { assertInSync, give, HERE, join, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { catalog, catalogWith, liquid, startWithAlice } from "./behaviour.ts";

describe("item state in a room", () => {
  it("sends only the field that changed, and never one that is the server's", async () => {
    const { room, plugin, alice, inventory, own } = await startWithAlice();
    const bob = await join(room);
    const canteen = give(plugin, "canteen", own, { state: { label: "LONG-LABEL", poison: "HEMLOCK" } });
    await alice.caughtUp();
    assert.deepEqual(inventory.item(canteen.id).state, { fill: 1, label: "LONG-LABEL" });
    const everything = [alice.wire.received()];
    alice.wire.forget();
    value(plugin.setState(canteen.id, { fill: 0.25 }));
    await alice.caughtUp();
    assert.ok(alice.wire.received().includes("0.25") && !alice.wire.received().includes("LONG-LABEL"));
    assert.deepEqual([inventory.weight(inventory.id), plugin.weight(inventory.id)], [351, 351]);

    value(plugin.setState(canteen.id, { poison: undefined, label: undefined }));
    await alice.caughtUp();
    assert.deepEqual([inventory.item(canteen.id).state, inventory.weight(inventory.id)], [{ fill: 0.25 }, 350]);
    value(plugin.setState(canteen.id, { poison: "HEMLOCK" }));
    await alice.caughtUp();
    assert.equal(inventory.weight(inventory.id), 351);
    value(await inventory.move(canteen.id, { ...own, x: 3, y: 3 }));
    assert.deepEqual(value(await inventory.drop(canteen.id)).state, { fill: 0.25 });
    value(await bob.inventory.pickUp(canteen.id));
    for (const bytes of [...everything, alice.wire.received(), bob.wire.received()])
      assert.ok(!bytes.includes("HEMLOCK"));
    assert.equal(plugin.item(canteen.id).state.poison, "HEMLOCK");
  });

  it("weighs and fits the same after a drop, a pickup, a save and a load, when drained or folded", async () => {
    const store = memoryStore();
    const { plugin, inventory, own, room } = await startWithAlice({ store, world: { save: "island" } });
    const [canteen, rifle] = [give(plugin, "canteen", own), give(plugin, "rifle", { ...own, x: 0, y: 3 })];
    value(plugin.setState(canteen.id, { fill: 0.125 }));
    value(await inventory.fold(rifle.id, true));
    for (const { id } of [canteen, rifle]) value(await inventory.drop(id));
    await room.disconnect();

    const second = await startWithAlice({ store, world: { save: "island" } });
    value(await second.inventory.pickUp(canteen.id));
    value(await second.inventory.pickUp(rifle.id, { to: { ...own, x: 4, y: 3, rot: 0 } }));
    const { inventory: third } = await join(second.room, { user: "alice" }, { fragments: [liquid] });
    assert.deepEqual(
      [third.weight(third.id), third.catalog.read(third.item(canteen.id), liquid).state],
      [225, { fill: 0.125 }],
    );
    assert.deepEqual(
      [3, 4, 5].map((x) => third.itemAt({ ...own, x, y: 3 })?.id),
      [undefined, rifle.id, rifle.id],
    );
    assert.equal(third.can((tx) => tx.setState(canteen.id, { fill: 1 }) && tx.weight(third.id)).value, 1100);
  });

  it("replicates a roll and keeps it through a rebalancing, and the seed stays on the server", async () => {
    const store = memoryStore();
    const { plugin, alice, inventory, own } = await startWithAlice({ store });
    const ring = give(plugin, "ring", own, { seed: "SEED-OF-RING" });
    await alice.caughtUp();
    assert.deepEqual(inventory.item(ring.id).state, rollItem(inventory.catalog, "ring", "SEED-OF-RING"));
    assert.equal(ring.state.affixes.length, 1);
    assert.ok(!alice.wire.received().includes("SEED-OF-RING"));

    const rebalanced = catalogWith({ affixes: [{ id: "other", attributes: { luck: 1 } }], rarities: [{ id: "dull" }] });
    const later = await startWithAlice({ store, catalog: rebalanced });
    value(await later.inventory.move(ring.id, { ...own, slot: "Head" }));
    assert.deepEqual(later.inventory.bonuses(own.parent).attributes, ring.state.affixes[0].attributes);
  });

  it("rolls a chest's items alike for one seed of the world, and each by itself", async () => {
    const rings = async (seed) => {
      const { plugin, world } = await startWithAlice({ world: { seed } });
      const { inventory } = value(world.addChest({ id: "box", template: "crate", position: HERE, loot: "rings" }));
      return plugin.items(inventory).map(({ state }) => state.affixes[0].attributes.armour);
    };
    const [first, same, other] = [await rings(1), await rings(1), await rings(2)];
    assert.deepEqual(first, same);
    assert.equal(new Set([...first, ...other]).size, 6);
  });

  it("gives stored items the state of a fragment that their kind has gained, and keeps those that it refuses", async () => {
    const store = memoryStore();
    const plain = catalogWith({ items: [{ kind: "mail", name: "Mail" }], lootTables: [] });
    const { plugin, own } = await startWithAlice({ store, catalog: plain });
    const [fresh, odd] = [give(plugin, "mail", own), give(plugin, "mail", own, { state: { durability: "good" } })];
    const { inventory } = await startWithAlice({ store });
    assert.deepEqual(
      [inventory.item(fresh.id).state, inventory.inbox().unavailable[0].id],
      [{ durability: 10 }, odd.id],
    );
    assert.match(takeLogs(), /does not suit mail/);
    const granted = await new SavedInventories({ catalog, store }).grant(
      "alice",
      [{ kind: "mail", state: odd.state }],
      { key: "k" },
    );
    assert.equal(granted.code, "bad_request");
  });

  it("packs shapes into a masked grid, and the client's `can` agrees", async () => {
    const { plugin, world, alice, inventory, own } = await startWithAlice();
    const bowl = value(world.addChest({ id: "bowl", template: "bowl", position: HERE })).inventory;
    const hook = give(plugin, "hook", own);
    value(await inventory.open("bowl"));
    const codes = [];
    for (const to of [
      { x: 1, y: 0, rot: 0 },
      { x: 0, y: 0, rot: 0 },
      { x: 1, y: 0, rot: 90 },
    ]) {
      const predicted = inventory.can((tx) => tx.move(hook.id, { parent: bowl, ...to }));
      assert.deepEqual(await inventory.move(hook.id, { parent: bowl, ...to }), predicted);
      codes.push(predicted.code);
    }
    assert.deepEqual(codes, ["out_of_bounds", undefined, undefined]);
    assert.deepEqual(
      [0, 1, 2].map((x) => inventory.itemAt({ parent: bowl, x, y: 1 })?.id),
      [undefined, undefined, hook.id],
    );
    await assertInSync(plugin, alice, [bowl]);
  });

  it("lets a bound item be looted, and then go only to its owner's own stash, in a bag or not", async () => {
    const { room, plugin, world, alice, inventory, own } = await startWithAlice();
    const chest = { parent: value(world.addChest({ id: "box", template: "crate", position: HERE })).inventory };
    const [heirloom, bag, bob] = [give(plugin, "heirloom", chest), give(plugin, "bag", own), await join(room)];
    const stash = async (owner) => {
      const { id } = value(await plugin.loadInventory(alice.sessionId, { name: "stash", template: "crate", owner }));
      return value(plugin.show(alice.sessionId, id, { access: "full" })) ?? { parent: id };
    };
    const [mine, shared] = [await stash(), await stash("account")];
    value(plugin.show(alice.sessionId, bob.inventory.id, { access: "full" }));
    value(await inventory.open("box"));
    value(await inventory.move(heirloom.id, { parent: bag.id }));
    for (const id of [heirloom.id, bag.id]) {
      const outcomes = [await inventory.drop(id), plugin.move(id, bob.own), inventory.can((tx) => tx.move(id, chest))];
      for (const to of [chest, shared, bob.own]) outcomes.push(await inventory.move(id, to));
      assert.deepEqual(new Set(outcomes.map(({ code }) => code)), new Set(["bound"]));
    }
    value(await inventory.move(bag.id, mine));
    value(await inventory.move(heirloom.id, own));
    value(await inventory.discard(heirloom.id));
  });
});
