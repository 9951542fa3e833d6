import assert from "node:assert/strict";
import { memoryStore } from "colyseus-inventory";
import { seededRandom } from "../../src/catalog/random.ts";
import { catalogWith } from "../support/catalog.ts";
import { assertInSync, give, HERE, join, startGame, value } from "../support/game.ts";

const catalog = catalogWith({
  items: [
    { kind: "sight", name: "Sight", tags: { "item/attachment": {} } },
    { kind: "seal", name: "Seal", tags: { "item/bound": {} } },
    {
      kind: "rifle",
      name: "Rifle",
      tags: {
        "item/carriable": {},
        "equipment/attributes": { damage: 7 },
        "inventory/storage": { containers: { rail: { slots: 2, attachment: true } } },
      },
    },
  ],
  inventories: [
    {
      id: "raider",
      containers: { equipment: { equipment: true, public: true }, pack: { slots: 9 } },
      startingItems: [{ kind: "helmet", container: "equipment" }],
    },
  ],
  lootTables: [
    {
      id: "kit",
      guaranteed: [
        { kind: "bag", place: { container: "equipment" } },
        { kind: "coin", quantity: { min: 1, max: 100 } },
      ],
    },
  ],
});
const RAIDER = { id: "rex", template: "raider", position: HERE };
const kinds = (items) => items.map(({ kind }) => kind).sort();
const asSeen = ({ position, ...actor }) => actor;
const start = (world = {}, options = {}) => startGame({ catalog, world, ...options });
const rifleWith = (...parts) => ({ contents: parts.map((kind) => ({ kind, place: { container: "rail" } })) });

describe("an actor", () => {
  it("shows its gear, its hand and their parts to those in sight, and nothing else", async () => {
    const { room, plugin, world } = await start();
    const alice = await join(room);
    const { inventory } = alice;
    const rex = value(world.addActor({ ...RAIDER, loot: "kit", state: { plan: "PRIVATE-PLAN" } }));
    const own = { parent: rex.inventory };
    const bag = plugin.itemAt({ ...own, container: "equipment", slot: "Backpack" });
    const hidden = [own, { parent: bag.id }].map((to) => give(plugin, "gem", to, { state: { note: "PRIVATE-NOTE" } }));
    const rifle = give(plugin, "rifle", own, rifleWith("sight"));
    await alice.caughtUp();
    assert.deepEqual([inventory.actors(), kinds(inventory.equipmentOf("rex"))], [[asSeen(rex)], ["bag", "helmet"]]);

    value(plugin.setHand(rex.inventory, rifle.id));
    value(plugin.move(bag.id, { ...own, container: "pack" }));
    await alice.caughtUp();
    assert.deepEqual(
      [kinds(inventory.equipmentOf("rex")), kinds(inventory.inHand("rex").parts)],
      [["helmet"], ["sight"]],
    );
    assert.deepEqual(plugin.bonuses(rex.inventory).attributes, { damage: 7 });
    assert.deepEqual([inventory.worldItems(), world.worldItems(), world.chests()], [[], [], []]);
    for (const outcome of [
      inventory.open("rex"),
      inventory.open(rex.inventory),
      inventory.pickUp(rifle.id),
      inventory.move(hidden[0].id, alice.own),
    ])
      assert.equal((await outcome).code, "not_found");
    await assertInSync(plugin, alice);
    assert.doesNotMatch(alice.wire.received().toString("latin1"), /PRIVATE/);

    value(world.moveActor("rex", { x: 12, y: 0 }));
    await alice.caughtUp();
    assert.deepEqual([inventory.actors(), inventory.equipmentOf("rex"), inventory.inHand("rex")], [[], [], undefined]);
    assert.deepEqual([...alice.connection.state.inventory.equipment.keys()], [alice.sessionId]);
  });

  it("is seen by whoever is near, however both move, come and go", async () => {
    const { room, world } = await start();
    const players = [await join(room), await join(room)];
    const random = seededRandom(5);
    // No two of these points lie between `sight` and its margin apart.
    const somewhere = () => ({ x: 3 * Math.floor(random() * 9), y: 0 });
    for (let round = 0; round < 30; round++) {
      for (const id of ["a", "b", "c", "d", "a"]) {
        const choice = random();
        if (choice < 0.2) world.removeActor(id);
        else if (choice < 0.5) world.addActor({ ...RAIDER, id, position: somewhere() });
        else if (choice < 0.8) world.moveActor(id, somewhere());
      }
      for (const { sessionId } of players) if (random() < 0.5) room.positions.set(sessionId, somewhere());
      await Promise.all(players.map(({ caughtUp }) => caughtUp()));
      for (const { inventory, sessionId } of players) {
        const { x } = room.positions.get(sessionId) ?? HERE;
        const near = world.actors().filter(({ position }) => Math.abs(position.x - x) <= 10);
        assert.deepEqual(new Set(inventory.actors()), new Set(near.map(asSeen)));
        for (const id of "abcd")
          assert.equal(inventory.equipmentOf(id)[0]?.place.parent, near.find((each) => each.id === id)?.inventory);
      }
    }
  });

  it("is spilled and removed in one transaction, and its id is then free", async () => {
    const { room, plugin, world } = await start();
    const alice = await join(room);
    const rex = value(world.addActor({ ...RAIDER, loot: "kit" }));
    give(plugin, "seal", { parent: rex.inventory });
    value(world.moveActor("rex", { x: 1, y: 1 }));
    assert.equal(world.addActor(RAIDER).code, "already_seeded");
    const respawn = (tx) => {
      const within = world.within(tx);
      const corpse = within.spill("rex", { keepSlots: true, keep: ({ kind }) => kind === "coin" });
      assert.deepEqual(kinds(tx.items(rex.inventory)), ["coin"]);
      within.removeActor("rex");
      assert.equal(world.actor("rex"), undefined);
      assert.deepEqual([within.addActor(RAIDER)], world.actors());
      return corpse;
    };
    value(plugin.can(respawn));
    const corpse = value(plugin.transact(respawn));
    assert.deepEqual(corpse.position, { x: 1, y: 1 });
    const parent = value(await alice.inventory.open(corpse.id));
    assert.equal(alice.inventory.itemAt({ parent, container: "equipment", slot: "Head" }).kind, "helmet");
    value(await alice.inventory.moveAll({ parent }, alice.own));
    assert.deepEqual(kinds(plugin.items(alice.inventory.id)), ["bag", "helmet", "seal"]);
    assert.deepEqual(
      [alice.inventory.actors(), plugin.inventoryOf(rex.inventory)],
      [world.actors().map(asSeen), undefined],
    );
  });

  it("stays when it has nothing, within a bound, and mistakes are told", async () => {
    const { room, plugin, world } = await start({ maxActors: 2, maxItems: 1 });
    const bare = { template: "crate", position: HERE };
    const three = (tx) => [1, 2, 3].map(() => world.within(tx).addActor(bare));
    assert.equal(plugin.transact(three).code, "too_many_items");
    const [first] = [value(world.addActor(bare)), value(world.addActor(RAIDER))];
    assert.equal(world.addActor(bare).code, "too_many_items");
    value(world.addItem({ kind: "gem", position: HERE }));
    await (await join(room)).caughtUp();
    value(world.removeActor(first.id));
    assert.deepEqual(
      [world.removeActor(first.id).code, world.moveActor(first.id, HERE).code],
      ["not_found", "not_found"],
    );
    assert.throws(() => world.addActor({ ...bare, template: "raidr" }), /Did you mean "raider"/);
    assert.throws(() => world.addActor({ ...bare, save: true }), /needs an "id"/);
    assert.throws(() => world.moveActor("rex", { x: Number.NaN, y: 0 }), /finite/);
    value(world.addActor(bare));
  });

  it("leaves a bounded number of lasting corpses, with every item", async () => {
    const { plugin, world } = await start();
    for (let death = 0; death < 1003; death++) {
      const { id } = value(world.addActor(RAIDER));
      value(world.spill(id));
      value(world.removeActor(id));
    }
    const corpses = world.chests();
    const helmets = corpses.reduce((sum, { inventory }) => sum + plugin.count(inventory, "helmet"), 0);
    assert.deepEqual([corpses.length, helmets], [1000, 1003]);
  });

  it("outlasts its room only with `save`, where it was last moved", async () => {
    const store = memoryStore();
    const first = await start({ save: "island" }, { store });
    const rex = value(first.world.addActor({ ...RAIDER, loot: "kit", save: true }));
    value(first.world.addActor({ ...RAIDER, id: "extra" }));
    value(first.world.addActor({ ...RAIDER, id: "slain" }));
    value(first.world.spill("slain"));
    for (const id of ["rex", "extra"]) value(first.world.moveActor(id, { x: 3, y: 4 }));
    const had = first.plugin.items(rex.inventory);
    await first.room.disconnect();

    const { room, plugin, world } = await start({ save: "island" }, { store });
    assert.equal(world.addActor({ ...RAIDER, save: true }).code, "already_seeded");
    assert.deepEqual([world.actors(), plugin.items(rex.inventory)], [[{ ...rex, position: { x: 3, y: 4 } }], had]);
    assert.deepEqual(kinds(plugin.items(world.chests()[0].inventory)), ["helmet"]);
    const alice = await join(room);
    await alice.caughtUp();
    assert.deepEqual(kinds(alice.inventory.equipmentOf("rex")), ["bag", "helmet"]);
  });
});

describe("attached parts at death", () => {
  it("go with their parent whatever `keep` says of them, unless they are bound", async () => {
    const { room, plugin, world } = await start();
    const alice = await join(room);
    const kept = give(plugin, "rifle", alice.own, rifleWith("sight"));
    const dropped = give(plugin, "rifle", alice.own, rifleWith("sight", "seal"));
    const corpse = value(world.spill(alice.sessionId, { keep: ({ id, kind }) => id === kept.id || kind === "sight" }));
    assert.deepEqual(kinds(plugin.items(alice.inventory.id)), ["rifle", "seal", "sight"]);
    assert.deepEqual(
      [plugin.inventoryOf(dropped.id).id, kinds(plugin.partsOf(dropped.id))],
      [corpse.inventory, ["sight"]],
    );
  });
});
