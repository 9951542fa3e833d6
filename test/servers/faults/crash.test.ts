import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { RedisPresence } from "@colyseus/redis-presence";
import { afterTest } from "../../support/server.ts";
import { launchRedis } from "../support/launch.ts";
import { freshStoreConfig, STORE_NAMES } from "../support/stores.ts";
import { Post } from "./post.ts";
import { ALL_UNITS, inspect, play, seeded, startProcess, storedUnits, successes, USERS } from "./support.ts";

const KILLS = 50;

for (const name of STORE_NAMES) {
  describe(`a game's process on ${name}`, () => {
    it(`is killed ${KILLS} times in play, and each time comes back with every answered change and exact totals`, async () => {
      const config = await freshStoreConfig(name);
      const [store, below] = [await inspect(config), seeded(1)];
      // SQLite serves one process. On the others, a second one plays on through each kill.
      // Its own, as killed processes stay listed in it, which later tests would see.
      const redis = name === "sqlite" ? undefined : (await launchRedis()).url;
      const presence = redis && new RedisPresence(redis);
      afterTest(() => presence?.shutdown());
      // The first call makes the tables, which can take longer than a room waits.
      if (redis) await store.findHold("any");
      const survivor = redis && (await startProcess({ config, redis, post: true }));
      const post = new Post(store, seeded(2));
      /** The states that the last run went through, from its last answered change on. */
      let acceptable = [];
      let unsavedAtKill = 0;

      for (let run = 0; run <= KILLS; run++) {
        const game = await startProcess({ config, redis, save: "island", saving: { takeoverMs: 60 }, post: true });
        if (run === KILLS) await survivor?.stop("SIGTERM");
        await post.join([game, game, (run < KILLS && survivor) || game]);
        await post.check(`what the post rooms hold after ${run} kills`);
        const players = await Promise.all(USERS.map((user) => game.join(user)));
        const restored = await game.command("everything");
        assert.deepEqual(await storedUnits(store), ALL_UNITS, `the totals after ${run} kills`);
        if (run > 0) {
          assert.ok(
            acceptable.some((state) => isDeepStrictEqual(state, restored)),
            `the state after ${run} kills`,
          );
          if (!isDeepStrictEqual(acceptable.at(-1), restored)) unsavedAtKill++;
        }
        if (run === KILLS) {
          await post.checkDelivered();
          await game.stop("SIGTERM");
          break;
        }

        const played = successes(players, 1 + below(25));
        await Promise.all(players.map((player) => play(player, below)));
        await Promise.all([played, post.play(1 + below(12))]);
        // Not a wait: it moves the kill to a random point of a save.
        await sleep(below(12));
        await game.stop("SIGKILL");
        await Promise.all([...players.map(({ playing }) => playing), post.stop()]);
        // Or the next process would wait for this one's answer to a health check.
        await presence?.hdel("roomcount", game.processId);

        const commits = game.lines().filter(({ commit }) => commit);
        const lastAnswered = players.map(({ user, answered }) => {
          const own = commits.filter(({ commit }) => commit === user);
          assert.ok(own.length >= answered, "each success was a commit");
          return commits.indexOf(own[answered - 1]);
        });
        acceptable = commits.slice(Math.max(...lastAnswered)).map(({ items }) => items);
      }
      assert.ok(unsavedAtKill > 0, "some kill came between a commit and its save");
    }).timeout(1_800_000);

    it("saves and releases everything when it is told to shut down", async () => {
      const config = await freshStoreConfig(name);
      const game = await startProcess({ config, save: "island" });
      await Promise.all(USERS.map((user) => game.join(user)));
      game.child.send("giveAndShutDown");
      assert.deepEqual(await game.exited, [0, null], game.output());
      const store = await inspect(config);
      assert.deepEqual(await storedUnits(store), { ...ALL_UNITS, gem: 4 });
      for (const key of ["world:island", "player:alice"])
        assert.deepEqual(await store.findHold(key), { epoch: 1, holder: null });
    });
  });
}
