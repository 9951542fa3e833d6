import assert from "node:assert/strict";
import { createCatalog, defineVerb, memoryStore, SavedInventories } from "colyseus-inventory";
import { give, HERE, join, openTrade, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";

const hat = (kind, more = {}) => ({ kind, name: kind, tags: { "equipment/slot": { slots: ["Head"] }, ...more } });
const catalog = createCatalog({
  items: [
    hat("crown", { "inventory/stackable": { maxStack: 5 }, "item/carriable": {} }),
    hat("cap"),
    { kind: "wish", name: "Wish", tags: { "item/consumable": { effect: "wish" } } },
  ],
  inventories: [
    // What names no container can only be worn, so that each verb's own choice of a place is the slot.
    { id: "player", containers: { worn: { equipment: true }, pack: { slots: 8, auto: false } } },
    { id: "crate", containers: { main: { slots: 8 } } },
  ],
  recipes: [{ id: "crown", inputs: [], outputs: [{ kind: "crown" }] }],
});

const isCrowned = (reads, parent) =>
  [reads.itemAt({ parent, container: "worn", slot: "Head" }), reads.item(reads.inventoryOf(parent).hand ?? "")].some(
    (item) => item?.kind === "crown",
  );

const needsLevel = ({ inventory, reads }) =>
  isCrowned(reads, inventory) && (reads.inventoryOf(inventory).state.level ?? 1) < 10 && "A crown needs level 10.";

const crownMe = (tx, { inventory }) => void tx.add("crown", { parent: inventory, slot: "Head" });
const coronation = defineVerb({ name: "game/coronation", run: (context) => crownMe(context.tx, context) });

async function start(level) {
  const store = memoryStore();
  const game = await startGame({
    catalog,
    store,
    trade: {},
    rules: [needsLevel],
    verbs: [coronation],
    effects: { wish: { transact: crownMe } },
    actions: [{ id: "crown", label: "Crown", transact: crownMe }],
  });
  const { room, plugin } = game;
  const [alice, bob] = [await join(room, { user: "alice" }), await join(room, { user: "bob" })];
  value(plugin.setInventoryState(alice.own.parent, { level }));
  const [pack, head] = [
    { ...alice.own, container: "pack" },
    { ...alice.own, container: "worn", slot: "Head" },
  ];
  const packed = (kind, options?) => give(plugin, kind, pack, options).id;
  return { ...game, store, alice, bob, inventory: alice.inventory, pack, head, packed };
}

async function trade({ plugin, alice, bob, head }, last) {
  const cap = give(plugin, "cap", head);
  await openTrade(alice, bob, [cap], [give(plugin, "crown", { ...bob.own, container: "pack" })]);
  value(await (last === "alice" ? bob : alice).inventory.trade.accept());
  return (last === "alice" ? alice : bob).inventory.trade.accept();
}

const ROUTES = {
  wield: ({ inventory, packed }) => inventory.wield(packed("crown")),
  move: ({ inventory, packed, head }) => inventory.move(packed("crown"), head),
  "move of part of a stack": ({ inventory, packed, head }) =>
    inventory.move(packed("crown", { quantity: 2 }), head, { quantity: 1 }),
  equip: ({ inventory, packed }) => inventory.equip(packed("crown")),
  "equip over what is worn": ({ inventory, packed, plugin, head }) =>
    give(plugin, "cap", head) && inventory.equip(packed("crown"), { slot: "Head" }),
  split: ({ inventory, packed, head }) => inventory.split(packed("crown", { quantity: 2 }), { quantity: 1, to: head }),
  swap: ({ inventory, packed, plugin, head }) => inventory.swap(give(plugin, "cap", head).id, packed("crown")),
  moveAll: ({ inventory, packed, pack, head }) =>
    packed("crown") && inventory.moveAll(pack, { parent: head.parent, container: "worn" }),
  "taking from a chest": async ({ inventory, world, plugin, head }) => {
    give(plugin, "crown", {
      parent: value(world.addChest({ id: "box", template: "crate", position: HERE })).inventory,
    });
    return inventory.moveAll(
      { parent: value(await inventory.open("box")) },
      { parent: head.parent, container: "worn" },
    );
  },
  "claiming from the inbox": ({ inventory, plugin, head }) =>
    inventory.move(give(plugin, "crown", { parent: inventory.inbox().id }).id, head),
  pickUp: ({ inventory, world, head }) =>
    inventory.pickUp(value(world.addItem({ kind: "crown", position: HERE }))[0].id, { to: head }),
  craft: ({ inventory, head }) => inventory.craft("crown", { parent: head.parent, container: "worn" }),
  "a trade that she accepts last": (game) => trade(game, "alice"),
  "a trade that her partner accepts last": (game) => trade(game, "bob"),
  "an action": ({ inventory, packed }) => inventory.act(packed("cap"), "crown"),
  "an effect": ({ inventory, packed }) => inventory.use(packed("wish")),
  "a game's verb": ({ inventory }) => inventory.perform(coronation),
  "her verbs on the server": ({ plugin, alice, packed, head }) =>
    plugin.player(alice.sessionId).move(packed("crown"), head),
};

describe("a rule", () => {
  for (const [route, equip] of Object.entries(ROUTES)) {
    it(`decides whether a crown is equipped by ${route}`, async () => {
      for (const [level, code, worn] of [
        [9, "vetoed", false],
        [10, undefined, true],
      ]) {
        const game = await start(level);
        const outcome = await equip(game);
        assert.deepEqual([outcome.code, isCrowned(game.plugin, game.head.parent)], [code, worn]);
        if (code) assert.equal(outcome.message, "A crown needs level 10.");
      }
    });
  }

  it("sends to the inbox a grant that it would refuse, and does not bind the server's own verbs", async () => {
    const store = memoryStore();
    const rules = [({ changes }) => changes.some(({ item }) => item?.kind === "cap") && "No caps."];
    const { room, plugin } = await startGame({ catalog, store, rules, template: "crate", effects: { wish() {} } });
    const { inventory, own } = await join(room, { user: "alice" });
    value(await new SavedInventories({ catalog, store }).grant("alice", [{ kind: "cap" }], { key: "gift" }));
    await until(inventory, () => inventory.inbox().items.length === 1);
    assert.equal(plugin.count(own.parent, "cap"), 0);
    give(plugin, "cap", own);
  });

  it("that is absent lets the room's onJoin find a waiting grant", async () => {
    const [store, found] = [memoryStore(), []];
    const { room, plugin } = await startGame(
      { catalog, store, template: "crate", effects: { wish() {} } },
      (Game) =>
        class extends Game {
          onJoin(client) {
            found.push(plugin.count(plugin.player(client).id, "cap"));
          }
        },
    );
    value(await new SavedInventories({ catalog, store }).grant("alice", [{ kind: "cap" }], { key: "gift" }));
    await join(room, { user: "alice" });
    assert.deepEqual(found, [1]);
  });

  it("sees a waiting grant only after the room's onJoin", async () => {
    const [store, levels] = [memoryStore(), new Map()];
    const rules = [({ client }) => levels.get(client.sessionId).level < 1];
    const { room, plugin } = await startGame(
      { catalog, store, rules, template: "crate", effects: { wish() {} } },
      (Game) =>
        class extends Game {
          onJoin({ sessionId }) {
            levels.set(sessionId, { level: 1 });
          }
        },
    );
    value(await new SavedInventories({ catalog, store }).grant("alice", [{ kind: "cap" }], { key: "gift" }));
    assert.equal(plugin.count((await join(room, { user: "alice" })).own.parent, "cap"), 1);
  });

  it("that throws or is async refuses the request, and changes nothing", async () => {
    for (const rule of [() => assert.fail("A bug."), async () => {}]) {
      const { room, plugin } = await startGame({ rules: [rule] });
      const { inventory, own } = await join(room);
      assert.equal((await inventory.discard(give(plugin, "gem", own).id)).code, "server_error");
      assert.equal(plugin.count(own.parent, "gem"), 1);
    }
    assert.match(takeLogs(), /A bug.*cannot be async/s);
  });
});
