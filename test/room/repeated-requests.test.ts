import assert from "node:assert/strict";
import { catalogWith } from "../support/catalog.ts";
import { beforeNextPatch, give, join, joinPlain, startGame, until, value } from "../support/game.ts";
import { passed, patchesUntil, stopMonotonicClock, watch } from "./rates.ts";

const SLOW = { template: "warehouse", limits: { requestsPerSecond: 10 } };
const WITH_ROD = {
  catalog: catalogWith({
    items: [{ kind: "rod", name: "Rod", tags: { "item/consumable": { useDuration: 600_000 } } }],
  }),
  limits: { requestsPerSecond: Infinity },
};

const sender = (connection) => (message) => connection.request("inventory:request", message);

describe("a request that is sent again", () => {
  it("pays for its outcome by its size, and is refused only while another copy will get that", async () => {
    const pass = stopMonotonicClock();
    const { room, plugin } = await startGame(SLOW);
    const { connection, own } = await join(room);
    value(plugin.add("gem", own, { quantity: 300 }));
    const send = () => sender(connection)({ verb: "moveAll", from: own, to: own, seq: 1, ack: 1 });
    const first = await send();
    const codes = [];
    const copies = Array.from({ length: 1000 }, async () => {
      const outcome = await send();
      codes.push(outcome.code);
      return outcome;
    });
    await patchesUntil(room, () => codes.length >= 990);
    assert.ok(codes.length < 1000, "some copy is still waiting for the outcome");
    pass(60_000);
    const answered = (await Promise.all(copies)).filter(({ code }) => code !== "rate_limited");
    assert.ok(answered.length > 1 && answered.length < 20, `${answered.length} were answered`);
    for (const outcome of answered) assert.deepEqual(outcome, first);
  });

  it("waits with at most 256 copies while it is pending", async () => {
    const { room } = await startGame({ limits: { requestsPerSecond: Infinity } });
    const alice = await join(room);
    const send = () => sender(alice.connection)({ verb: "cancel", seq: 1, ack: 1 });
    const outcomes = await beforeNextPatch(room, alice, () => Array.from({ length: 300 }, send));
    assert.equal(await passed(300, (_, index) => outcomes[index]), 256);
  });

  it("gets its true outcome over a reconnection, though the client is far past its rate", async () => {
    const pass = stopMonotonicClock();
    const { room, plugin } = await startGame(SLOW);
    const alice = await join(room);
    const coins = give(plugin, "coin", alice.own, { quantity: 100 });
    await alice.caughtUp();
    alice.wire.loseDown = true;
    const { requests } = plugin.stats();
    const splits = watch(
      Promise.all(Array.from({ length: 80 }, () => alice.inventory.split(coins.id, { quantity: 1 }))),
    );
    await patchesUntil(room, () => plugin.stats().requests === requests + 80);
    await (await alice.drop())();
    await until(alice.inventory, () => alice.inventory.pending().length <= 30);
    assert.equal(await splits.settlesSoon(room), false);
    pass(3001);
    const outcomes = await splits.promise;
    const made = outcomes.filter(({ ok }) => ok).map(({ value: { id } }) => id);
    assert.ok(made.length > 0 && outcomes.slice(made.length).every(({ code }) => code === "rate_limited"));
    assert.deepEqual(
      plugin.items(alice.inventory.id).map(({ id }) => id),
      [coins.id, ...made],
    );
  });
});

describe("a large outcome", () => {
  it("waits its turn, however cheap its request", async () => {
    const pass = stopMonotonicClock();
    const read = { id: "read", label: "Read", handler: () => "word ".repeat(20_000) };
    const { room, plugin } = await startGame({ ...SLOW, actions: [read] });
    const { inventory, own } = await join(room);
    const { id } = give(plugin, "gem", own);
    for (let reads = 0; reads < 6; reads++) value(await inventory.act(id, "read"));
    const seventh = watch(inventory.act(id, "read"));
    value(await inventory.sort(own));
    assert.equal(await seventh.settlesSoon(room), false);
    pass(2401);
    assert.equal(value(await seventh.promise).length, 100_000);
  });
});

describe("a long action", () => {
  it("holds up no later request, and all keep their outcomes over a reconnection", async () => {
    const { room, plugin } = await startGame({ ...WITH_ROD, template: "warehouse" });
    const alice = await join(room);
    const { inventory, own } = alice;
    const [rod, coins] = [give(plugin, "rod", own), give(plugin, "coin", own, { quantity: 100 })];
    const using = inventory.use(rod.id);
    assert.equal(await passed(600, () => inventory.close("nothing")), 600);

    alice.wire.loseDown = true;
    const { requests } = plugin.stats();
    const lost = Array.from({ length: 400 }, (_, index) =>
      index % 10 === 0 ? inventory.split(coins.id, { quantity: 1 }) : inventory.close("nothing"),
    );
    await patchesUntil(room, () => plugin.stats().requests === requests + 255);
    await (await alice.drop())();
    for (const outcome of await Promise.all(lost)) value(outcome);
    assert.equal(plugin.item(coins.id).quantity, 60);

    value(await inventory.cancel());
    assert.equal((await using).code, "aborted");
  });

  it("cannot be acknowledged away to have more than 256 requests pending", async () => {
    const { room } = await startGame(WITH_ROD);
    const alice = await joinPlain(room);
    value(await alice.connection.request("inventory:hello"));
    const send = (_, index) => sender(alice.connection)({ verb: "cancel", seq: index + 1, ack: index + 1 });
    const outcomes = await beforeNextPatch(room, alice, () => Array.from({ length: 300 }, send));
    assert.equal(await passed(300, (_, index) => outcomes[index]), 256);
  });
});
