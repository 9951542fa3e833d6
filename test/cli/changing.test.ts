import assert from "node:assert/strict";
import { matchMaker } from "@colyseus/core";
import { createCatalog } from "colyseus-inventory";
import { closeOf, keysOf, leave, savedItems, silence } from "../saving/support.ts";
import { catalog, definitions } from "../support/catalog.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { watchedStore } from "../support/watched-store.ts";
import { cli, configFor, json } from "./support.ts";

const STASH = { name: "stash", template: "crate" };

async function playing(settings = {}) {
  const store = watchedStore();
  const game = await startGame({ store, ...settings });
  const alice = await join(game.room, { user: "alice" });
  const coins = give(game.plugin, "coin", alice.own, { quantity: 50 });
  await game.plugin.saved();
  const has = (name?) => savedItems(store, { owner: "alice", name });
  return { ...game, store, alice, coins, has, options: configFor(catalog, store, { presence: matchMaker.presence }) };
}

describe("the command remove", () => {
  for (const online of [true, false]) {
    it(`takes kinds and items from a player who is ${online ? "online" : "offline"}, once for each key`, async () => {
      const { plugin, store, alice, coins, has, options } = await playing();
      const gem = give(plugin, "gem", { parent: value(await plugin.loadInventory(alice, STASH)).id });
      await (online ? plugin.saved() : leave(store, alice, "alice"));

      const command = ["remove", "alice", "coin:20", "--item", `${coins.id}:5`, "--key", "k", "--reason", "refund"];
      const first = await cli(...command, ...options);
      assert.deepEqual(first, {
        code: 0,
        stdout: `Removed 5 of item ${coins.id}, 20 × coin from alice.\n`,
        stderr: "",
      });
      const again = await json(...command, ...options);
      assert.deepEqual([again.exit, again.removed, await has()], [0, false, [["coin", 25]]]);
      assert.equal((await json("remove", "alice", "coin", "--key", "k", ...options)).error.code, "bad_request");
      assert.equal((await json("history", "alice", ...options)).rows[0].reason, "refund");

      assert.equal((await json("remove", "alice", "gem", ...options)).error.code, "not_enough");
      assert.match((await cli("remove", "alice", "--item", gem.id, ...options)).stderr, /repeat this with: --key \S+/);
      assert.deepEqual(await has("stash"), []);
    });
  }

  it("takes all or nothing, and a bag's contents only when told to", async () => {
    const { plugin, alice, has, options } = await playing();
    const bag = give(plugin, "bag", alice.own);
    give(plugin, "gem", { parent: bag.id });
    await plugin.saved();
    const before = await has();
    const wrong = [
      [["alice"], 2, "usage"],
      [["alice", "coin:0"], 2, "usage"],
      [["alice", "--item", `${bag.id}:x`], 2, "usage"],
      [["alice", "coyn"], 1, "not_found"],
      [["alicia", "coin"], 1, "not_found"],
      [["alice", "coin", "--name", "stash"], 1, "not_found"],
      [["alice", "coin", "--item", "no.1"], 1, "not_found"],
      [["alice", "gem", "coin:51"], 1, "not_enough"],
      [["alice", "coin", "--item", bag.id], 1, "not_empty"],
    ];
    for (const [args, ...expected] of wrong) {
      const { exit, error } = await json("remove", ...args, ...options);
      assert.deepEqual([exit, error.code], expected, args.join(" "));
    }
    assert.deepEqual(await has(), before);
    assert.equal((await json("remove", "alice", "--item", bag.id, "--contents", ...options)).removed, true);
    assert.deepEqual(await has(), [["coin", 50]]);
  });

  it("says that it waits for a room's poll", async () => {
    const { store, has } = await playing({ saving: { grantPollMs: 2000 } });
    await silence(store, "player:alice");
    const options = configFor(catalog, store);
    const { code, stderr } = await cli("remove", "alice", "coin:3", "--key", "late", ...options);
    assert.match(stderr, /^Waiting for the room that has alice, which looks for edits every 2 s. With a presence/);
    assert.deepEqual([code, await has()], [0, [["coin", 47]]]);
  });

  it("gives the key to repeat when the result is unknown", async () => {
    const { store, has, options } = await playing();
    const stop = store.intercept("addGrant", (call) => call().then(() => assert.fail("The line was cut.")));
    const { exit, error } = await json("remove", "alice", "coin:3", ...options);
    stop();
    assert.deepEqual([exit, error.code], [2, "unknown_result"]);
    assert.match(takeLogs(), /The line was cut/);
    assert.match((await cli("inspect", "alice", ...options)).stdout, /Edits that wait\n.*"verb":"spend".* {2}remove/);
    assert.equal((await json("remove", "alice", "coin:3", "--key", error.key, ...options)).removed, true);
    assert.deepEqual(await has(), [["coin", 47]]);
  });
});

describe("the command erase", () => {
  it("needs the owner id twice, and closes a player who is online", async () => {
    const { store, alice, options } = await playing();
    for (const more of [[], ["--confirm", "Alice"], ["--confirm", ""], ["--confirm", "--json"]])
      assert.equal((await json("erase", "alice", ...more, ...options)).error.code, "usage");
    assert.deepEqual(await keysOf(store), ["player:alice"]);

    const closed = closeOf(alice);
    assert.equal((await cli("erase", "alice", "--confirm", "alice", ...options)).stdout, "Erased alice.\n");
    await closed;
    assert.deepEqual(await keysOf(store), []);
    const { exit, error } = await json("erase", "alice", "--confirm", "alice", ...options);
    assert.deepEqual([exit, error.code], [1, "not_found"]);
  });

  it("keeps somebody else's parcel that its catalog cannot send back", async () => {
    const { plugin, store, alice, options } = await playing({ parcels: { recipient: (_, to) => to } });
    value(await alice.inventory.send([give(plugin, "helmet", alice.own).id], "bob"));
    const older = createCatalog({ items: definitions.items.slice(0, 1) });
    const { error } = await json("erase", "bob", "--confirm", "bob", ...configFor(older, store));
    assert.match(error.message, /cannot make "helmet"/);
    assert.equal((await json("erase", "bob", "--confirm", "bob", ...options)).erased, true);
    await until(alice.inventory, () => alice.inventory.inbox().items[0]?.kind === "helmet");
  });
});

describe("the command grant", () => {
  it("can be for an extra inventory, and reaches a room at once through the config's presence", async () => {
    const { plugin, alice, has, options } = await playing();
    const early = await cli("grant", "alice", "gem", "--name", "stash", ...options);
    assert.match(early.stdout, /no inventory of that name yet/);
    assert.match((await cli("inspect", "alice", ...options)).stdout, /1 × gem {2}in "stash"/);
    const { id } = value(await plugin.loadInventory(alice, STASH));
    value(plugin.show(alice, id));
    assert.equal((await json("grant", "alice", "gem", "--name", "stash", ...options)).hasPlayed, true);
    await until(alice.inventory, () => alice.inventory.count(id, "gem") === 2);
    assert.deepEqual(await has(), [["coin", 50]]);
  });
});
