import assert from "node:assert/strict";
import { createCatalog, LIMITS, memoryStore, SavedInventories } from "colyseus-inventory";
import { catalog, catalogWith, definitions } from "../support/catalog.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { keysOf, leave, savedItems } from "./support.ts";

const COINS = { template: "player", items: [{ kind: "coin", quantity: 50 }] };
const KIT = { kind: "bag", contents: [{ kind: "gem" }, { kind: "sword", place: { x: 0, y: 0, rot: 90 } }] };

function nested(depth, innermost) {
  return depth === 1 ? innermost : { kind: "pouch", contents: [nested(depth - 1, innermost)] };
}

/** `export`, `import`, and item trees in grants and edits. */
export function transferSuite(newStore) {
  async function setUp(options = {}) {
    const store = await newStore();
    return { store, saved: new SavedInventories({ catalog, store, ...options }) };
  }

  it("moves a player to another store with the same items in the same places", async () => {
    const own = catalogWith({
      items: [{ kind: "torch", name: "Torch", tags: { "item/carriable": {} } }],
      inventories: [{ id: "hero", quickSlots: 2, containers: { main: { grid: { w: 4, h: 4 } }, belt: { slots: 1 } } }],
    });
    const { store, saved } = await setUp({ catalog: own });
    const { room, plugin } = await startGame({ store, catalog: own, template: "hero" });
    const alice = await join(room, { user: "alice" });
    const { id } = alice.inventory;
    const [bag, torch] = value(plugin.add([KIT, { kind: "torch", state: { lit: true } }], alice.own));
    value(plugin.setQuickSlot(id, 2, plugin.itemsIn({ parent: bag.id })[1].id));
    value(plugin.setHand(id, torch.id));
    value(plugin.setInventoryState(id, { xp: 7 }));
    value(plugin.setExamined(id, "gem"));
    value(plugin.setCooldowns(id, { gem: 5 }));
    // It lies over the weight limit, in a slot that is then locked.
    value(plugin.setSlots({ parent: id, container: "belt" }, 3));
    give(plugin, "anvil", { parent: id, container: "belt", slot: 2 });
    value(plugin.setSlots({ parent: id, container: "belt" }, 1));
    value(plugin.setMaxWeight(id, 10));
    value(await saved.grant("alice", [KIT], { key: "kit" }));
    await until(alice.inventory, () => alice.inventory.items(alice.inventory.inbox().id).length === 3);
    value(await saved.import("alice", { extra: { "my stash": { template: "crate", items: [KIT] } } }));

    const data = value(await saved.export("alice"));
    assert.doesNotMatch(JSON.stringify(data), /"\$/);
    assert.deepEqual(JSON.parse(JSON.stringify(data)), data);
    const { items, inbox, extra, versions, ...settings } = data;
    assert.deepEqual(settings, {
      ...{ template: "hero", state: { xp: 7 }, maxWeight: 10, unlockedSlots: { belt: 1 } },
      ...{ quickSlots: { 2: [1, 1] }, hand: [2], examined: ["gem"], cooldowns: { gem: 5 } },
    });
    assert.deepEqual(items[0], { kind: "anvil", quantity: 1, place: { container: "belt", slot: 2 } });
    assert.deepEqual([inbox[0].contents.length, extra["my stash"].items[0].contents.length], [2, 2]);

    const other = new SavedInventories({ catalog: own, store: memoryStore() });
    for (const target of [saved, other]) {
      assert.deepEqual(value(await target.import("bob", data)), { inbox: [] });
      assert.deepEqual(value(await target.export("bob")), data);
    }
    const bob = await join(room, { user: "bob" });
    assert.equal(plugin.item(plugin.inventoryOf(bob.inventory.id).hand).kind, "torch");
    assert.deepEqual(value(await saved.export("bob")), data);
    const unknown = value(await new SavedInventories({ catalog, store }).export("bob"));
    assert.deepEqual([unknown.items[2].version, unknown.hand], [1, undefined]);
  });

  it("keeps rolls and secrets, follows renames, and carries what the catalog cannot make", async () => {
    const relic = {
      kind: "relic",
      name: "Relic",
      tags: { "inventory/storage": { grid: { w: 2, h: 1 } }, "item/rarity": {} },
    };
    const rarities = ["a", "b", "c", "d"].map((id) => ({ id, weight: 1 }));
    const rich = catalogWith({ items: [relic], rarities });
    const { store, saved } = await setUp({ catalog: rich });
    const secret = { kind: "gem", state: { curse: 1 }, serverOnly: ["curse"] };
    const items = [{ kind: "relic", contents: [{ kind: "coin" }] }, { kind: "relic", quantity: 9 }, secret];
    value(await saved.import("alice", { template: "crate", items }));
    const data = value(await saved.export("alice"));
    assert.ok(new Set(data.items.map(({ state }) => state.rarity)).size > 2);
    assert.deepEqual(data.items.at(-1).serverOnly, ["curse"]);

    const poor = new SavedInventories({ catalog, store });
    assert.match((await poor.import("bob", data)).message, /^items\[0\]: The catalog cannot make "relic"/);
    value(await poor.import("bob", value(await poor.export("alice"))));
    assert.equal((await poor.read({ owner: "bob" })).inbox.unavailable.length, 10);
    assert.deepEqual(value(await saved.export("bob")), data);

    const renamed = createCatalog([definitions, { items: [{ ...relic, kind: "idol" }], rarities }], {
      renamedKinds: { relic: "idol" },
    });
    const later = new SavedInventories({ catalog: renamed, store });
    value(await later.import("carol", data));
    assert.deepEqual(value(await later.export("carol")).items[0], { ...data.items[0], kind: "idol" });
  });

  it("gives no starting items, says what went to the inbox, and refuses a repeat", async () => {
    const { store, saved } = await setUp();
    const sword = { kind: "sword", place: { slot: 0 } };
    const bag = { kind: "bag", contents: [{ kind: "anvil", quantity: 5 }] };
    const data = { template: "starter", items: [bag, sword, sword] };
    const outcomes = await Promise.all([1, 2].map(() => saved.import("alice", data)));
    assert.deepEqual(outcomes.map(({ code }) => code).sort(), ["occupied", undefined]);
    assert.deepEqual(
      outcomes.find(({ ok }) => ok).value.inbox.map(({ path, quantity, code }) => [path, quantity, code]),
      [
        ["items[2]", 1, "occupied"],
        ["items[0].contents[0]", 1, "no_space"],
      ],
    );
    const alice = await join((await startGame({ store, template: "starter" })).room, { user: "alice" });
    const again = await saved.import("alice", { ...data, extra: { a: { template: "crate" } } });
    assert.deepEqual([again.code, await keysOf(store)], ["occupied", ["player:alice"]]);
    value(await alice.inventory.sort(alice.own));
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [
      ["anvil", 5],
      ["bag", 1],
      ["sword", 2],
    ]);
  });

  it("either imports or gives the starting items when a first join comes at the same moment", async () => {
    const { store, saved } = await setUp();
    const { room } = await startGame({ store, template: "starter" });
    // The join begins at each of the import's calls in turn, and last the import at the join's.
    for (const [user, method] of ["findHold", "take", "save", "load"].entries()) {
      const start = {
        join: () => join(room, { user: `u${user}` }),
        import: () => saved.import(`u${user}`, { ...COINS, template: "starter" }),
      };
      const [first, second] = method === "load" ? ["join", "import"] : ["import", "join"];
      const [original, calls] = [store[method], {}];
      store[method] = async (...args) => {
        store[method] = original;
        const taken = Promise.withResolvers();
        const { findHold } = store;
        store.findHold = (key) => findHold.call(store, key).finally(taken.resolve);
        calls[second] = start[second]();
        await taken.promise;
        store.findHold = findHold;
        return original.apply(store, args);
      };
      calls[first] = start[first]();
      await calls[first];
      const [{ inventory, own }, outcome] = [await calls.join, await calls.import];
      value(await inventory.sort(own));
      assert.equal(inventory.count(inventory.id, "coin"), outcome.ok ? 50 : 10, method);
      assert.equal(outcome.code ?? "occupied", "occupied");
    }
  });

  it("imports nothing if its save fails, and can be repeated after a crash", async () => {
    const { store, saved } = await setUp({ saving: { takeoverMs: 60 } });
    const data = { ...COINS, extra: { stash: { template: "crate", items: [KIT] } } };
    const { save } = store;
    store.save = async (...args) => {
      store.save = save;
      // As a script that has died would hold it.
      await store.take("player:alice/stash", 1, "dead@0");
      return save.apply(store, args);
    };
    assert.equal((await saved.import("alice", data)).code, "store_unavailable");
    assert.equal((await saved.export("alice")).code, "not_found");
    value(await saved.import("alice", data));
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 50]]);
    takeLogs();
  });

  it("names the path of a mistake, and changes nothing", async () => {
    const { store, saved } = await setUp();
    const loop = { kind: "bag", contents: [] };
    loop.contents.push(loop);
    const inBag = (item) => ({ items: [{ kind: "gem" }, { kind: "bag", contents: [item] }] });
    const mistakes = [
      [inBag({ kind: "jem" }), /^items\[1\]\.contents\[0\]: .*"jem"/],
      [inBag({ kind: "gem", count: 2 }), /^items\[1\]\.contents\[0\]: .*"count"/],
      [inBag({ kind: "gem", place: { container: "lid" } }), /^items\[1\]\.contents\[0\]: .*"lid"/],
      [inBag({ kind: "gem", contents: [{ kind: "gem" }] }), /^items\[1\]\.contents\[0\]: gem cannot have contents/],
      [inBag({ kind: "gem", version: -1 }), /^items\[1\]\.contents\[0\]: A version/],
      [inBag(null), /^items\[1\]\.contents\[0\]: An item must be an object/],
      [{ items: [loop] }, /nest at most 32/],
      [{ items: new Array(1e6) }, /at most 40000 items/],
      [{ items: [{ kind: "gem", quantity: 4e9 }] }, /^items\[0\]: .*at most 20000/],
      [{ template: "$inbox" }, /^template: /],
      [{ state: { $lease: "player:bob" } }, /^state: /],
      [{ hand: [3] }, /^hand: /],
      [{ quickSlots: { 1: [0] } }, /^quickSlots: /],
      [{ extra: { stash: { template: "crate", inbox: 1 } } }, /^extra\.stash\.inbox must be a list/],
      [{ extra: { stash: {} } }, /^extra\.stash\.template: /],
      [{ itmes: [] }, /"itmes"/],
    ];
    for (const [fields, message] of mistakes)
      assert.match((await saved.import("alice", { ...COINS, ...fields })).message, message);
    assert.equal((await saved.import("", COINS)).code, "bad_request");
    assert.deepEqual([await keysOf(store), (await store.findHold("player:alice")).epoch], [[], 0]);
  });

  it("exports an item once that moves to a stash between the reads", async () => {
    const { store, saved } = await setUp();
    value(await saved.import("alice", { ...COINS, extra: { stash: { template: "crate" } } }));
    const [{ id }] = (await store.load("player:alice")).items;
    const { load } = store;
    store.load = async (key) => {
      store.load = load;
      const rows = await store.load(key);
      value(await saved.perform("alice", [{ verb: "move", item: id }], { key: "move", name: "stash" }));
      return rows;
    };
    const { items, extra } = value(await saved.export("alice"));
    assert.deepEqual([items.length, extra.stash.items.length], [0, 1]);
  });

  it("pays a granted tree under today's definitions, and sends one that does not fit to the inbox whole", async () => {
    const { store, saved } = await setUp();
    const heavy = { kind: "bag", contents: [{ kind: "gem" }, { kind: "anvil" }] };
    const worn = { ...KIT, place: { slot: "Backpack" } };
    const overfull = { kind: "bag", contents: [{ kind: "anvil", quantity: 5 }] };
    assert.match((await saved.grant("alice", [overfull], { key: "kit" })).message, /^items\[0\]\.contents\[0\]: /);
    value(await saved.grant("alice", [heavy, worn], { key: "kit" }));
    const [waiting] = await saved.waitingGrants("alice");
    assert.deepEqual(waiting.items[1].contents[1], { ...KIT.contents[1], quantity: 1 });

    const items = definitions.items.map((item) => (item.kind === "gem" ? { ...item, version: 2 } : item));
    const migrations = { gem: ({ version }) => ({ state: { was: version } }) };
    const later = createCatalog({ ...definitions, items }, { migrations });
    await leave(store, await join((await startGame({ store, catalog: later })).room, { user: "alice" }), "alice");
    const data = value(await new SavedInventories({ catalog: later, store }).export("alice"));
    const summary = ({ place, contents }) => [place.slot, contents.map(({ kind, state }) => state ?? kind)];
    assert.deepEqual(data.items.map(summary), [["Backpack", ["sword", { was: 1 }]]]);
    assert.deepEqual(data.inbox.map(summary), [[0, [{ was: 1 }, "anvil"]]]);
  });

  it("keeps bound items their owner's in an edit of a player who is offline", async () => {
    const { saved } = await setUp({
      catalog: catalogWith({ items: [{ kind: "oath", name: "Oath", tags: { "item/bound": {} } }] }),
    });
    value(
      await saved.import("alice", {
        template: "crate",
        extra: { stash: { template: "crate", items: [{ kind: "oath" }] } },
      }),
    );
    const stash = await saved.read({ owner: "alice", name: "stash" });
    const [{ id }] = stash.items(stash.inventories[0]);
    value(await saved.perform("alice", [{ verb: "move", item: id }], { key: "take" }));
    assert.equal(
      (await saved.perform("alice", [{ verb: "send", items: [id], owner: "bob" }], { key: "send" })).code,
      "bound",
    );
  });

  it("adds a tree in an edit, as deep as the engine allows", async () => {
    const pouch = { kind: "pouch", name: "Pouch", tags: { "inventory/storage": { grid: { w: 1, h: 1 } } } };
    const { saved } = await setUp({ catalog: catalogWith({ items: [pouch] }) });
    value(await saved.import("alice", { template: "crate" }));
    const state = Array.from({ length: 16 }).reduce((inner) => ({ inner }), 1);
    const add = (depth) => [{ verb: "add", items: [nested(depth, { kind: "gem", state })] }];
    value(await saved.perform("alice", add(LIMITS.nesting), { key: "deep" }));
    assert.equal((await saved.perform("alice", add(LIMITS.nesting + 1), { key: "deeper" })).ok, false);
    value(await saved.import("bob", value(await saved.export("alice"))));
    assert.deepEqual(await saved.export("bob"), await saved.export("alice"));
  });
}
