// A client that knows only what docs/wire.md says, and has nothing of the project's but the server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { give, joinPlain, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";

async function wireClient(room) {
  const welcome = value(await room.request("inventory:hello"));
  const catalog = JSON.parse(value(await room.request("inventory:catalog")));
  const root = () => room.state[welcome.field];
  assert.equal(root().catalog.hash, welcome.catalogHash);
  let seq = welcome.nextSeq;
  const send = (request) => room.request("inventory:request", request);
  /** It asks for one thing at a time, so the lowest unanswered request is this one. */
  const number = (request) => ({ ...request, seq, ack: seq++ });
  return {
    welcome,
    catalog,
    root,
    send,
    number,
    ask: (request) => send(number(request)),
    me: () => root().players.get(room.sessionId),
    items: (inventory, kind) =>
      [...(root().inventories.get(inventory).items ?? [])]
        .filter(([, item]) => catalog.items[item.kind].kind === kind)
        .map(([id, item]) => ({ id, ...item.toJSON() })),
  };
}

async function start() {
  const game = await startGame({ world: { map: "field" } });
  const joined = await joinPlain(game.room);
  const client = await wireClient(joined.connection);
  const own = client.me().inventory;
  give(game.plugin, "coin", { parent: own }, { quantity: 30, state: { mint: "Lima" } });
  await joined.connection.request("inventory:hello");
  return { ...joined, client, own, coins: client.items(own, "coin")[0] };
}

describe("a client written from the wire's page", () => {
  it("reads items by kind, and moves them in a grid and to a slot", async () => {
    const { client, own, coins } = await start();
    assert.deepEqual([coins.quantity, JSON.parse(coins.state.mint.json)], [30, "Lima"]);
    const { containers } = client.catalog.templates.find(
      ({ id }) => id === client.root().inventories.get(own).template,
    );
    const grid = containers.find(({ type }) => type === "grid");
    const corner = { parent: own, container: grid.name, x: grid.w - 1, y: grid.h - 1 };
    const moved = value(await client.ask({ verb: "move", item: coins.id, to: corner }));
    const place = { ...corner, rot: 0 };
    assert.deepEqual(moved, [{ id: coins.id, kind: "coin", quantity: 30, place, state: { mint: "Lima" } }]);
    assert.partialDeepStrictEqual(client.items(own, "coin"), [corner]);

    const to = { parent: own, container: containers.find(({ type }) => type === "slots").name, slot: 1 };
    const request = client.number({ verb: "move", item: coins.id, to, from: corner, predicted: true });
    value(await client.send(request));
    assert.partialDeepStrictEqual(client.items(own, "coin"), [{ ...to, slot: "1", x: 0, y: 0 }]);
    assert.equal(client.me().handled, request.seq);
    assert.equal((await client.ask({ verb: "move", item: coins.id, to: corner, from: corner })).code, "stale");
  });

  it("opens a chest, takes from it and closes it", async () => {
    const { client, own } = await start();
    const [chest] = client.root().chests.values();
    const inside = value(await client.ask({ verb: "open", id: chest.id }));
    assert.deepEqual(client.me().opened.toJSON(), { [inside]: { access: "full", chest: chest.id, bag: "" } });
    const [sword] = client.items(inside, "sword");
    value(await client.ask({ verb: "move", item: sword.id, to: { parent: own } }));
    assert.deepEqual([client.items(inside, "sword"), client.items(own, "sword")[0].id], [[], sword.id]);
    value(await client.ask({ verb: "close", id: chest.id }));
    assert.equal(client.root().inventories.has(inside), false);
  });

  it("repeats a request, also after a reconnection, and has it applied once", async () => {
    const { client, own, coins, connection, wire } = await start();
    const request = client.number({ verb: "split", item: coins.id, quantity: 10 });
    const first = await client.send(request);
    assert.deepEqual(await client.send(request), first);

    await new Promise((resolve) => connection.onReconnect.once(resolve) ?? wire.cut());
    const { token, nextSeq } = value(await connection.request("inventory:hello"));
    assert.deepEqual([token, nextSeq], [client.welcome.token, request.seq + 1]);
    assert.deepEqual(await client.send(request), first);

    value(await client.ask({ verb: "cancel" }));
    assert.equal((await client.send(request)).code, "bad_request");
    const quantities = client.items(own, "coin").map(({ quantity }) => quantity);
    assert.deepEqual(quantities.sort(), [10, 20]);
  });

  it("is refused a null, an unknown field and a 64-bit integer, and is closed for a large message", async () => {
    const { client, coins, connection } = await start();
    for (const more of [{ quantity: null }, { count: 1 }, { quantity: 1n }]) {
      assert.equal((await client.ask({ verb: "discard", item: coins.id, ...more })).code, "bad_request");
    }
    const left = new Promise((resolve) => connection.onLeave(resolve));
    connection.send("inventory:request", { verb: "use", item: "x".repeat(5000) });
    assert.equal(await left, 1009);
    assert.match(takeLogs(), /payload/i);
  });

  it("gets the page's answer to the page's frame, under ids of each width", async () => {
    const { connection } = await start();
    const [, example] = readFileSync("docs/wire.md", "utf8").match(/## Without .*?```text\n(.*?)\n```/s);
    const [request, answer] = example.split("\n").map((line) => line.split("  ")[0]);
    for (const id of ["07", "cc80", "cd0001", "ce00000100"]) {
      const withId = (frame) => Buffer.from(frame.replace(" 07 ", id).replaceAll(" ", ""), "hex");
      connection.connection.send(withId(request));
      let frame: Buffer;
      do frame = Buffer.from((await once(connection.connection.transport.ws, "message"))[0].data);
      while (frame[0] !== 0x16);
      assert.deepEqual(frame, withId(answer));
    }
  });
});
