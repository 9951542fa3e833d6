import assert from "node:assert/strict";
import { REFUSAL_CODES } from "colyseus-inventory";
import fc from "fast-check";
import { assertInSync, beforeNextPatch, give, HERE, join, startGame, value } from "../support/game.ts";

async function setUp(extend?) {
  const { room, plugin, world } = await startGame({}, extend);
  const [alice, bob] = [await join(room), await join(room)];
  const coins = give(plugin, "coin", alice.own, { quantity: 20 });
  const bags = [give(plugin, "bag", alice.own)];
  for (let depth = 0; depth < 3; depth++) bags.push(give(plugin, "bag", { parent: bags[depth].id, container: "main" }));
  const theirs = give(plugin, "helmet", { ...bob.own, slot: "Head" });
  const [lying] = value(world.addItem({ kind: "coin", quantity: 20, position: HERE }));
  await alice.caughtUp();
  const commits = [];
  plugin.on("commit", (changes) => commits.push(changes));
  const send = (message) => alice.connection.request("inventory:request", message);
  const assertUnharmed = async () => {
    assert.deepEqual(commits, []);
    await assertInSync(plugin, alice);
  };
  return { room, plugin, alice, bob, coins, bags, theirs, lying, send, assertUnharmed };
}

const codesOf = async (requests) => new Set((await Promise.all(requests)).map(({ code }) => code));

describe("bad input from a client", () => {
  it("is refused for each bad quantity", async () => {
    const { alice, coins, lying, send, assertUnharmed } = await setUp();
    const requests = [0, -5, 1.5, Number.NaN, 2 ** 53, Infinity, "3", null].flatMap((quantity) => [
      send({ verb: "move", item: coins.id, to: alice.own, quantity }),
      send({ verb: "split", item: coins.id, quantity }),
      send({ verb: "drop", item: coins.id, quantity }),
      send({ verb: "pickUp", item: lying.id, quantity }),
      alice.inventory.drop(coins.id, { quantity }),
    ]);
    assert.deepEqual(await codesOf(requests), new Set(["bad_request"]));
    await assertUnharmed();
  });

  it("finds nothing under unknown ids, names of Object's members, or another player's things", async () => {
    const { alice, bob, coins, theirs, assertUnharmed } = await setUp();
    const { inventory, own } = alice;
    const ids = [
      "nope",
      "",
      "__proto__",
      "constructor",
      "toString",
      theirs.id,
      bob.inventory.id,
      bob.inventory.inbox().id,
    ];
    const requests = ids.flatMap((id) => [
      inventory.move(id, own),
      inventory.move(coins.id, { parent: id }),
      inventory.move(coins.id, { ...own, container: id }),
      inventory.split(id, { quantity: 1 }),
      inventory.split(coins.id, { quantity: 1, to: { parent: id } }),
      inventory.swap(coins.id, id),
      inventory.swap(id, coins.id),
      inventory.moveAll({ parent: id }, own),
      inventory.moveAll(own, { parent: id }),
      inventory.sort({ parent: id }),
      inventory.open(id),
      inventory.pickUp(id),
      inventory.drop(id),
    ]);
    assert.deepEqual(await codesOf(requests), new Set(["not_found"]));
    const [hidden, missing] = [await inventory.move(theirs.id, own), await inventory.move("nope", own)];
    assert.equal(hidden.message.replace(theirs.id, "nope"), missing.message);
    await assertUnharmed();
  });

  it("cannot put a bag into itself at any depth", async () => {
    const { alice, bags, assertUnharmed } = await setUp();
    const requests = bags.flatMap(({ id }) => [
      alice.inventory.move(bags[0].id, { parent: id }),
      alice.inventory.move(bags[0].id, { parent: id, x: 2, y: 2 }),
    ]);
    assert.deepEqual(await codesOf([...requests, alice.inventory.swap(bags[0].id, bags[3].id)]), new Set(["cycle"]));
    await assertUnharmed();
  });

  it("cannot make items, name an asker, or put things in the inbox", async () => {
    const { alice, bob, coins, theirs, send, assertUnharmed } = await setUp();
    const requests = [
      send({ verb: "add", kind: "gem", to: alice.own }),
      send({ verb: "clear", place: alice.own }),
      send({ verb: "move", item: theirs.id, to: alice.own, sessionId: bob.sessionId }),
      send(JSON.parse('{ "__proto__": { "verb": "sort" } }')),
      send(undefined),
    ];
    assert.deepEqual(await codesOf(requests), new Set(["bad_request"]));
    assert.equal((await alice.inventory.move(coins.id, { parent: alice.inventory.inbox().id })).code, "read_only");
    await assertUnharmed();
  });

  for (const catches of [false, true]) {
    it(`gets a code for any value, in a room ${catches ? "with" : "without"} onUncaughtException`, async () => {
      const { alice, coins, send, assertUnharmed } = await setUp((Game) =>
        catches
          ? class extends Game {
              onUncaughtException(error) {
                console.error(error);
              }
            }
          : Game,
      );
      const anything = fc.anything({
        maxDepth: 2,
        maxKeys: 3,
        withBigInt: false,
        withDate: true,
        withTypedArray: true,
      });
      const fields = {
        verb: fc.constantFrom("move", "split", "swap", "moveAll", "open", "pickUp"),
        item: fc.constant(coins.id),
        to: anything,
        seq: anything,
      };
      const messages = fc.sample(fc.oneof(anything, fc.record(fields)), { seed: 1, numRuns: 200 });
      for (const message of messages) alice.connection.send("inventory:request", message);
      for (const code of await codesOf(messages.map(send))) assert.ok(REFUSAL_CODES.includes(code), code);
      await assertUnharmed();
    });
  }

  it("reaches the server at any size that the client sends, such as with 256 ids", async () => {
    const { alice, assertUnharmed } = await setUp();
    const { inventory } = alice;
    const mostSentOf = async (value) => {
      for (let count = Math.ceil(4096 / (JSON.stringify(value).length + 1)); count > 0; count--) {
        const outcome = inventory.perform("cancel", { list: new Array(count).fill(value) });
        if (inventory.pending().length === 0) continue;
        assert.equal((await outcome).code, "bad_request");
        return count;
      }
    };
    assert.ok((await mostSentOf("1aB2c3D.1000")) >= 256);
    for (const value of [0.1, 2 ** 40, -129, {}, { a: 0.1 }, new Array(16).fill({}), "é".repeat(128)])
      assert.ok((await mostSentOf(value)) > 0);
    await assertUnharmed();
  });

  it("is refused locally if it is too big for the transport, or is not JSON", async () => {
    const { alice, coins, assertUnharmed } = await setUp();
    const circular = { ...alice.own };
    circular.x = circular;
    const requests = [
      alice.inventory.open("é".repeat(2100)),
      alice.inventory.move(coins.id, { ...alice.own, x: new Array(600).fill(0.1) }),
      alice.inventory.move(coins.id, { ...alice.own, x: new Uint8Array(5000) }),
      alice.inventory.move(coins.id, circular),
    ];
    assert.deepEqual(alice.inventory.pending(), []);
    assert.deepEqual(await codesOf(requests), new Set(["bad_request"]));
    await assertUnharmed();
  });

  it("does not get the catalog without end, nor keep outcomes without end", async () => {
    const { room, alice, send } = await setUp();
    const catalogs = Array.from({ length: 5 }, () => alice.connection.request("inventory:catalog"));
    assert.deepEqual(await codesOf(catalogs), new Set([undefined, "rate_limited"]));
    const close = (seq) => send({ verb: "close", id: "x", seq, ack: 10 });
    const outcomes = await beforeNextPatch(room, alice, () => Array.from({ length: 300 }, (_, at) => close(10 + at)));
    assert.equal(outcomes.filter(({ code }) => code === "rate_limited").length, 300 - 256);
    const codes = [await close(310), await close(10), await close(11)].map(({ code }) => code);
    assert.deepEqual(codes, [undefined, "bad_request", undefined], "the first outcome made room for a new one");
    for (const numbering of [{ seq: 5, ack: 5 }, { seq: 9000 }, { ack: 9000 }, { predicted: true }]) {
      assert.equal((await send({ verb: "close", id: "x", ...numbering })).code, "bad_request");
    }
  });
});
