import assert from "node:assert/strict";
import { RedisPresence } from "@colyseus/redis-presence";
import { CLOSED_BY_NEWER_LOGIN, SavedInventories } from "colyseus-inventory";
import { catalog } from "../../support/catalog.ts";
import { until, value } from "../../support/game.ts";
import { afterTest } from "../../support/server.ts";
import { redisUrl } from "../support/servers.ts";
import { freshStoreConfig } from "../support/stores.ts";
import { ALL_UNITS, inspect, play, seeded, startProcess, storedUnits, successes, USERS } from "./support.ts";

const coinsOf = ({ inventory }, parent = inventory.id) => inventory.count(parent, "coin");

// SQLite serves one process, and refuses a second.
for (const name of ["postgres", "mongodb"]) {
  describe(`two processes on Redis and ${name}`, () => {
    async function setUp(saving = {}) {
      const shared = { config: await freshStoreConfig(name), redis: await redisUrl(), saving };
      const [first, second] = [await startProcess({ ...shared, save: "island" }), await startProcess(shared)];
      // Killed processes would stay in Redis, and slow the next test's start.
      afterTest(() => Promise.all([first, second].map((game) => game.child.kill("SIGCONT") && game.stop("SIGTERM"))));
      return { ...shared, first, second, store: await inspect(shared.config) };
    }

    // Force would take longer than the test may, so these pass only if the rooms hear each other.
    const NEVER_FORCE = { takeoverMs: 600_000, grantPollMs: 600_000 };

    it("pass a hopping player and a saved chest between them, with what was under way", async () => {
      const { first, second, store } = await setUp(NEVER_FORCE);
      for (let hop = 0; hop < 10; hop++) {
        const alice = await (hop % 2 ? second : first).join("alice");
        let opened = await alice.inventory.open("vault");
        // The last room lets the chest go with its next patch.
        while (opened.code === "locked") opened = await alice.inventory.open("vault");
        assert.deepEqual([coinsOf(alice), coinsOf(alice, value(opened))], [10 - hop, 10 + hop]);
        alice.inventory.move(
          alice.inventory.items(alice.inventory.id)[0].id,
          { parent: opened.value },
          { quantity: 1 },
        );
        if (hop % 3) await alice.connection.leave();
        else await until(alice.inventory, () => coinsOf(alice) === 9 - hop);
      }
      await first.join("alice");
      assert.deepEqual(
        [await storedUnits(store, ["player:alice"]), await storedUnits(store, ["chest:vault"])],
        [{}, { coin: 20 }],
      );
    });

    it("leave one login standing when a player logs in to both at once", async () => {
      const { first, second, store } = await setUp(NEVER_FORCE);
      for (let round = 0; round < 10; round++) {
        const user = `user${round % 5}`;
        const logins = await Promise.allSettled([first.join(user), second.join(user)]);
        const players = logins.flatMap((login) => login.value ?? []);
        const drops = await Promise.all(
          players.map(({ inventory }) =>
            inventory.drop(inventory.items(inventory.id)[0]?.id ?? "gone", { quantity: 1 }),
          ),
        );
        assert.equal(drops.filter(({ ok }) => ok).length, 1, `round ${round}`);
        for (const [index, { closed }] of players.entries())
          if (!drops[index].ok) assert.equal(await closed, CLOSED_BY_NEWER_LOGIN);
        assert.deepEqual(await storedUnits(store, [`player:${user}`]), { coin: round < 5 ? 9 : 8 });
      }
    });

    it("pay a grant from a third process at once, wherever the player is", async () => {
      const { first, second, store, redis } = await setUp(NEVER_FORCE);
      const presence = new RedisPresence(redis);
      afterTest(() => presence.shutdown());
      const saved = new SavedInventories({ catalog, store, presence });
      for (const [index, game] of [first, second].entries()) {
        const { inventory, own } = await game.join("alice");
        for (const key of ["same", `new ${index}`]) value(await saved.grant("alice", [{ kind: "gem" }], { key }));
        await until(inventory, () => inventory.count(inventory.id, "gem") === 2 + index);
        value(await inventory.sort(own));
      }
      assert.deepEqual(await storedUnits(store, ["player:alice"]), { coin: 10, gem: 3 });
    });

    it("refuse a frozen room's save, undo what it passed on, and keep what bystanders were told", async () => {
      const { first, second, store } = await setUp();
      const [alice, bob] = [await first.join("alice"), await first.join("bob")];
      const chest = value(await alice.inventory.open("left"));
      value(await bob.inventory.open("left"));
      value(await bob.inventory.move(bob.inventory.items(chest)[0].id, bob.own, { quantity: 3 }));

      await first.command("holdSaves");
      const passedOn = alice.inventory.moveAll(alice.own, { parent: chest });
      await until(bob.inventory, () => coinsOf(bob, chest) === 17);
      const taken = bob.inventory.moveAll({ parent: chest }, bob.own);
      await until(bob.inventory, () => coinsOf(bob) === 30);
      first.child.kill("SIGSTOP");
      const again = await second.join("alice");
      assert.equal(coinsOf(again), 10);
      first.child.kill("SIGCONT");
      await first.command("resumeSaves");

      assert.deepEqual([(await passedOn).code, (await taken).code], ["store_unavailable", "store_unavailable"]);
      assert.equal(await alice.closed, CLOSED_BY_NEWER_LOGIN);
      assert.deepEqual([coinsOf(bob), coinsOf(bob, chest)], [13, 7]);
      value(await bob.inventory.moveAll({ parent: chest }, bob.own));
      assert.deepEqual(await storedUnits(store, ["player:alice"]), { coin: 10 });
      assert.deepEqual(await storedUnits(store, ["player:bob"]), { coin: 20 });
      assert.deepEqual(await storedUnits(store), { ...ALL_UNITS, coin: ALL_UNITS.coin - 10 });
    });

    it("keep exact totals when one is frozen at random moments of play, in a save or not", async () => {
      const { first, second, store } = await setUp({ takeoverMs: 300 });
      const below = seeded(2);
      const bystanders = await Promise.all(USERS.slice(1).map((user) => first.join(user)));
      let playing = true;
      await Promise.all(bystanders.map((player) => play(player, below, () => playing)));
      for (let round = 0; round < 6; round++) {
        const alice = await first.join("alice");
        await play(alice, below);
        await successes([alice], 1 + below(5));
        // Her next request has been applied, so its save is about to start or has started.
        await new Promise((done) => alice.inventory.on("commit", done));
        first.child.kill("SIGSTOP");
        await second.join("alice");
        first.child.kill("SIGCONT");
        assert.equal(await alice.closed, CLOSED_BY_NEWER_LOGIN);
        await successes(bystanders, 5);
      }
      playing = false;
      await Promise.all(bystanders.map((player) => player.playing));
      assert.deepEqual(await storedUnits(store), ALL_UNITS);
      for (const { user, inventory } of bystanders) {
        const rows = (await store.load(`player:${user}`)).items;
        const brief = (items) => items.map(({ id, quantity }) => `${id} ${quantity}`).sort();
        assert.deepEqual(brief(rows), brief(inventory.items(inventory.id)));
      }
    });
  });
}
