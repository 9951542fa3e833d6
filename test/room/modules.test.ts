import assert from "node:assert/strict";
import { defineModule, defineVerb, InventoryPlugin, memoryStore } from "colyseus-inventory";
import { savedItems } from "../saving/support.ts";
import { catalog } from "../support/catalog.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";

const moduleOf = (setup, more = {}) => defineModule({ name: "game/test", setup, ...more });

describe("a game's own module", () => {
  it("has verbs, templates and an API for them, other modules and the game", async () => {
    const donate = defineVerb({
      name: "game/donate",
      input: (z, f) => z.strictObject({ item: f.item("own") }),
      run: ({ tx, use }, { item }) => void tx.move(item, { parent: use("game/charity").box }),
    });
    const charity = defineModule({
      name: "game/charity",
      verbs: [donate],
      templates: [{ id: "poor-box", containers: { main: { slots: 1 } } }],
      setup(host) {
        const box = value(host.transact((tx) => tx.createInventory(host.newId(), "poor-box"))).id;
        host.on("join", (player) => player.open(box, { access: "read" }));
        return { box };
      },
    });
    const auditor = moduleOf((host) => [host.use("game/charity").box, host.use("game/missing"), host.roomOptions.x]);
    const { room, plugin } = await startGame({ modules: [charity, auditor] });
    const { inventory, own } = await join(room);
    const { box } = plugin.module(charity);
    assert.deepEqual(plugin.module(auditor), [box, undefined, undefined]);

    const donated = () => inventory.perform(donate, { item: give(plugin, "gem", own).id });
    value(await donated());
    assert.deepEqual(
      [(await donated()).code, inventory.count(box, "gem"), inventory.inventoryOf(box).template],
      ["no_space", 1, "poor-box"],
    );
    assert.throws(() => plugin.module({ name: "game/other" }), /no module "game\/other"/);
  });

  it("hears of the room's life in order, and no timer of its outlives the room", async () => {
    const calls = [];
    const ticked = Promise.withResolvers();
    const module = moduleOf((host) => {
      for (const name of ["start", "join", "leave", "stop"]) host.on(name, () => calls.push(name));
      host.on("changes", ([{ type }], cause, players) => calls.push(`${cause} ${type} for ${players.length}`));
      host.on("tick", ticked.resolve);
      host.timers.after(0, () => calls.push("cancelled"))();
      return host.timers;
    });
    const { room, plugin } = await startGame({ modules: [module] });
    const timers = plugin.module(module);
    await Promise.all([ticked.promise, new Promise((done) => timers.after(1, done))]);
    const { inventory, own } = await join(room);
    value(await inventory.discard(give(plugin, "gem", own).id));
    await room.disconnect();
    timers.after(0, () => calls.push("late"));
    await new Promise((done) => setTimeout(done));
    assert.deepEqual(
      calls.filter((call) => !call.startsWith("unload")),
      ["start", "load inventory for 0", "join", "commit added for 0", "commit removed for 1", "leave", "stop"],
    );
  });

  it("hears of no leave after a refused join, and can give a leaving player what it kept for them", async () => {
    const [store, left] = [memoryStore(), []];
    const escrow = moduleOf((host) => {
      const box = host.newId();
      host.transact((tx) => [tx.createInventory(box, "crate"), tx.add("gem", { parent: box })]);
      host.on("leave", ({ inventory }) => {
        left.push(host.transact((tx) => tx.moveAll({ parent: box }, { parent: inventory })).ok);
      });
    });
    const { room } = await startGame({ store, modules: [escrow], canTakeOver: () => false });
    await join(room, { user: "alice" });
    await assert.rejects(join(room, { user: "alice" }), /logged in somewhere else/);
    await room.disconnect();
    assert.deepEqual([left, await savedItems(store, { owner: "alice" })], [[true], [["gem", 1]]]);
  });

  it("has what its async stop does saved", async () => {
    const store = memoryStore();
    const vault = moduleOf(async (host) => {
      const { main } = await host.leases.require({ chest: "vault" }, { template: "crate" });
      host.on("stop", async () => {
        await host.saved();
        await new Promise(setImmediate);
        host.transact((tx) => tx.add("gem", { parent: main }));
      });
    });
    await (await startGame({ store, modules: [vault] })).room.disconnect();
    assert.deepEqual(await savedItems(store, { chest: "vault" }), [["gem", 1]]);
  });

  it("replicates state to its audience alone, as stable snapshots and as plain JSON on the wire", async () => {
    const news = defineModule({ name: "game/news", setup: (host) => host.replicatedMap({ audience: "all" }) });
    const guilds = new Map();
    const mail = defineModule({
      name: "game/mail",
      setup: (host) => host.replicatedMap({ audience: ({ sessionId }) => [sessionId, guilds.get(sessionId) ?? ""] }),
    });
    const { room, plugin } = await startGame({ modules: [news, mail] });
    plugin.module(news).set("weather", { rain: true });
    const [alice, bob] = [await join(room), await join(room)];
    plugin.module(mail).set(alice.sessionId, "FOR-ALICE");
    plugin.module(mail).set("guild", ["FOR-THE-GUILD"]);
    guilds.set(bob.sessionId, "guild");
    await Promise.all([alice.caughtUp(), bob.caughtUp()]);
    const weather = alice.inventory.moduleState("game/news");
    assert.deepEqual([weather, bob.inventory.moduleState("game/news")], [{ weather: { rain: true } }, weather]);
    assert.deepEqual(alice.inventory.moduleState("game/mail"), { [alice.sessionId]: "FOR-ALICE" });
    assert.deepEqual(bob.connection.state.inventory.modules.toJSON(), {
      "game/news:weather": { json: '{"rain":true}' },
      "game/mail:guild": { json: '["FOR-THE-GUILD"]' },
    });

    const reconnect = await bob.drop();
    guilds.delete(bob.sessionId);
    plugin.module(mail).set(alice.sessionId, "AGAIN");
    await until(alice.inventory, () => alice.inventory.moduleState("game/mail")[alice.sessionId] === "AGAIN");
    assert.equal(alice.inventory.moduleState("game/news"), weather);
    plugin.module(news).delete("weather");
    await reconnect();
    await bob.caughtUp();
    assert.deepEqual([bob.inventory.moduleState("game/mail"), bob.inventory.moduleState("game/news")], [{}, {}]);
    assert.throws(() => plugin.module(news).set("weather", undefined), /takes JSON/);
  });

  it("has a say in access", async () => {
    const no = { ok: false, code: "vetoed", message: "No." };
    const ring = defineVerb({
      name: "game/ring",
      input: (z, f) => z.strictObject({ bell: f.id("game/bell") }),
      run() {},
    });
    const module = moduleOf(
      (host) => {
        host.defineAccess("game/bell", (_, id) => (id === "mine" ? undefined : no));
        host.checkOpened((_, id) => (id === "shut" ? no : undefined));
        host.checkChanges((_, changes) => (changes.some(({ item }) => item?.kind === "sword") ? no : undefined));
      },
      { verbs: [ring] },
    );
    const { room, plugin } = await startGame({ modules: [module] });
    const { inventory, own, sessionId } = await join(room);
    value(plugin.createInventory("shut", "crate"));
    value(plugin.show(sessionId, "shut", { access: "full" }));
    const outcomes = await Promise.all([
      inventory.perform(ring, { bell: "mine" }),
      inventory.perform(ring, { bell: "yours" }),
      inventory.move(give(plugin, "gem", own).id, { parent: "shut" }),
      inventory.discard(give(plugin, "sword", own).id),
    ]);
    assert.deepEqual(outcomes, [{ ok: true, value: undefined }, no, no, no]);
  });

  it("does not end the process, or stop the others, when its code throws", async () => {
    const bug = (what) => () => assert.fail(`${what}'s bug`);
    const module = moduleOf((host) => {
      for (const name of ["join", "tick", "leave", "changes"]) host.on(name, bug(name));
      host.on("stop", async () => bug("stop")());
      host.on("changes", async () => bug("async")());
      host.transact((tx) => host.afterCommit(tx, async () => bug("afterCommit")()));
      host.timers.after(0, bug("timer"));
      host.replicatedMap({ audience: bug("audience") });
    });
    const { room, plugin } = await startGame({ modules: [module] });
    const { inventory, own } = await join(room);
    value(await inventory.discard(give(plugin, "gem", own).id));
    await room.disconnect();
    const logs = takeLogs();
    for (const what of ["join", "tick", "leave", "changes", "stop", "timer", "audience", "async", "afterCommit"])
      assert.match(logs, new RegExp(`${what}'s bug`));
    assert.equal(logs.match(/"tick" listener/g).length, 1);
  });

  it("that is mistaken refuses the plugin or the room", async () => {
    const create = (...modules) => new InventoryPlugin({ catalog, store: memoryStore(), template: "player", modules });
    assert.throws(() => create({ name: "world", setup() {} }), /must have a slash/);
    assert.throws(
      () =>
        create(
          moduleOf(() => {}),
          moduleOf(() => {}),
        ),
      /two modules named "game\/test"/,
    );
    assert.throws(() => create(moduleOf(() => {}, { templates: [{ id: "crate", containers: {} }] })), /game\/test/);
    const failsLate = moduleOf((host) => host.on("start", async () => assert.fail("No database.")));
    await assert.rejects(startGame({ modules: [failsLate] }), /No database/);
    await assert.rejects(startGame({ modules: [moduleOf((host) => host.replicatedMap({}))] }), /needs an audience/);
    await assert.rejects(
      startGame({ modules: [moduleOf((host) => host.on("joined", () => {}))] }),
      /no event "joined"/,
    );
    takeLogs();
  });
});
