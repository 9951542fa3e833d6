import assert from "node:assert/strict";
import { join as joinPath } from "node:path";
import { Client } from "@colyseus/sdk";
import { connectInventory } from "colyseus-inventory/client";
import { folderWith, install, spawnCli } from "../cli/support.ts";
import { closeOf } from "../saving/support.ts";
import { definitions } from "../support/catalog.ts";
import { until } from "../support/game.ts";
import { runScript } from "../support/process.ts";
import { afterTest } from "../support/server.ts";
import { redisUrl } from "./support/servers.ts";

const CONFIG = `import { RedisPresence } from "@colyseus/redis-presence";
  import { loadCatalog } from "colyseus-inventory";
  import { sqliteStore } from "colyseus-inventory/sqlite";
  export const catalog = await loadCatalog("definitions");
  export const store = sqliteStore("inventory.db");
  export const presence = new RedisPresence(process.env.REDIS);`;

describe("the command line with the game's presence", () => {
  it("reaches a room that never polls, and has it close an erased player", async () => {
    const folder = install(folderWith({ "definitions/game.json": definitions, "inventory.config.mjs": CONFIG }));
    const env = { REDIS: await redisUrl(), SQLITE: joinPath(folder, "inventory.db") };
    const game = runScript(new URL("inspector/game-server.ts", import.meta.url), { env });
    afterTest(() => game.stop("SIGTERM"));
    const { port, game: roomId } = JSON.parse((await game.printed(/^\{"port".*\}$/m))[0]);
    const connection = await new Client(`ws://127.0.0.1:${port}`).joinById(roomId, { user: "alice" });
    connection.reconnection.enabled = false;
    const inventory = await connectInventory(connection);
    const run = async (...args) => {
      const { code, stderr } = await spawnCli(folder, args, { env });
      assert.equal(code, 0, stderr);
    };
    const has = (coins) => until(inventory, () => inventory.count(inventory.id, "coin") === coins);

    await Promise.all([run("grant", "alice", "coin:9"), has(9)]);
    await Promise.all([run("remove", "alice", "coin:4"), has(5)]);
    await Promise.all([run("erase", "alice", "--confirm", "alice"), closeOf({ connection })]);
  });
});
