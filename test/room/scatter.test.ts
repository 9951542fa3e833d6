import assert from "node:assert/strict";
import { defineVerb, memoryStore } from "colyseus-inventory";
import { stopClock } from "../support/clock.ts";
import { give, HERE, join, startGame, value } from "../support/game.ts";

const bag = (...contents) => ({ kind: "bag", contents });
const brief = (items) => items.map(({ kind, quantity }) => `${kind} ${quantity}`).sort();
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));
const closest = (items) =>
  Math.min(...items.flatMap((a, at) => items.slice(0, at).map((b) => apart(a.position, b.position))));

describe("scattering", () => {
  it("spreads each stack of a table and of trees evenly around a position", async () => {
    const { plugin, world } = await startGame({ world: { seed: 1 } });
    const position = { x: 50, y: -20, z: 3 };
    const items = [
      bag({ kind: "coin", quantity: 5 }),
      { kind: "coin", quantity: 250 },
      { kind: "helmet", quantity: 30 },
    ];
    const call = { position, radius: 4, items, loot: "SECRET-TABLE", stamp: { found: true } };
    const dry = value(plugin.can((tx) => world.within(tx).scatter(call)));
    const made = value(world.scatter(call));
    assert.deepEqual([made, new Set(world.worldItems())], [dry, new Set(made)]);
    const [rolled, given] = [true, undefined].map((found) => made.filter(({ state }) => state.found === found));
    assert.deepEqual([rolled.length, brief(given).slice(0, 4)], [4, ["bag 1", "coin 100", "coin 100", "coin 50"]]);
    assert.deepEqual([given.length, brief(plugin.items(given[0].id))], [34, ["coin 5"]]);
    for (const item of made) assert.ok(apart(item.position, position) <= 4 && item.position.z === 3);
    assert.ok(closest(made) > 0.8);
  });

  it("follows the axes of `radius` and the game's ground", async () => {
    const { world } = await startGame({ world: { ground: (position) => ({ ...position, y: 7 }) } });
    const at = (radius) => value(world.scatter({ position: HERE, radius, items: [{ kind: "gem", quantity: 4 }] }));
    assert.deepEqual(
      at({ x: 4, y: 0 }).map(({ position }) => position),
      [-3, -1, 1, 3].map((x) => ({ x, y: 7 })),
    );
    const flat = at({ x: 2, y: 0, z: 2 });
    assert.ok(closest(flat) > 1 && flat.every(({ position }) => position.z !== undefined));
    for (const radius of [-1, Infinity, { x: 1, y: 1, z: 1 }]) assert.throws(() => at(radius), /radius must be/);
  });

  it("makes all or nothing", async () => {
    const { plugin, world } = await startGame({ world: { maxItems: 5 } });
    const scatter = (items, more?) => world.scatter({ id: "boss", position: HERE, items, ...more });
    const gems = (quantity) => ({ kind: "gem", quantity });
    assert.equal(scatter([gems(6)]).code, "too_many_items");
    assert.equal(scatter([gems(1e9)]).code, "too_many_items");
    assert.equal(scatter([gems(1), bag({ kind: "anvil" }, ...Array(4).fill({ kind: "sword" }))]).code, "no_space");
    assert.throws(() => scatter([gems(1), { kind: "gme" }]), /Did you mean "gem"/);
    assert.throws(() => scatter(undefined), /needs "loot" or "items"/);
    assert.throws(() => scatter([gems(1)], { reserve: { ms: 5 } }), /needs "clients" or "owners"/);
    assert.throws(() => scatter([gems(1)], { reserve: { owners: [undefined], ms: 5 } }), /text or a whole number/);
    assert.deepEqual(plugin.inventories(), []);
    assert.deepEqual([value(scatter([gems(5)])).length, scatter([]).code], [5, "already_seeded"]);
  });
});

describe("reserved loot", () => {
  /** Takes a world item that its request does not declare. */
  const vacuum = defineVerb({
    name: "game/vacuum",
    input: (z) => z.strictObject({ id: z.string() }),
    run: ({ tx, inventory }, { id }) => void tx.move(id, { parent: inventory }),
  });
  const marks = ({ inventory }) => inventory.worldItems().map((item) => [item.reservedUntil, item.reservedForOthers]);

  it("is refused to others by every route until its time, and tells them no owner", async () => {
    const pass = stopClock(1000);
    const { room, plugin, world } = await startGame({ verbs: [vacuum] });
    const [alice, guest, bob] = [
      await join(room, { user: "ALICE-ID" }),
      await join(room),
      await join(room, { user: "bob" }),
    ];
    const reserve = { clients: [alice.sessionId, { sessionId: guest.sessionId }], ms: 500 };
    const [sack] = value(world.scatter({ position: HERE, items: [bag({ kind: "gem" })], reserve }));
    const [coins, more] = value(world.addItem({ kind: "coin", quantity: 150, position: HERE, reserve }));
    const [gem, purse] = [plugin.items(sack.id)[0], give(plugin, "coin", bob.own)];
    value(world.moveItem(more.id, { x: 1, y: 0 }));
    value(await alice.inventory.pickUp(coins.id, { quantity: 10 }));
    value(await guest.inventory.open(sack.id));
    await bob.caughtUp();
    assert.deepEqual([marks(alice), marks(guest)], Array(2).fill(Array(3).fill([1500, undefined])));
    assert.deepEqual([marks(bob), sack.reservedUntil], [Array(3).fill([1500, true]), 1500]);

    const { inventory } = bob;
    for (const attempt of [
      inventory.pickUp(coins.id),
      inventory.pickUp(more.id, { to: purse.place, quantity: 1 }),
      inventory.haul(more.id),
      inventory.open(sack.id),
      inventory.perform(vacuum, { id: gem.id }),
      inventory.perform(vacuum, { id: more.id }),
    ])
      assert.equal((await attempt).code, "reserved");
    assert.equal((await inventory.move(purse.id, plugin.item(more.id).place)).code, "not_found");
    assert.doesNotMatch(bob.wire.received().toString("latin1"), /ALICE-ID|unsaved:|owner:/);

    pass(500);
    value(await inventory.pickUp(coins.id));
    await alice.caughtUp();
    assert.deepEqual([marks(alice), marks(bob)], Array(2).fill(Array(2).fill([undefined, undefined])));
    assert.equal(alice.connection.state.inventory.reservations.size, 0);
  });

  it("stays its owners' through a rejoin and a restart, and not once they drop it", async () => {
    const pass = stopClock(1000);
    const options = { store: memoryStore(), world: { save: "island" } };
    const first = await startGame(options);
    const reserve = { clients: [await join(first.room, { user: "alice" })], owners: [7], ms: 500 };
    const gems = value(first.world.scatter({ position: HERE, items: [{ kind: "gem", quantity: 4 }], reserve }));
    const back = await join(first.room, { user: "alice" });
    value(await back.inventory.pickUp(gems[0].id));
    assert.deepEqual(marks(back), Array(3).fill([1500, undefined]));
    value(await back.inventory.drop(gems[0].id));
    await first.room.disconnect();

    const second = await startGame(options);
    const [seven, bob] = [await join(second.room, { user: "7" }), await join(second.room, { user: "bob" })];
    value(await bob.inventory.pickUp(gems[0].id));
    assert.equal((await bob.inventory.pickUp(gems[1].id)).code, "reserved");
    value(await seven.inventory.pickUp(gems[1].id));
    await bob.caughtUp();
    assert.deepEqual([marks(seven), marks(bob)], [Array(2).fill([1500, undefined]), Array(2).fill([1500, true])]);
    await second.room.disconnect();

    pass(500);
    const late = await join((await startGame(options)).room, { user: "bob" });
    value(await late.inventory.pickUp(gems[2].id));
    assert.deepEqual(marks(late), [[undefined, undefined]]);
  });
});
