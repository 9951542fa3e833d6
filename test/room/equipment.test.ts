import assert from "node:assert/strict";
import { memoryStore } from "colyseus-inventory";
import { force } from "../saving/support.ts";
import { assertInSync, give, join, value } from "../support/game.ts";
import { catalogWith, startWithAlice } from "./behaviour.ts";

/** A room that notes these events from its creation on. */
function listening(names, describeEvent) {
  const heard = [];
  const extend = (Game) =>
    class extends Game {
      onCreate() {
        for (const name of names) this.plugins.inventory.on(name, (event) => heard.push(describeEvent(name, event)));
      }
    };
  return { extend, take: () => heard.splice(0) };
}

describe("equipment in a room", () => {
  it("sums bonuses, and tells the game when they change, on loading and leaving too", async () => {
    const { extend, take } = listening(["bonuses"], (_, { after }) =>
      [after.attributes.armour, ...after.abilities, ...after.effects].join(" "),
    );
    const { room, plugin, inventory, own } = await startWithAlice({}, extend);
    const [mail, pike, torch, flask] = ["mail", "pike", "torch", "flask"].map((kind) => give(plugin, kind, own));
    const equip = ({ id }) => inventory.move(id, { ...own, container: "equipment" });
    for (const item of [mail, pike]) value(await equip(item));
    assert.equal(
      (await inventory.move(flask.id, { ...own, slot: "Frontpack" })).code,
      "occupied",
      "the pike takes both hands",
    );
    value(await inventory.wield(torch.id));
    value(plugin.damage(mail.id, 4));
    assert.deepEqual(take(), ["5", "5 thrust", "5 thrust light"]);
    const bonuses = inventory.bonuses(inventory.id);
    assert.deepEqual(bonuses, { attributes: { armour: 5 }, abilities: ["thrust"], effects: ["light"] });
    value(await inventory.sort(own));
    assert.equal(inventory.bonuses(inventory.id), bonuses);

    value(plugin.damage(mail.id, 6));
    value(plugin.repair(mail.id, 1));
    assert.deepEqual(take(), [" thrust light", "5 thrust light"]);
    await join(room, { user: "alice" });
    assert.deepEqual(take(), ["", "5 thrust light"]);
  });

  it("has quick slots that follow their item, clear when it leaves, and are saved", async () => {
    const store = memoryStore();
    const { room, plugin, alice, inventory, own } = await startWithAlice({ store });
    const [bag, gem, sword, torch] = ["bag", "gem", "sword", "torch"].map((kind) => give(plugin, kind, own));
    const [few, many] = [1, 2].map((y) => give(plugin, "coin", { ...own, x: 5, y }, { quantity: y }));
    const slots = (of = inventory) => of.inventoryOf(own.parent).quickSlots;
    for (const [slot, { id }] of [
      [1, gem],
      [2, few],
      [3, torch],
      [9, sword],
    ])
      value(await inventory.assignQuickSlot(slot, id));
    const theirs = give(plugin, "gem", (await join(room)).own);
    const refused = [
      await inventory.assignQuickSlot(0, gem.id),
      await inventory.assignQuickSlot(10, gem.id),
      await inventory.assignQuickSlot(4, theirs.id),
    ];
    assert.deepEqual(
      refused.map(({ code }) => code),
      ["out_of_bounds", "out_of_bounds", "not_found"],
    );

    value(await inventory.move(gem.id, { parent: bag.id }));
    value(await inventory.move(few.id, many.place));
    assert.deepEqual(slots(), { 1: gem.id, 2: many.id, 3: torch.id, 9: sword.id });
    value(await inventory.drop(bag.id));
    value(await inventory.pickUp(bag.id));
    await assertInSync(plugin, alice);
    assert.deepEqual(slots((await join(room, { user: "alice" })).inventory), { 2: many.id, 3: torch.id, 9: sword.id });

    const shrunk = catalogWith({
      items: [],
      lootTables: [],
      inventories: [{ id: "hero", quickSlots: 3, containers: { pockets: { grid: { w: 6, h: 4 } } } }],
    });
    assert.deepEqual(slots((await startWithAlice({ store, catalog: shrunk })).inventory), { 2: many.id });
  });

  it("shows everyone the one item in hand, and not where it is kept", async () => {
    const { extend, take } = listening(["wielded"], (_, { before, after }) => `${before?.kind} to ${after?.kind}`);
    const { room, plugin, alice, inventory, own } = await startWithAlice({}, extend);
    const bob = await join(room);
    const [rifle, torch] = [give(plugin, "rifle", { ...own, container: "belt" }), give(plugin, "torch", own)];
    const seen = async () => (await bob.caughtUp()) ?? bob.inventory.inHand(alice.sessionId);
    assert.equal((await inventory.wield(give(plugin, "gem", own).id)).code, "not_accepted");
    value(await inventory.wield(torch.id));
    bob.wire.forget();
    value(await inventory.wield(rifle.id));
    value(await inventory.fold(rifle.id, true));
    assert.deepEqual(await seen(), { id: rifle.id, kind: "rifle", quantity: 1, state: { folded: true } });
    assert.ok(!bob.wire.received().includes("belt"));
    await (await bob.drop())();
    value(await inventory.drop(rifle.id));
    assert.deepEqual([await seen(), inventory.inventoryOf(inventory.id).hand], [undefined, null]);
    assert.deepEqual(take(), ["undefined to torch", "torch to rifle", "rifle to undefined"]);
  });

  it("tells the game of each item that a player gains and loses, in bags too, and leaves none unaccounted", async () => {
    const { extend, take } = listening(
      ["gained", "lost"],
      (name, { client, item, reason }) => `${client.auth.id} ${name} ${item.kind} by ${reason}`,
    );
    const store = memoryStore();
    const { room, plugin, inventory, own } = await startWithAlice({ store }, extend);
    const bob = await join(room, { user: "bob" });
    const bag = give(plugin, "bag", own);
    const gem = give(plugin, "gem", own, { reason: "quest" });
    value(await inventory.move(gem.id, { parent: bag.id }));
    value(await inventory.drop(bag.id));
    value(await bob.inventory.pickUp(bag.id));
    assert.deepEqual(take(), [
      "alice gained bag by add",
      "alice gained gem by quest",
      "alice lost bag by drop",
      "alice lost gem by drop",
      "bob gained bag by pickUp",
      "bob gained gem by pickUp",
    ]);
    const again = await join(room, { user: "bob" });
    assert.deepEqual(take(), [
      "bob lost bag by leave",
      "bob lost gem by leave",
      "bob gained bag by join",
      "bob gained gem by join",
    ]);

    await force(store, "player:bob");
    assert.equal((await again.inventory.discard(gem.id)).ok, false);
    assert.deepEqual(take(), [
      "bob lost gem by discard",
      "bob gained gem by undo",
      "bob lost bag by unload",
      "bob lost gem by unload",
    ]);
  });

  it("spends the item in hand only when there is no other", async () => {
    const { plugin, inventory, own } = await startWithAlice();
    const [held] = value(plugin.add("torch", own, { quantity: 2 }));
    value(await inventory.wield(held.id));
    const hands = [1, 2].map(() => value(plugin.spend("torch", own)) ?? plugin.inventoryOf(inventory.id).hand);
    assert.deepEqual(hands, [held.id, null]);
  });
});
