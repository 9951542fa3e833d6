import assert from "node:assert/strict";
import { createCatalog, defineFragment } from "colyseus-inventory";
import fc from "fast-check";
import { definitions } from "../support/catalog.ts";
import { assertInSync, give, HERE, join, startGame, until, value } from "../support/game.ts";
import { watchedStore } from "../support/watched-store.ts";

async function setUp(options = {}) {
  const game = await startGame(options);
  const [alice, rival] = [await join(game.room, { user: "alice" }, { predict: true }), await join(game.room)];
  const chest = { parent: value(game.world.addChest({ id: "box", template: "crate", position: HERE })).inventory };
  const [gem, coins] = [give(game.plugin, "gem", chest), give(game.plugin, "coin", chest, { quantity: 60 })];
  for (const { inventory } of [alice, rival]) value(await inventory.open("box"));
  return { ...game, alice, rival, chest, gem, coins, inventory: alice.inventory, own: alice.own };
}

describe("prediction", () => {
  it("shows a chain of moves at once, and tells of each only once", async () => {
    const { plugin, alice, inventory, own, chest, gem } = await setUp();
    const heard = [];
    inventory.on("moved", ({ item }) => heard.push(item.place.x));
    const moves = [1, 2, 3].map((x) => inventory.move(gem.id, { ...own, container: "pockets", x, y: 0 }));
    assert.deepEqual([inventory.items(inventory.id)[0].place.x, inventory.isPending(gem.id)], [3, true]);
    const drawn = inventory.items(inventory.id);
    for (const outcome of await Promise.all(moves)) value(outcome);
    assert.deepEqual(heard, [1, 2, 3]);
    assert.equal(inventory.items(inventory.id), drawn);
    await assertInSync(plugin, alice, [chest.parent]);
  });

  it("does not apply again what the server has applied but not yet saved", async () => {
    const store = watchedStore();
    const { inventory, own, chest, coins } = await setUp({ store });
    const save = store.hold("save");
    const move = inventory.move(coins.id, own, { quantity: 10 });
    const [{ id: guessed }] = inventory.items(inventory.id);
    assert.deepEqual([guessed[0], inventory.isPending(guessed)], ["~", true]);
    await until(inventory, () => !inventory.item(guessed));
    const counts = () => [inventory.count(inventory.id, "coin"), inventory.count(chest.parent, "coin")];
    assert.deepEqual([counts(), inventory.pending().length], [[10, 50], 1]);
    save.proceed();
    value(await move);
    assert.deepEqual(counts(), [10, 50]);
  });

  it("takes back what the server refuses, and what is pending when the room is left", async () => {
    const { alice, inventory, own, chest, gem } = await setUp({ veto: ({ verb }) => verb === "move" });
    const holder = () => inventory.inventoryOf(gem.id).id;
    const vetoed = inventory.move(gem.id, own);
    assert.equal(holder(), inventory.id);
    assert.deepEqual([(await vetoed).code, holder()], ["vetoed", chest.parent]);
    alice.wire.loseUp = true;
    alice.connection.reconnection.enabled = false;
    const lost = inventory.move(gem.id, own);
    alice.wire.cut();
    assert.deepEqual([(await lost).code, holder()], ["disconnected", chest.parent]);
  });

  it("does not predict what the server always refuses", async () => {
    const { world, inventory, own, chest, coins } = await setUp();
    const [bag] = value(world.addItem({ kind: "bag", position: HERE }));
    value(await inventory.open(bag.id));
    const split = inventory.split(coins.id, { quantity: 5 });
    const guessed = inventory.items(chest.parent).find(({ quantity }) => quantity === 5);
    const refused = [inventory.move(bag.id, own), inventory.move(guessed.id, own)];
    assert.deepEqual(
      [inventory.items(inventory.id), inventory.can((tx) => tx.move(bag.id, own)).code],
      [[], "not_found"],
    );
    assert.deepEqual(
      (await Promise.all([split, ...refused])).map(({ code }) => code),
      [undefined, "not_found", "not_found"],
    );
  });

  it("replays nothing over a patch that has no inventory in it", async () => {
    let asked = 0;
    const counted = defineFragment({
      tag: "game/counted",
      settings: (z) => z.strictObject({}),
      canEnter: () => ++asked > 0,
    });
    const items = [{ kind: "egg", name: "Egg", tags: { "game/counted": {} } }];
    const { room, plugin } = await startGame({
      catalog: createCatalog([definitions, { items }], { fragments: [counted] }),
    });
    const alice = await join(room, {}, { predict: true, fragments: [counted] });
    const egg = give(plugin, "egg", alice.own);
    await alice.caughtUp();
    [alice.wire.loseUp, asked] = [true, 0];
    void alice.inventory.move(egg.id, { ...alice.own, container: "belt" });
    const once = asked;
    room.state.notes.set("weather", "rain");
    await new Promise((done) => alice.connection.onStateChange.once(done));
    assert.deepEqual([once > 0, asked], [true, once]);
  });

  it("leaves no ghost when a rival, 300 ms nearer, takes the item first", async () => {
    const { plugin, alice, rival, inventory, own, chest, gem } = await setUp();
    alice.wire.delayMs = 300;
    const late = inventory.move(gem.id, own);
    assert.equal(inventory.count(inventory.id, "gem"), 1);
    value(await rival.inventory.move(gem.id, rival.own));
    await until(inventory, () => !inventory.item(gem.id));
    assert.equal(inventory.pending().length, 1, "the patch alone takes it back");
    assert.equal((await late).code, "not_found");
    await assertInSync(plugin, alice, [chest.parent]);
  });

  it("never shows more than exists while both churn one chest under 300 ms of delay, and ends equal", async () => {
    const { plugin, alice, rival, inventory, chest } = await setUp();
    for (const kind of ["sword", "helmet", "bag"]) give(plugin, kind, chest);
    await alice.caughtUp();
    const exist = { coin: 60, gem: 1, sword: 1, helmet: 1, bag: 1 };
    const [ghosts, worked] = [[], []];
    inventory.subscribe(() => {
      for (const [kind, most] of Object.entries(exist)) {
        if (inventory.count(inventory.id, kind) + inventory.count(chest.parent, kind) > most) ghosts.push(kind);
      }
    });
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed: 1, numRuns: 5000 });
    const pick = (list) => list[numbers.pop() % (list.length || 1)];
    const act = ({ inventory, own }) => {
      const item = () => pick([...inventory.items(own.parent), ...inventory.items(chest.parent)])?.id ?? "none";
      return pick([
        () => inventory.move(item(), pick([own, chest])),
        () => inventory.move(item(), pick([own, chest]), { quantity: 1 }),
        () => inventory.split(item(), { quantity: 2 }),
        () => inventory.swap(item(), item()),
        () => inventory.moveAll(own, chest),
        () => inventory.sort(chest),
      ])();
    };
    alice.wire.delayMs = 300;
    const requests = [];
    for (let turn = 0; turn < 150; turn++) {
      requests.push(act(alice).then(({ ok }) => worked.push(ok)));
      await act(rival);
    }
    await Promise.all(requests);
    assert.deepEqual([ghosts, new Set(worked).size], [[], 2]);
    await Promise.all([alice, rival].map((player) => assertInSync(plugin, player, [chest.parent])));
  });
});
