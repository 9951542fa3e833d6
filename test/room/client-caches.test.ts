// A client computes a read again only after a change that concerns it. Inside a dry run it computes everything.
import assert from "node:assert/strict";
import { createCatalog, defineFragment, defineVerb } from "colyseus-inventory";
import fc from "fast-check";
import { catalogWith, definitions } from "../support/catalog.ts";
import { give, HERE, join, startGame, until, value } from "../support/game.ts";

function diceOf(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
  const below = (bound) => numbers.pop() % (bound || 1);
  return { below, pick: (list) => list[below(list.length)] };
}

const nextPatch = ({ connection }) => new Promise((done) => connection.onStateChange.once(done));

const KINDS = ["coin", "gem", "helmet", "bag", "ore/iron", "ore/rare/gold", "ore/rare/silver", "case/locked"];

function craftingCatalog({ below, pick }) {
  const ingredients = (count) =>
    [...new Set(Array.from({ length: count }, () => pick([...KINDS, "ore/", "ore/rare/", "case/"])))].map((name) => ({
      [name.endsWith("/") ? "filter" : "kind"]: name,
      quantity: 1 + below(3),
    }));
  return catalogWith({
    items: [
      ...KINDS.filter((kind) => kind.startsWith("ore")).map((kind) => ({
        kind,
        name: kind,
        tags: { "inventory/stackable": { maxStack: 3 } },
      })),
      {
        kind: "case/locked",
        name: "Case",
        tags: { "inventory/storage": { containers: { main: { slots: 3, auto: false } } } },
      },
    ],
    recipes: Array.from({ length: 80 }, (_, index) => ({
      id: `recipe${index}`,
      inputs: ingredients(1 + below(3)),
      tools: ingredients(below(3)),
      outputs: [{ kind: "gem" }],
      ...(index % 4 === 0 && { station: "crate" }),
    })),
  });
}

describe("a client's cached reads", () => {
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 2); seed++) {
    it(`equal a full recheck through random play, seed ${seed}`, async () => {
      const dice = diceOf(seed);
      const { below, pick } = dice;
      let release = () => {};
      const hold = defineVerb({
        name: "game/hold",
        input: (z, f) => z.strictObject({ item: f.item("take") }),
        run() {},
        wait: () =>
          new Promise((done) => {
            release = done;
          }),
      });
      const { room, plugin, world } = await startGame({ catalog: craftingCatalog(dice), verbs: [hold] });
      const chest = value(world.addChest({ id: "box", template: "crate", position: HERE })).inventory;
      const alice = await join(room, {}, { predict: seed % 2 === 0 });
      const { inventory } = alice;
      const things = () => [...plugin.items(inventory.id), ...plugin.items(chest)];
      const places = () =>
        [inventory.id, chest, ...things().map(({ id }) => id)].flatMap((parent) =>
          plugin.containers(parent).flatMap(({ name }) => [{ parent }, { parent, container: name }]),
        );
      const readAll = (place) => [
        ...["recipes", "checkRecipes", "itemsIn"].map((read) => inventory[read](place)),
        inventory.items(place.parent),
        inventory.items(place.parent).map(({ id }) => inventory.cellsOf(id)),
      ];
      const check = (place) => assert.deepEqual(readAll(place), value(inventory.can(() => readAll(place))));
      const any = () => pick(things())?.id ?? "none";
      const steps = [
        () => plugin.add(pick(KINDS), pick(places())),
        () => plugin.add(pick(KINDS), alice.own),
        () => plugin.add(pick(KINDS), pick(places()), { quantity: 2 }),
        () => plugin.add(pick(["bag", "case/locked"]), pick(places())),
        () => plugin.move(any(), pick(places())),
        () => plugin.move(pick(things().filter(({ id }) => plugin.itemCount(id) > 0))?.id ?? any(), pick(places())),
        () => plugin.remove(any(), { quantity: 1 }),
        () => plugin.remove(any()),
        () => inventory.move(any(), pick(places())),
        () => inventory.split(any(), { quantity: 1 }),
        () => inventory.perform(hold, { item: any() }),
        () => release(),
        () => (below(3) ? inventory.open("box") : inventory.close("box")),
      ];
      const seen = new Set();
      for (let turn = 0; turn < 100; turn++) {
        for (let count = below(3); count >= 0; count--) void pick(steps)();
        check(alice.own);
        room.state.notes.set("turn", `${turn}`);
        await nextPatch(alice);
        for (const place of [alice.own, pick(places()), pick(places())]) check(place);
        for (const { recipe, ready } of inventory.recipes()) if (ready) seen.add(recipe.id);
      }
      await inventory.cancel();
      await alice.caughtUp();
      assert.deepEqual(inventory.recipes(), plugin.player(alice.sessionId).recipes());
      assert.ok(seen.size > 10, `only ${seen.size} recipes were ever ready`);
    });
  }

  it("show a weight that the server derives anew, although all that the client sees of the item is as it was", async () => {
    const filled = defineFragment({
      tag: "game/filled",
      settings: (z) => z.strictObject({}),
      state: (z) => z.strictObject({ grams: z.int().default(1) }),
      serverOnly: ["grams"],
      weight: (_settings, _previous, { grams = 1 }) => grams,
    });
    const items = [{ kind: "urn", name: "Urn", tags: { "game/filled": {}, "equipment/slot": { slots: ["Head"] } } }];
    const { room, plugin, world } = await startGame({
      catalog: createCatalog([definitions, { items }], { fragments: [filled] }),
    });
    const alice = await join(room);
    const { inventory } = alice;
    const urns = [
      give(plugin, "urn", { ...alice.own, container: "equipment" }),
      ...value(world.addItem({ kind: "urn", position: HERE })),
    ];
    const weights = () =>
      [inventory.items(inventory.id), inventory.equipmentOf(alice.sessionId), inventory.worldItems()].map(
        ([item]) => inventory.catalog.derive(item).weight,
      );
    await alice.caughtUp();
    assert.deepEqual(weights(), [1, 1, 1]);
    for (const { id } of urns) value(plugin.setState(id, { grams: 7 }));
    await alice.caughtUp();
    assert.deepEqual(weights(), [7, 7, 7]);
  });

  it("decode only the world item that comes into sight, and keep all in order", async () => {
    const { room, plugin, world } = await startGame();
    const add = () => value(world.addItem({ kind: "gem", position: HERE }))[0].id;
    const ids = Array.from({ length: 50 }, add);
    const alice = await join(room);
    const { inventory, connection } = alice;
    const before = inventory.worldItems();
    let decoded = 0;
    const [gone] = ids.splice(7, 1);
    for (const entry of ids.map((id) => connection.state.inventory.worldItems.get(id))) {
      const { kind } = entry;
      Object.defineProperty(entry, "kind", {
        get() {
          decoded++;
          return kind;
        },
      });
    }
    const come = add();
    value(plugin.remove(gone));
    await until(inventory, () => inventory.worldItem(come) && !inventory.worldItem(gone));
    const listed = inventory.worldItems().map(({ id }) => id);
    assert.deepEqual([decoded, listed, before.length], [0, [...ids, come].sort(), 50]);
  });
});

describe("a prediction of hundreds of items", () => {
  it("takes in patches without running again, stays a valid whole, and is taken back exactly", async () => {
    let runs = 0;
    const tidy = defineVerb({
      name: "game/tidy",
      input: (z, f) => z.strictObject({ place: f.area("put") }),
      predict: true,
      actsOn: ({ reads }, { place }) => reads.itemsIn(place).map(({ id }) => id),
      run({ tx }, { place }) {
        runs++;
        tx.sort(place);
      },
    });
    const { room, plugin, world } = await startGame({ verbs: [tidy] });
    const { below, pick } = diceOf(1);
    const chest = { parent: value(world.addChest({ id: "box", template: "warehouse", position: HERE })).inventory };
    const somewhere = () => ({ ...chest, x: below(80), y: below(12) });
    for (let count = 0; count < 800; count++) plugin.add(pick(["gem", "gem", "sword", "helmet"]), somewhere());
    const coins = give(plugin, "coin", chest, { quantity: 100 });
    const alice = await join(room, {}, { predict: true });
    const { inventory, own } = alice;
    value(await inventory.open("box"));
    alice.wire.loseUp = true;
    const outcome = inventory.perform(tidy, { place: chest });
    assert.ok(inventory.isPending(coins.id));

    const both = (reads) => [...reads.items(chest.parent), ...reads.items(own.parent)];
    const holdings = (reads) =>
      both(reads)
        .map(({ id, quantity, place }) => `${id} ${quantity} ${place.parent}`)
        .sort();
    const any = () => pick(both(plugin)).id;
    const assertValid = async (turn) => {
      room.state.notes.set("turn", `${turn}`);
      await nextPatch(alice);
      assert.deepEqual(holdings(inventory), holdings(plugin));
      const cells = inventory
        .items(chest.parent)
        .flatMap(({ id }) => inventory.cellsOf(id).map(({ x, y }) => 80 * y + x));
      assert.deepEqual(
        [new Set(cells).size, inventory.weight(chest.parent)],
        [cells.length, plugin.weight(chest.parent)],
      );
    };
    const steps = [
      () => plugin.add(pick(["gem", "sword"]), pick([chest, own])),
      () => plugin.move(any(), pick([somewhere(), chest, own])),
      () => plugin.swap(any(), any()),
      () => plugin.remove(any()),
      () => plugin.remove(coins.id, { quantity: 1 }),
    ];
    const play = async () => {
      for (let turn = 0; turn < 30; turn++) {
        for (let count = below(4); count >= 0; count--) pick(steps)();
        await assertValid(turn);
      }
    };
    await play();
    assert.equal(runs, 1);
    give(plugin, "bag", chest);
    await assertValid("bag");
    assert.equal(runs, 2, "a bag is more than a plain item");
    await play();
    assert.notDeepEqual(both(inventory), both(plugin));

    // No full state follows, which would repair whatever was lifted wrongly.
    alice.connection.reconnection.enabled = false;
    alice.wire.cut();
    assert.equal((await outcome).code, "disconnected");
    assert.deepEqual(both(inventory), both(plugin));
  });
});
