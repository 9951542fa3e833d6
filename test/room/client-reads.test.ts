import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { playRandomly } from "colyseus-inventory/testing";
import { catalogWith } from "../support/catalog.ts";
import { give, HERE, join, openTrade, startGame, value } from "../support/game.ts";

const catalog = catalogWith({
  items: [{ kind: "torch", name: "Torch", tags: { "item/carriable": {} } }],
  inventories: [{ id: "belted", quickSlots: 2, containers: { main: { slots: 9 }, belt: { slots: 1, auto: false } } }],
  recipes: [{ id: "cut", inputs: [{ kind: "gem", quantity: 2 }], outputs: [{ kind: "coin" }] }],
});

/** Every read that gives an object, by name. */
function readAll({ inventory, sessionId }) {
  const reads = {
    catalog: inventory.catalog,
    inbox: inventory.inbox(),
    opened: inventory.opened(),
    worldItems: inventory.worldItems(),
    chests: inventory.chests(),
    chest: inventory.chest("box"),
    equipmentOf: inventory.equipmentOf(sessionId),
    inHand: inventory.inHand(sessionId),
    trade: inventory.trade.state(),
    pending: inventory.pending(),
  };
  for (const { id } of inventory.worldItems()) reads[`worldItem ${id}`] = inventory.worldItem(id);
  for (const { id, place } of [inventory, { id: "unknown" }, ...inventory.items(inventory.id)]) {
    for (const read of ["item", "items", "cellsOf", "containers", "inventoryOf", "bonuses"])
      reads[`${read} ${id}`] = inventory[read](id);
    for (const read of ["itemsIn", "checkRecipes", "recipes"]) {
      for (const container of [undefined, "", "belt"])
        reads[`${read} ${id} ${container}`] = inventory[read]({ parent: id, container });
    }
    if (place) reads[`itemAt ${id}`] = inventory.itemAt(place);
  }
  return reads;
}

const isDeeplyFrozen = (each) =>
  !(each instanceof Object) || (Object.isFrozen(each) && Object.values(each).every(isDeeplyFrozen));

describe("a client's reads", () => {
  for (const predict of [false, true]) {
    it(`are frozen, and the same object until they differ, ${predict ? "with" : "without"} prediction`, async () => {
      const { room, plugin, world } = await startGame({ catalog, trade: {} });
      value(world.addChest({ id: "box", template: "crate", position: HERE }));
      const [alice, bob] = [await join(room, {}, { predict }), await join(room)];
      const { inventory } = alice;
      give(plugin, "gem", { parent: inventory.inbox().id });
      const faults = new Set();
      let last = readAll(alice);
      const check = () => {
        inventory.can((tx) => tx.clear({ parent: inventory.inbox().id }) ?? readAll(alice));
        const reads = readAll(alice);
        for (const [name, read] of Object.entries(reads)) {
          if (read !== last[name] && isDeepStrictEqual(read, last[name])) faults.add(`${name.split(" ")[0]} is new`);
          if (name !== "catalog" && !isDeeplyFrozen(read)) faults.add(`${name.split(" ")[0]} can be changed`);
        }
        last = reads;
      };
      inventory.subscribe(check);
      await playRandomly(plugin, [alice, bob], { rounds: 10 });
      value(plugin.clear(alice.own));
      const torch = give(plugin, "torch", alice.own);
      await alice.caughtUp();
      value(await inventory.wield(torch.id));
      await (await alice.drop())();
      await alice.caughtUp();
      assert.deepEqual([...faults], []);
      assert.deepEqual(inventory.itemsIn({ ...alice.own, container: "" }), []);
    });
  }
});

describe("isPending", () => {
  it("holds for the items of each verb and for no others, until its outcome", async () => {
    const { room, plugin, world } = await startGame({ catalog, template: "belted", trade: {} });
    const [alice, bob] = [await join(room), await join(room)];
    const { inventory, own } = alice;
    const [torch, bag] = ["torch", "bag"].map((kind) => give(plugin, kind, own));
    const inBag = { parent: bag.id };
    const gems = value(plugin.add("gem", inBag, { quantity: 2 }));
    const coin = give(plugin, "coin", inBag);
    const [lying] = value(world.addItem({ kind: "bag", position: HERE }));
    await openTrade(alice, bob);
    const pendingIds = () =>
      [torch, bag, ...gems, coin, lying].map(({ id }) => id).filter((id) => inventory.isPending(id));
    const assertPending = async (items, send) => {
      const outcome = send();
      assert.deepEqual(
        pendingIds(),
        items.map(({ id }) => id),
        String(send),
      );
      await outcome;
      assert.deepEqual(pendingIds(), []);
    };
    await assertPending([torch, coin], () => inventory.trade.offer([torch.id, coin.id]));
    await assertPending([torch, coin], () => inventory.trade.accept());
    await assertPending([], () => inventory.trade.cancel());
    await assertPending([torch, bag], () => inventory.swap(torch.id, bag.id));
    await assertPending([torch], () => inventory.wield(torch.id));
    await assertPending([torch], () => inventory.wield(null));
    await assertPending([torch], () => inventory.assignQuickSlot(1, torch.id));
    await assertPending([torch], () => inventory.assignQuickSlot(1, null));
    await assertPending([lying], () => inventory.open(lying.id));
    await assertPending([lying], () => inventory.close(lying.id));
    await assertPending([lying], () => inventory.haul(lying.id));
    await assertPending([lying], () => inventory.putDown());
    await assertPending([...gems, coin], () => inventory.sort(inBag));
    await assertPending(gems, () => inventory.craft("cut", inBag));
    await assertPending([coin], () => inventory.moveAll(inBag, { ...own, container: "belt" }));
    await assertPending([], () => inventory.sort("not a place"));
  });
});
