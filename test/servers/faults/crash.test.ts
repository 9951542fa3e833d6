import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { freshStoreConfig, STORE_NAMES } from "../support/stores.ts";
import { ALL_UNITS, inspect, play, seeded, startProcess, storedUnits, successes, USERS } from "./support.ts";

const KILLS = 50;

for (const name of STORE_NAMES) {
  describe(`a game's process on ${name}`, () => {
    it(`is killed ${KILLS} times in play, and each time comes back with every answered change and exact totals`, async () => {
      const config = await freshStoreConfig(name);
      const [store, below] = [await inspect(config), seeded(1)];
      /** The states that the last run went through, from its last answered change on. */
      let acceptable = [];
      let unsavedAtKill = 0;

      for (let run = 0; run <= KILLS; run++) {
        const game = await startProcess({ config, save: "island", saving: { takeoverMs: 60 } });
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
        if (run === KILLS) break;

        const played = successes(players, 1 + below(25));
        await Promise.all(players.map((player) => play(player, below)));
        await played;
        // Not a wait: it moves the kill to a random point of a save.
        await sleep(below(12));
        await game.stop("SIGKILL");
        await Promise.all(players.map(({ playing }) => playing));

        const commits = game.lines().filter(({ commit }) => commit);
        const lastAnswered = players.map(({ user, answered }) => {
          const own = commits.filter(({ commit }) => commit === user);
          assert.ok(own.length >= answered, "each success was a commit");
          return commits.indexOf(own[answered - 1]);
        });
        acceptable = commits.slice(Math.max(...lastAnswered)).map(({ items }) => items);
      }
      assert.ok(unsavedAtKill > 0, "some kill came between a commit and its save");
    }).timeout(1_200_000);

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
