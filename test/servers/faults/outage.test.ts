import assert from "node:assert/strict";
import { freshStoreConfig, interruptDatabase, STORE_NAMES } from "../support/stores.ts";
import { ALL_UNITS, inspect, play, seeded, startProcess, storedUnits, successes, USERS } from "./support.ts";

for (const name of STORE_NAMES) {
  describe(`a ten-second outage of ${name}`, () => {
    it("loses, doubles and undoes nothing, and play goes on", async () => {
      const config = await freshStoreConfig(name);
      const game = await startProcess({ config, save: "island" });
      const players = await Promise.all(USERS.map((user) => game.join(user)));
      let playing = true;
      const warmedUp = successes(players, 30);
      await Promise.all(players.map((player, index) => play(player, seeded(index), () => playing)));
      await warmedUp;

      await interruptDatabase(config, 10_000);
      await successes(players, 30);
      playing = false;
      await Promise.all(players.map((player) => player.playing));

      const lines = game.lines();
      assert.deepEqual(
        lines.filter(({ undone }) => undone),
        [],
      );
      for (const { user, answered } of players)
        assert.equal(lines.filter(({ commit }) => commit === user).length, answered);
      const before = await game.command("everything");
      assert.ok(before.length >= 4);
      await game.stop("SIGKILL");
      const restarted = await startProcess({ config, save: "island", saving: { takeoverMs: 60 } });
      await Promise.all(USERS.map((user) => restarted.join(user)));
      assert.deepEqual(await restarted.command("everything"), before);
      assert.deepEqual(await storedUnits(await inspect(config)), ALL_UNITS);
    });
  });
}
