import assert from "node:assert/strict";
import { Client } from "@colyseus/sdk";
import { runScript } from "../../support/process.ts";
import { afterTest } from "../../support/server.ts";
import { redisUrl } from "../support/servers.ts";
import { freshStoreConfig } from "../support/stores.ts";

const PLAYERS = 30;

describe("joinOrCreate on a saved world, with three processes on Redis and postgres", () => {
  it("brings everybody into one room while it opens, closes, and is taken over after a crash", async () => {
    const name = `island${Date.now()}`;
    const env = { GAME: JSON.stringify({ config: await freshStoreConfig("postgres"), redis: await redisUrl(), name }) };
    let games = [];
    while (games.length < 3) {
      const game = runScript(new URL("island-server.ts", import.meta.url), { env });
      games.push({ ...game, sdk: new Client(`ws://127.0.0.1:${(await game.printed(/port (\d+)\./))[1]}`) });
    }
    // Killed processes would stay in Redis, and slow the next test's start.
    afterTest(() => Promise.all(games.map((game) => game.stop("SIGTERM"))));

    const crowd = async () => {
      const joins = Array.from({ length: PLAYERS }, (_, user) =>
        games[user % games.length].sdk.joinOrCreate(name, { user }),
      );
      const connections = await Promise.all(joins);
      for (const { reconnection } of connections) reconnection.enabled = false;
      assert.equal(new Set(connections.map(({ roomId }) => roomId)).size, 1);
      return connections;
    };
    const leave = (connections) => Promise.all(connections.map((connection) => connection.leave()));

    await leave(await crowd());
    const [{ roomId }] = await crowd();
    const holder = games.find(({ output }) => output().includes(`created ${roomId}.`));
    games = games.filter((game) => game !== holder);
    await holder.stop("SIGKILL");
    const after = await crowd();
    assert.notEqual(after[0].roomId, roomId);
    await leave(after);
  });
});
