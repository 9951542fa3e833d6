import assert from "node:assert/strict";
import { createCatalog, defineVerb } from "colyseus-inventory";
import { createInventoryUi } from "colyseus-inventory/ui";
import { give, join, openTrade, startGame, value } from "../support/game.ts";

const catalog = createCatalog({
  items: [
    { kind: "anvil", name: "Anvil", weight: 3000 },
    { kind: "pebble", name: "Pebble" },
    { kind: "boat", name: "Boat", size: { w: 2, h: 2 } },
    { kind: "hat", name: "Hat", tags: { "equipment/slot": { slots: ["Head"] } } },
    { kind: "hood", name: "Hood", tags: { "equipment/slot": { slots: ["Back"], blocks: ["Head"] } } },
    {
      kind: "bag",
      name: "Bag",
      tags: { "equipment/slot": { slots: ["Back"] }, "inventory/storage": { grid: { w: 1, h: 2 }, maxWeight: 2000 } },
    },
  ],
  inventories: [
    {
      id: "player",
      maxWeight: 7000,
      containers: {
        worn: { equipment: ["Head", "Back"] },
        pack: { grid: { w: 2, h: 2 } },
        belt: { slots: 2, maxWeight: 500, maxUnits: 1, auto: false },
      },
    },
  ],
});

/** Moves an item to a place that the request does not name. */
const slip = defineVerb({
  name: "game/slip",
  input: (z, f) => z.strictObject({ item: f.item("take"), to: z.any() }),
  run: ({ tx }, { item, to }) => tx.move(item, to),
});

async function start() {
  const { room, plugin } = await startGame({ catalog, world: false, trade: {}, verbs: [slip] });
  const [alice, bob] = [await join(room), await join(room)];
  const put = (kind, container, spot = {}, { own } = alice) => give(plugin, kind, { ...own, container, ...spot });
  /** The details of a refused verb, on which the server and the client's dry run must agree. */
  const detailsOf = async (verb, ...args) => {
    await alice.caughtUp();
    const refused = await alice.inventory[verb](...args);
    assert.deepEqual(
      alice.inventory.can((tx) => tx[verb](...args)),
      refused,
    );
    return [refused.code, refused.details];
  };
  return { plugin, alice, bob, put, detailsOf, ...alice.own };
}

describe("a refusal's details", () => {
  it("name the limit that would be passed: a bag's, a container's or the inventory's", async () => {
    const { plugin, put, detailsOf, parent } = await start();
    const [bag, anvil] = [put("bag", "worn"), put("anvil", "pack")];
    const ofBag = ["too_heavy", { parent: bag.id, limit: 2000 }];
    assert.deepEqual(await detailsOf("move", anvil.id, { parent: bag.id }), ofBag);
    assert.deepEqual(await detailsOf("move", anvil.id, { parent: bag.id, container: "main", x: 0, y: 0 }), ofBag);
    assert.deepEqual(await detailsOf("swap", anvil.id, give(plugin, "pebble", { parent: bag.id }).id), ofBag);
    const belt = { parent, container: "belt" };
    assert.deepEqual(await detailsOf("move", anvil.id, belt), ["too_heavy", { ...belt, limit: 500 }]);
    put("pebble", "belt");
    assert.deepEqual(await detailsOf("move", put("pebble", "pack").id, belt), ["no_space", { ...belt, limit: 1 }]);
    put("anvil", "pack");
    assert.deepEqual(plugin.add("anvil", { parent, container: "pack" }).details, { parent, limit: 7000 });
  });

  it("name the item in the way, also when it blocks an empty slot", async () => {
    const { put, detailsOf, parent } = await start();
    const [hood, hat, pebble] = [put("hood", "worn"), put("hat", "pack"), put("pebble", "pack")];
    const head = { parent, container: "worn", slot: "Head" };
    assert.deepEqual(await detailsOf("move", hat.id, head), ["occupied", { blocker: hood.id }]);
    assert.deepEqual(await detailsOf("move", hat.id, pebble.place), ["occupied", { blocker: pebble.id }]);
  });

  it("are put in words, unless a game has its own for the code and none for the details", async () => {
    const { alice, put, parent } = await start();
    const [bag, anvil, pebble] = [put("bag", "worn"), put("anvil", "pack"), put("pebble", "pack")];
    await alice.caughtUp();
    const { inventory } = alice;
    const textOf = (to, options = {}) =>
      createInventoryUi(inventory, options).textOf(inventory.can((tx) => tx.move(anvil.id, to)));
    assert.equal(textOf({ parent: bag.id }), "Too heavy: Bag holds at most 2 kg");
    assert.equal(textOf({ parent, container: "belt" }), "Too heavy: Belt holds at most 500 g");
    assert.equal(textOf(pebble.place), "Pebble is in the way");
    const refusalWords = { occupied: "Occupé" };
    assert.equal(textOf(pebble.place, { refusalWords }), "Occupé");
    assert.equal(textOf(pebble.place, { refusalWords, words: { inTheWay: (name) => `${name} gêne` } }), "Pebble gêne");
  });

  it("do not reach a player who cannot see what they name", async () => {
    const { plugin, alice, bob, put } = await start();
    const [anvil, secret] = [put("anvil", "pack"), put("pebble", "pack", {}, bob)];
    for (const to of [secret.place, { ...bob.own, container: "belt" }]) {
      const { code, message, details } = plugin.move(anvil.id, to);
      assert.ok(details);
      assert.deepEqual(await alice.inventory.perform(slip, { item: anvil.id, to }), { ok: false, code, message });
    }
  });

  it("tell both traders whose pack was full, and only its owner more", async () => {
    const { alice, bob, put } = await start();
    put("pebble", "pack", {}, bob);
    await openTrade(alice, bob, [put("boat", "pack")]);
    value(await bob.inventory.trade.accept());
    const refused = await alice.inventory.trade.accept();
    await bob.caughtUp();
    const why = ({ inventory }) =>
      ["refusal", "refusalSide", "refusalDetails"].map((key) => inventory.trade.state()[key]);
    assert.deepEqual([refused.code, refused.details], ["no_space", undefined]);
    assert.deepEqual(why(alice), ["no_space", "theirs", undefined]);
    assert.deepEqual(why(bob), ["no_space", "mine", { ...bob.own, kind: "boat" }]);

    value(await bob.inventory.trade.offer([put("hat", "worn", {}, bob).id]));
    assert.deepEqual(why(bob), [undefined, undefined, undefined]);
  });
});
