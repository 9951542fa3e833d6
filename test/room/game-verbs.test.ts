import assert from "node:assert/strict";
import { defineVerb, InventoryPlugin, memoryStore } from "colyseus-inventory";
import { savedItems } from "../saving/support.ts";
import { catalog } from "../support/catalog.ts";
import { assertInSync, give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { watchedStore } from "../support/watched-store.ts";

const xpOf = (reads, inventory) => reads.inventoryOf(inventory).state.xp ?? 0;

const sacrifice = defineVerb({
  name: "game/sacrifice",
  input: (z, f) => z.strictObject({ items: z.array(f.item("take")).max(3) }),
  codes: ["unworthy"],
  predict: true,
  run({ tx, inventory, refuse }, { items }) {
    for (const id of items) {
      if (tx.item(id).kind === "coin") refuse("unworthy", "The gods want no money.");
      tx.remove(id);
    }
    return tx.setInventoryState(inventory, { xp: xpOf(tx, inventory) + 10 * items.length }) && xpOf(tx, inventory);
  },
});
const pray = defineVerb({ name: "game/pray", run: ({ tx, inventory }) => tx.add("gem", { parent: inventory }).length });

describe("a game's own verb", () => {
  it("changes items and the game's data in one saved transaction, from a client and from the server", async () => {
    const store = watchedStore();
    const { room, plugin } = await startGame({ store, verbs: [sacrifice, pray] });
    const alice = await join(room, { user: "alice" });
    const gems = [1, 2, 3].map(() => give(plugin, "gem", alice.own).id);
    const reasons = new Set();
    plugin.on("removed", ({ reason }) => reasons.add(reason));
    await plugin.saved();

    const save = store.hold("save");
    const asked = alice.inventory.perform(sacrifice, { items: gems.slice(0, 2) });
    await Promise.all([
      save.reached,
      until(alice.inventory, () => alice.inventory.items(alice.own.parent).length === 1),
    ]);
    assert.deepEqual([alice.inventory.pending().length, alice.inventory.isPending(gems[0])], [1, true]);
    save.proceed();
    assert.equal(value(await asked), 20);
    assert.equal(value(await plugin.player(alice.sessionId).perform("game/sacrifice", { items: [gems[2]] })), 30);
    assert.equal(value(await alice.inventory.perform(pray)), 1);
    assert.deepEqual([await savedItems(store, { owner: "alice" }), [...reasons]], [[["gem", 1]], ["game/sacrifice"]]);
    await assertInSync(plugin, alice);
  });

  it("refuses with a code of its own, and leaves no trace", async () => {
    const { room, plugin } = await startGame({ verbs: [sacrifice] });
    const alice = await join(room);
    const items = ["gem", "coin"].map((kind) => give(plugin, kind, alice.own).id);
    assert.deepEqual(await alice.inventory.perform(sacrifice, { items }), {
      ok: false,
      code: "unworthy",
      message: "The gods want no money.",
    });
    assert.deepEqual([plugin.items(alice.own.parent).length, xpOf(plugin, alice.own.parent)], [2, 0]);
    assert.equal(plugin.stats().refusals.unworthy, 1);
  });

  it("is parsed, and refused whatever its player may not touch, before it runs", async () => {
    let runs = 0;
    const probe = defineVerb({
      name: "game/probe",
      input: (z, f) =>
        z.strictObject({
          ...Object.fromEntries(["read", "take", "put", "own"].map((need) => [need, f.item(need).optional()])),
          deep: z.array(z.union([z.number(), z.object({ to: f.place("put") })])).optional(),
          chest: f.id("world/chest").optional(),
          unknown: f.id("game/nothing").optional(),
        }),
      run: () => void runs++,
    });
    const { room, plugin, world } = await startGame({ verbs: [probe] });
    const [alice, bob] = [await join(room), await join(room)];
    const shown = (access) => {
      value(plugin.createInventory(access, "crate"));
      value(plugin.show(alice.sessionId, access, { access }));
      return give(plugin, "gem", { parent: access }).id;
    };
    const items = [
      give(plugin, "gem", alice.own).id,
      shown("full"),
      shown("take"),
      shown("read"),
      give(plugin, "gem", bob.own).id,
    ];
    const codeOf = async (input) => (await alice.inventory.perform(probe, input)).code ?? "ok";
    const codes = (need) => Promise.all(items.map((id) => codeOf({ [need]: id })));
    assert.deepEqual(await codes("read"), ["ok", "ok", "ok", "ok", "not_found"]);
    assert.deepEqual(await codes("take"), ["ok", "ok", "ok", "read_only", "not_found"]);
    assert.deepEqual(await codes("put"), ["ok", "ok", "read_only", "read_only", "not_found"]);
    assert.deepEqual(await codes("own"), ["ok", "not_found", "not_found", "not_found", "not_found"]);

    for (const [id, x] of Object.entries({ near: 0, far: 5 }))
      value(world.addChest({ id, template: "crate", position: { ...HERE, x } }));
    const inputs = [
      { chest: "near" },
      { chest: "far" },
      { deep: [1, { to: bob.own }] },
      { take: alice.own.parent },
      { unknown: "x" },
      { take: 7 },
      { more: 1 },
    ];
    assert.deepEqual(await Promise.all(inputs.map(codeOf)), [
      "ok",
      "out_of_reach",
      "not_found",
      "not_found",
      "not_found",
      "bad_request",
      "bad_request",
    ]);
    assert.equal(
      (await alice.inventory.perform("game/missing")).message,
      'verb: This room has no verb "game/missing".',
    );
    assert.equal(runs, 11);
  });

  it("passes the veto, pays from the rate by the items that it names, and is applied once however often it comes", async () => {
    const seen = [];
    const veto = (request) => seen.push(request) && request.items?.length === 0 && "Bring something.";
    const { room, plugin } = await startGame({ verbs: [sacrifice, pray], veto, limits: { requestsPerSecond: 0.7 } });
    const alice = await join(room);
    assert.equal((await alice.inventory.perform(sacrifice, { items: [] })).code, "vetoed");
    assert.deepEqual(seen, [{ verb: "game/sacrifice", items: [] }]);

    const bob = await join(room);
    const send = () => bob.connection.request("inventory:request", { verb: "game/pray", seq: 1, ack: 1 });
    assert.deepEqual(
      [await send(), await send(), plugin.count(bob.own.parent, "gem")],
      [{ ok: true, value: 1 }, { ok: true, value: 1 }, 1],
    );

    const bags = [1, 2, 3].map(() => give(plugin, "bag", alice.own).id);
    for (const parent of bags) value(plugin.add("gem", { parent }, { quantity: 16 }));
    const outcomes = await Promise.all([
      alice.inventory.perform(sacrifice, { items: bags }),
      alice.inventory.perform(pray),
    ]);
    assert.deepEqual([outcomes[0].value, outcomes[1].code], [30, "rate_limited"]);
  });

  it("is predicted if it opts in, and the client was given more than its name", async () => {
    const { room, plugin } = await startGame({ verbs: [sacrifice] });
    const alice = await join(room, {}, { predict: true });
    const [first, second] = [1, 2].map(() => give(plugin, "gem", alice.own).id);
    await alice.caughtUp();
    const asked = [
      alice.inventory.perform(sacrifice, { items: [first] }),
      alice.inventory.perform("game/sacrifice", { items: [second] }),
    ];
    assert.deepEqual(
      alice.inventory.items(alice.own.parent).map(({ id }) => id),
      [second],
    );
    assert.deepEqual((await Promise.all(asked)).map(value), [10, 20]);
    await assertInSync(plugin, alice);
  });

  describe("that waits", () => {
    async function startForging() {
      const calls = [];
      let [waiting, decision] = [Promise.withResolvers(), Promise.withResolvers()];
      const forge = defineVerb({
        name: "game/forge",
        input: (z, f) => z.strictObject({ blade: f.item("put"), gem: f.item("take") }),
        durationMs: 1,
        wait({ signal }) {
          signal.addEventListener("abort", () => calls.push("abort"));
          waiting.resolve();
          return decision.promise;
        },
        run: ({ tx }, { blade, gem }) => tx.remove(gem) ?? tx.setState(blade, { socketed: true }).kind,
        after: () => void calls.push("after"),
      });
      const { room, plugin } = await startGame({ verbs: [forge] });
      const alice = await join(room);
      const input = { blade: give(plugin, "sword", alice.own).id, gem: give(plugin, "gem", alice.own).id };
      const begin = async () => {
        [waiting, decision] = [Promise.withResolvers(), Promise.withResolvers()];
        const outcome = alice.inventory.perform(forge, input);
        await waiting.promise;
        return { outcome, decide: decision.resolve };
      };
      return { plugin, alice, input, calls, begin };
    }

    it("locks every item that it names, and then runs", async () => {
      const { plugin, alice, input, calls, begin } = await startForging();
      const { outcome, decide } = await begin();
      for (const id of Object.values(input)) assert.equal((await alice.inventory.discard(id)).code, "locked");
      decide(true);
      assert.deepEqual([value(await outcome), calls, plugin.isLocked(input.blade)], ["sword", ["after"], false]);
    });

    async function startWaitingOn(field) {
      const waiting = Promise.withResolvers();
      const study = defineVerb({
        name: "game/study",
        input: (z, f) => z.strictObject({ item: field(f) }),
        wait: () => new Promise(() => waiting.resolve()),
        run() {},
      });
      const { room, plugin } = await startGame({ verbs: [study] });
      const [alice, bob] = [await join(room), await join(room)];
      const begin = async (item) => [bob.inventory.perform(study, { item }), await waiting.promise];
      return { plugin, alice, bob, gem: give(plugin, "gem", alice.own).id, begin };
    }

    it("leaves an item that it only reads to its owner, and ends if that changes", async () => {
      const { plugin, alice, bob, gem, begin } = await startWaitingOn((f) => f.item("read"));
      plugin.show(bob.sessionId, alice.own.parent);
      const [outcome] = await begin(gem);
      value(await alice.inventory.discard(gem));
      assert.equal((await outcome).code, "aborted");
    });

    it("locks a world item too", async () => {
      const { alice, bob, gem, begin } = await startWaitingOn((f) => f.id("world/item"));
      const { id } = value(await alice.inventory.drop(gem));
      await begin(id);
      assert.equal((await alice.inventory.pickUp(id)).code, "locked");
      await bob.inventory.cancel();
      value(await alice.inventory.pickUp(id));
    });

    it("spends nothing if it is cancelled, refused, or one of its items is changed", async () => {
      const { plugin, alice, input, calls, begin } = await startForging();
      const codes = [];
      for (const end of [
        () => alice.inventory.cancel(),
        (decide) => decide(false),
        () => plugin.setState(input.gem, { cut: 1 }),
      ]) {
        const { outcome, decide } = await begin();
        end(decide);
        codes.push((await outcome).code);
      }
      assert.deepEqual(
        [codes, calls],
        [
          ["aborted", "vetoed", "aborted"],
          ["abort", "abort"],
        ],
      );
      assert.deepEqual([plugin.count(alice.own.parent, "gem"), plugin.isLocked(input.gem)], [1, false]);
    });
  });

  it("that throws, is async or returns what is not JSON changes nothing", async () => {
    const broken = [() => assert.fail("A bug."), async () => {}, () => 1n].map((end, index) =>
      defineVerb({ name: `game/${index}`, run: ({ tx, inventory }) => tx.add("gem", { parent: inventory }) && end() }),
    );
    const { room, plugin } = await startGame({ verbs: broken });
    const alice = await join(room);
    for (const verb of broken) assert.equal((await alice.inventory.perform(verb)).code, "server_error");
    assert.deepEqual(plugin.items(alice.own.parent), []);
    assert.match(takeLogs(), /A bug.*cannot be async.*BigInt/s);
  });

  for (const step of ["authorize", "alias", "cost", "plan"]) {
    it(`whose ${step} is async does not run`, async () => {
      const verb = { ...pray, [step]: async ({ refuse }) => refuse("vetoed", "Priests only.") };
      const { room, plugin } = await startGame({ verbs: [verb] });
      const alice = await join(room);
      assert.equal((await alice.inventory.perform(verb)).code, "server_error");
      assert.deepEqual(plugin.items(alice.own.parent), []);
      assert.match(takeLogs(), new RegExp(`${step}. cannot be async`));
    });
  }

  it("follows an alias of an alias, but not for ever", async () => {
    const alias = (name, verb) => defineVerb({ name, alias: () => ({ verb }) });
    const verbs = [alias("game/a", "game/b"), alias("game/b", "game/pray"), pray, alias("game/c", "game/c")];
    const { inventory } = await join((await startGame({ verbs })).room);
    assert.equal(value(await inventory.perform("game/a")), 1);
    assert.equal((await inventory.perform("game/c")).code, "server_error");
    assert.match(takeLogs(), /aliases of "game\/c" do not end/);
  });

  it("returns neither an inventory's state with its record, nor an owner id with that state", async () => {
    const tip = defineVerb({
      name: "game/tip",
      input: (z, f) => z.strictObject({ to: f.area("read") }),
      run: ({ tx }, { to }) => [tx.setInventoryState(to.parent, { tips: 1 }), tx.inventoryOf(to.parent).state],
    });
    const { room, plugin } = await startGame({ verbs: [tip] });
    const [alice, bob] = [await join(room), await join(room, { user: "bob" })];
    plugin.show(alice.sessionId, bob.own.parent);
    const [record, state] = value(await alice.inventory.perform(tip, { to: { parent: bob.own.parent } }));
    assert.deepEqual([record.id, record.state, state], [bob.own.parent, {}, { tips: 1 }]);
  });

  it("returns what a value's toJSON does", async () => {
    const hero = { party: [], toJSON: () => ({ health: 5 }) };
    hero.party.push(hero);
    const verb = defineVerb({ name: "game/hero", run: () => hero });
    const { inventory } = await join((await startGame({ verbs: [verb] })).room);
    assert.deepEqual(value(await inventory.perform(verb)), { health: 5 });
  });

  it("pays for the size of its input, which is limited", async () => {
    const note = defineVerb({ name: "game/note", input: (z) => z.strictObject({ text: z.json() }), run() {} });
    const { room, plugin } = await startGame({ verbs: [note], limits: { requestsPerSecond: 1 } });
    const alice = await join(room);
    const nested = (depth) => (depth === 0 ? 0 : [nested(depth - 1)]);
    const codeOf = async (asker, text) => (await asker.perform(note, { text })).code;
    const server = plugin.player(alice.sessionId);
    assert.deepEqual(
      await Promise.all([nested(31), nested(32), Array(10_000).fill(0)].map((text) => codeOf(server, text))),
      [undefined, "bad_request", "bad_request"],
    );
    assert.equal(await codeOf(alice.inventory, Array(300).fill(0)), undefined);
    const next = await alice.connection.request("inventory:request", { verb: "cancel" });
    assert.equal(next.code, "rate_limited");
  });

  const run = () => {};
  for (const [verbs, message] of [
    [[{ name: "move", run }], /verbs.0.name must have a slash/],
    [[{ name: "game/a" }], /does nothing/],
    [[{ name: "game/a", run, hanlder: run }], /hanlder is not a known field/],
    [[{ name: "game/a", run, handle: run }], /takes the place of/],
    [[pray, { ...pray }], /two verbs named "game\/pray"/],
    [[{ name: "game/a", run, durationMs: 5, predict: true }], /predicted only if/],
    [[{ name: "game/a", run, input: (z) => z.object({ seq: z.int() }) }], /cannot have a field named "seq"/],
    [[{ name: "game/a", run, input: (_, f) => ({ item: f.item("take") }) }], /must return a format/],
    [[{ name: "game/a", run, input: (z, f) => z.object({ item: f.item() }) }], /needs the access/],
  ]) {
    it(`is refused at start-up with ${message}`, () =>
      assert.throws(() => new InventoryPlugin({ catalog, store: memoryStore(), template: "player", verbs }), message));
  }
});
