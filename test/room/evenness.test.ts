// The rules that every call of the public API follows, each as a table of calls.
import assert from "node:assert/strict";
import {
  createCatalog,
  defineModule,
  InventoryEngine,
  InventoryPlugin,
  lootOdds,
  memoryStore,
  rollItem,
  rollLoot,
  SavedInventories,
} from "colyseus-inventory";
import { connectInventory } from "colyseus-inventory/client";
import { EngineVerbs } from "../../src/engine/engine-verbs.ts";
import { give, HERE, join, startGame, value } from "../support/game.ts";

const catalog = createCatalog({
  items: [
    { kind: "money/coin", name: "Coin", tags: { "inventory/stackable": { maxStack: 50 } } },
    {
      kind: "staff",
      name: "Staff",
      size: { w: 1, h: 2 },
      tags: {
        "item/durability": {},
        "item/consumable": { uses: 5 },
        "item/carriable": {},
        "equipment/slot": { slots: ["back"] },
        "item/foldable": { foldedSize: { w: 1, h: 1 } },
      },
    },
  ],
  inventories: [
    { id: "player", quickSlots: 1, containers: { main: { slots: 9 }, worn: { equipment: ["back"] } } },
    { id: "crate", containers: { main: { slots: 9 } }, startingItems: [{ kind: "money/coin" }] },
  ],
  lootTables: [{ id: "purse", pools: [{ entries: [{ kind: "money/coin" }] }] }],
  recipes: [{ id: "carve", inputs: [{ kind: "money/coin" }], outputs: [{ kind: "staff" }] }],
  shops: [{ id: "smith", currency: "money/coin", sells: [{ kind: "staff", price: 1 }] }],
});
const COIN = "money/coin";
const position = HERE;

async function setUp(options = {}) {
  const store = memoryStore();
  const game = await startGame({ catalog, store, market: { currency: COIN }, ...options });
  const player = await join(game.room, { user: "alice" });
  const { plugin, world } = game;
  const own = { parent: player.own.parent };
  const coins = give(plugin, COIN, { ...own, slot: 5 }, { quantity: 20 }).id;
  const staff = give(plugin, "staff", { ...own, slot: 7 }).id;
  const chest = value(world.addChest({ id: "box", template: "crate", position }));
  value(world.addActor({ id: "guard", template: "crate", position }));
  await player.caughtUp();
  const [server, saved] = [plugin.player(player.sessionId), new SavedInventories({ catalog, store })];
  return { ...game, ...player, own, coins, staff, chest, server, saved, store };
}

/** A refusal, or what was thrown. */
async function failureOf(call) {
  try {
    const outcome = await call();
    assert.equal(outcome?.ok, false, `${call} was not refused`);
    return outcome;
  } catch (error) {
    if (error instanceof assert.AssertionError) throw error;
    return { thrown: true, code: error.code, message: error.message };
  }
}

/** Each verb's arguments, ending in its options. */
const engineVerbs = ({ own, coins, staff, chest }) => ({
  add: [COIN, own, {}],
  spend: [COIN, own, {}],
  craft: ["carve", own, {}],
  move: [staff, { ...own, slot: 8 }, {}],
  split: [coins, { quantity: 2 }],
  swap: [coins, staff, {}],
  sort: [own, {}],
  moveAll: [{ parent: chest.inventory }, own, {}],
  equip: [staff, {}],
  setState: [staff, { mark: 1 }, {}],
  fold: [staff, true, {}],
  consume: [staff, {}],
  damage: [staff, 2, {}],
  repair: [staff, 1, {}],
  setQuickSlot: [own.parent, 1, staff, {}],
  setHand: [own.parent, staff, {}],
  setExamined: [own.parent, COIN, {}],
  setCooldowns: [own.parent, { a: 1 }, {}],
  setInventoryState: [own.parent, { xp: 1 }, {}],
  setMaxWeight: [own.parent, 9, {}],
  setSlots: [{ ...own, container: "main" }, 20, {}],
  createInventory: ["spare", "crate", {}],
  deleteInventory: ["spare", {}],
  transform: [staff, COIN, {}],
  remove: [staff, {}],
  addLoot: ["purse", own, {}],
  clear: [own, {}],
});

const worldVerbs = () => ({
  addChest: [{ template: "player", loot: "purse", position }],
  addItem: [{ kind: COIN, position }],
  scatter: [{ loot: "purse", position }],
  addActor: [{ id: "bot", template: "player", loot: "purse", position }],
  spill: ["bot", {}],
  removeActor: ["guard", {}],
  setChestState: ["box", { locked: true }, {}],
  removeChest: ["box", {}],
});

/** A player's verbs with all their arguments. Those that have options end in them. */
const playerVerbs = ({ own, coins, staff }) => ({
  move: [coins, own, {}],
  equip: [staff, {}],
  split: [coins, { quantity: 1 }],
  swap: [coins, staff],
  moveAll: [own, own],
  sort: [own],
  craft: ["carve", own, {}],
  open: ["box"],
  close: ["box"],
  pickUp: [coins, {}],
  drop: [coins, {}],
  haul: [coins],
  putDown: [],
  discard: [coins, {}],
  send: [[coins], "bob", {}],
  fold: [staff, true],
  use: [staff],
  examine: [staff],
  actions: [staff],
  act: [staff, "fold", undefined],
  cancel: [],
  wield: [staff],
  assignQuickSlot: [1, staff],
  perform: ["cancel", {}],
  "trade.request": ["bob"],
  "trade.offer": [[coins], {}],
  "trade.add": [coins, {}],
  "trade.remove": [coins],
  "trade.accept": [0],
  "trade.cancel": [],
  "shops.buy": ["smith", "staff", { price: 1 }],
  "shops.sell": ["smith", staff, { price: 1 }],
  "shops.buyBack": ["smith", staff],
  "shops.close": ["smith"],
  "market.list": [staff, { price: 1 }],
  "market.search": [{}],
  "market.mine": [],
  "market.buy": ["a", { price: 1 }],
  "market.cancel": ["a"],
});

const withLast = (args, fields) => [...args.slice(0, -1), { ...args.at(-1), ...fields }];

function call(target, path, args) {
  const [name, owner] = path.split(".").reverse();
  return (owner ? target[owner] : target)[name](...args);
}

describe("every call", () => {
  it("that changes items on the server takes a reason", async () => {
    const game = await setUp();
    const { plugin, world } = game;
    const verbs = Object.getOwnPropertyNames(EngineVerbs.prototype);
    // A parcel's changes are tested with parcels.
    assert.deepEqual(
      verbs.filter((name) => !Object.hasOwn(engineVerbs(game), name)),
      ["constructor", "send"],
    );
    for (const [target, table] of [
      [plugin, engineVerbs(game)],
      [world, worldVerbs()],
    ]) {
      for (const [name, args] of Object.entries(table)) {
        const reasons = new Set();
        if (name === "spill") give(plugin, "staff", { parent: world.actor("bot").inventory });
        if (name === "removeChest") give(plugin, "staff", { parent: game.chest.inventory });
        const stop = plugin.on("commit", (changes) => {
          for (const change of changes) if (change.type !== "inventory") reasons.add(change.reason);
        });
        value(target[name](...withLast(args, { reason: "why" })));
        stop();
        const onInventory = /^set(?!State)/.test(name);
        assert.deepEqual([...reasons], onInventory ? [] : ["why"], name);
      }
    }
  });

  it("that is a step of perform takes a reason, which overrides the edit's", async () => {
    const { plugin, saved, own, coins, staff } = await setUp();
    const [spare, letter] = [1, 2].map((slot) => give(plugin, "staff", { ...own, slot }).id);
    const steps = {
      add: { kind: COIN },
      spend: { kind: COIN },
      move: { item: staff, to: { slot: 8 } },
      split: { item: coins, quantity: 2 },
      swap: { first: coins, second: staff },
      equip: { item: staff },
      moveAll: { from: { container: "worn" }, to: { container: "main" } },
      sort: {},
      setState: { item: staff, state: { mark: 1 } },
      fold: { item: staff, folded: true },
      consume: { item: staff },
      damage: { item: staff, amount: 2 },
      repair: { item: staff },
      craft: { recipe: "carve" },
      send: { items: [letter], owner: "bob" },
      remove: { item: spare },
      transform: { item: staff, kind: COIN },
      setInventoryState: { state: { xp: 1 } },
      setMaxWeight: { grams: 9 },
      setSlots: { area: { container: "main" }, slots: 20 },
      clear: {},
    };
    const { message } = await saved.perform("alice", [{ verb: "oops" }], { key: "oops" });
    assert.deepEqual(
      message
        .match(/one of (.*), or a game's/)[1]
        .split(", ")
        .sort(),
      Object.keys(steps).sort(),
    );

    const reasons = new Set();
    plugin.on("commit", (changes) => {
      for (const change of changes) if (change.type !== "inventory") reasons.add(change.reason);
    });
    for (const [verb, fields] of Object.entries(steps)) {
      const bad = await saved.perform("alice", [{ verb, ...fields, reason: 7 }], { key: `bad ${verb}` });
      assert.match(`${bad.code} ${bad.message}`, /^bad_request A reason must be/, verb);
      reasons.clear();
      value(await saved.perform("alice", [{ verb, ...fields, reason: "why" }], { key: verb, reason: "edit" }));
      assert.deepEqual([...reasons], /^set(?!State)/.test(verb) ? [] : ["why"], verb);
    }
    reasons.clear();
    value(await saved.perform("alice", [{ verb: "add", kind: COIN }], { key: "plain", reason: "edit" }));
    assert.deepEqual([...reasons], ["edit"]);
  });

  it("that reads throws for a field that a place or a selector cannot have", async () => {
    const { plugin, server, inventory, saved, own, coins } = await setUp();
    value(await plugin.saved());
    const misspelled = { ...own, contaner: "worn" };
    const check = (reads) => {
      const { place } = reads.item(coins);
      for (const read of ["itemsIn", "itemAt", "checkRecipes", ...(reads.recipes ? ["recipes"] : [])]) {
        // A client has cached this answer.
        reads[read](own);
        assert.throws(() => reads[read](misspelled), { name: "TypeError", message: /field "contaner"/ }, read);
        assert.throws(() => reads[read](own.parent), /takes a place/, read);
      }
      assert.throws(() => reads.count(own.parent, { kind: COIN, stat: { mark: 1 } }), /field "stat"/);
      assert.deepEqual([reads.itemAt(place).id, reads.itemsIn(place).length], [coins, 2]);
    };
    for (const reads of [plugin, server, inventory, await saved.read({ owner: "alice" })]) check(reads);
    value(plugin.can(check));
  });

  it("that listens throws for an event that does not exist, and for what is no function", async () => {
    const module = defineModule({ name: "game/bell", setup: (host) => host });
    const { plugin, inventory } = await setUp({ modules: [module] });
    for (const source of [plugin, inventory, new InventoryEngine(catalog)]) {
      assert.throws(() => source.on("aded", () => {}), { name: "TypeError", message: /Did you mean "added"/ });
      assert.throws(() => source.on("constructor", () => {}), /The events are added, /);
      assert.throws(() => source.on("added"), /must be a function/);
      if (source !== plugin) assert.throws(() => source.on("gained", () => {}), /no event "gained"/);
    }
    const heard = [];
    plugin.on("game/rang", (event) => heard.push(event));
    plugin.module(module).emit("game/rang", 3);
    assert.deepEqual(heard, [3]);
    assert.throws(() => plugin.module(module).emit("rang", 3), /needs a slash/);
  });

  it("of a module's that runs a transaction refuses a misspelled players, which would skip the rules", async () => {
    const module = defineModule({ name: "game/host", setup: (host) => host });
    const host = (await setUp({ modules: [module] })).plugin.module(module);
    const [steps, options] = [() => assert.fail("It ran."), { player: [] }];
    for (const outcome of [
      host.transact(steps, options),
      host.can(steps, options),
      await host.shared.transact({ name: "bank", template: "crate" }, steps, options),
      await host.escrow.transact("a", steps, options),
    ]) {
      assert.match(`${outcome.code} ${outcome.message}`, /^bad_request .* field "player"/);
    }
  });

  it("that is a constructor says which of its options are missing or wrong", () => {
    for (const Class of [InventoryPlugin, SavedInventories]) {
      const message = new RegExp(`^${Class.name} has bad options:.*catalog .*store .*saving.timeoutMs `, "s");
      assert.throws(() => new Class({ saving: { timeoutMs: "1" } }), { name: "TypeError", message });
    }
  });

  it("that takes item trees takes the rows of rollLoot, with their context and their contents' slots", async () => {
    const rack = { "inventory/storage": { containers: { pegs: { slots: 3, auto: false } } } };
    const racks = createCatalog({
      affixes: [{ id: "gilded", when: { rich: true } }],
      items: [
        { kind: "rack", name: "Rack", tags: { ...rack, "item/affixes": { count: 1 } } },
        { kind: "hat", name: "Hat" },
      ],
      inventories: [{ id: "player", containers: { main: { slots: 9 } } }],
      lootTables: [
        { id: "hall", guaranteed: [{ kind: "rack", contents: [{ kind: "hat", container: "pegs", slot: 2 }] }] },
      ],
    });
    const [items, store] = [rollLoot(racks, "hall", 1, { rich: true }), memoryStore()];
    value(await new SavedInventories({ catalog: racks, store }).grant("alice", items, { key: "a" }));
    const { plugin, world, room } = await startGame({ catalog: racks, store });
    const { own } = await join(room, { user: "alice" });
    const granted = plugin.itemsIn(own);
    for (const [{ id, state }] of [granted, value(plugin.add(items, own)), value(world.scatter({ items, position }))]) {
      assert.deepEqual([state.affixes.length, plugin.items(id).map(({ place }) => place.slot)], [1, [2]]);
    }
    const both = plugin.add({ kind: "hat", slot: 5, place: { slot: 6 } }, own);
    assert.match(both.message, /either a place, or a container and a slot/);
  });

  it("refuses an option or an argument that it does not know, and changes nothing", async () => {
    const game = await setUp();
    const { plugin, world, server, inventory, saved, own, sessionId, connection, store } = game;
    let commits = 0;
    plugin.on("commit", () => commits++);
    const stash = { name: "stash", template: "crate" };
    const tables = [
      [plugin, engineVerbs(game), "refuses"],
      [plugin, { send: [[game.coins], "bob", {}], show: [sessionId, game.chest.inventory, {}] }, "refuses"],
      [plugin, { loadInventory: [sessionId, stash], openShared: [sessionId, stash] }, "refuses"],
      [plugin, { withShared: [stash, () => {}, {}], saved: [] }, "refuses"],
      [server, playerVerbs(game), "refuses"],
      [inventory, playerVerbs(game), "refuses"],
      [saved, { grant: ["bob", [{ kind: COIN }], { key: "a" }], erase: ["bob"], export: ["bob"] }, "refuses"],
      [saved, { perform: ["bob", [{ verb: "sort" }], { key: "a" }] }, "refuses"],
      [world, { ...worldVerbs(), chests: [] }, "throws"],
      [saved, { read: [{ owner: "bob" }], history: [{ owner: "bob" }] }, "throws"],
      [plugin, { unloadInventory: [sessionId, { name: "stash" }], hide: [sessionId, "box"] }, "throws"],
      ...[plugin, server, inventory].map((reads) => [
        reads,
        { items: [own.parent], count: [own.parent, COIN] },
        "throws",
      ]),
    ];
    for (const [target, table, how] of tables) {
      for (const [name, args] of Object.entries(table)) {
        const last = args.at(-1);
        const hasOptions = typeof last === "object" && last !== own;
        const wrong = [
          [...args, "oops"],
          ...(hasOptions ? [withLast(args, { oops: 1 }), [...args.slice(0, -1), "oops"]] : []),
        ];
        for (const given of wrong) {
          const { thrown, code, message } = await failureOf(() => call(target, name, given));
          assert.equal(thrown ? "throws" : code, how === "throws" ? how : "bad_request", `${name}: ${message}`);
          assert.match(message, /oops|one option of show/, name);
        }
      }
    }
    for (const make of [
      () => new InventoryEngine(catalog, { oops: 1 }),
      () => new InventoryEngine(catalog).runDue({ oops: 1 }),
      () => new SavedInventories({ catalog, store, oops: 1 }),
      () => connectInventory(connection, { oops: 1 }),
      () => inventory.discard(game.coins, { item: game.staff, oops: 1 }),
    ]) {
      assert.match((await failureOf(make)).message, /cannot have the field "(oops|item)"/);
    }
    assert.equal(commits, 0);
    assert.deepEqual([game.coins].map(plugin.item), [plugin.item(game.coins)]);
  });

  it("says not_found for a name that the catalog lacks, with the nearest one", async () => {
    const { plugin, world, server, inventory, saved, own, staff, sessionId } = await setUp();
    const [kind, template, loot] = ["money/coim", "crat", "purs"];
    const refusing = [
      () => plugin.add(kind, own),
      () => plugin.add([{ kind }], own),
      () => plugin.spend(kind, own),
      () => plugin.spend({ filter: "mony/" }, own),
      () => plugin.transform(staff, kind),
      () => plugin.setExamined(own.parent, kind),
      () => plugin.craft("carv", own),
      () => plugin.createInventory("spare", template),
      () => plugin.addLoot(loot, own),
      () => plugin.loadInventory(sessionId, { name: "stash", template }),
      () => plugin.openShared(sessionId, { name: "bank", template }),
      () => plugin.withShared({ name: "bank", template }, () => {}),
      () => plugin.shops.open(sessionId, "smyth"),
      () => server.craft("carv"),
      () => inventory.craft("carv"),
      () => inventory.can((tx) => tx.add(kind, own)),
      () => inventory.market.search({ filter: "mony/" }),
      () => saved.grant("bob", [{ kind }], { key: "a" }),
      () => saved.perform("alice", [{ verb: "add", kind }], { key: "a" }),
      () => saved.withShared({ name: "bank", template }, () => {}),
      () => saved.import("bob", { template }),
      () => saved.import("bob", { template: "player", items: [{ kind }] }),
    ];
    // The outcomes of the world's seeding are meant to be ignored, and the rest have none.
    const throwing = [
      () => world.addItem({ kind, position }),
      () => world.addChest({ template, position }),
      () => world.addChest({ template: "crate", loot, position }),
      () => world.scatter({ items: [{ kind }], position }),
      () => world.scatter({ loot, position }),
      () => world.addActor({ template, position }),
      () => rollItem(catalog, kind, 1),
      () => rollLoot(catalog, loot, 1),
      () => lootOdds(catalog, loot),
    ];
    for (const each of [...refusing, ...throwing]) {
      const { thrown = false, code, message } = await failureOf(each);
      assert.deepEqual({ thrown, code }, { thrown: throwing.includes(each), code: "not_found" }, `${each}`);
      assert.match(message, /The catalog has no [a-z ]+ "[^"]+"\. Did you mean "[^"]+"\?/, `${each}`);
    }
  });

  it("stops looking for the nearest name under a flood of wrong ones", () => {
    const items = Array.from({ length: 2500 }, (_, index) => ({ kind: `k${index}`, name: "K" }));
    const engine = new InventoryEngine(createCatalog({ items }));
    const messages = Array.from({ length: 200 }, () => engine.add("k12x", { parent: "a" }).message);
    assert.match(messages[0], /Did you mean/);
    assert.ok(messages.filter((message) => /Did you mean/.test(message)).length < 100);
  });

  it("says what to use for a parent in place of a chest's, an actor's or a session's id", async () => {
    const { plugin, server, inventory, coins, sessionId } = await setUp();
    for (const parent of ["box", "guard", sessionId]) {
      for (const each of [
        () => plugin.add(COIN, { parent }),
        () => plugin.moveAll({ parent }, { parent }),
        () => plugin.addLoot("purse", { parent }),
        () => plugin.setInventoryState(parent, {}),
        () => plugin.show(sessionId, parent),
        () => server.move(coins, { parent }),
        () => inventory.move(coins, { parent }),
        () => inventory.can((tx) => tx.move(coins, { parent })),
      ]) {
        const { code, message } = await failureOf(each);
        assert.equal(code, "not_found");
        assert.match(message, /For a chest, use .* For an actor, use .* For a player, use/, `${each}`);
      }
    }
  });
});
