import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@colyseus/sdk";
import { connectInventory } from "colyseus-inventory/client";
import { until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { runScript } from "../support/process.ts";
import { afterTest } from "../support/server.ts";

/** Each starts a game in a folder, and returns its port and a function that edits it and returns the script now running. */
const TOOLS = {
  async devMode(cwd) {
    const start = (env) => runScript(new URL("fixtures/dev-server.ts", import.meta.url), { cwd, env });
    const first = start({ PORT: "0" });
    const [, port] = await first.printed(/port (\d+)\./);
    return { port, edit: () => first.stop("SIGTERM").then(() => start({ PORT: port, EDITED: "1" })) };
  },
  async "Vite's hot reload"(cwd) {
    const write = (edited) =>
      writeFileSync(join(cwd, "server.js"), `export const rooms = { game: defineGame(${edited}) };`);
    write(false);
    const vite = runScript(new URL("fixtures/vite-server.ts", import.meta.url), { cwd });
    await vite.printed(/Server ready/);
    return { port: (await vite.printed(/port (\d+)\./))[1], edit: () => write(true) ?? vite };
  },
};

for (const [name, start] of Object.entries(TOOLS)) {
  describe(name, () => {
    it("brings a player back with their items, the game's own state and the edited catalog", async () => {
      const cwd = mkdtempSync(join(tmpdir(), "dev-mode-"));
      afterTest(() => rmSync(cwd, { recursive: true }));
      const { port, edit } = await start(cwd);
      const enter = (token, options) => {
        const sdk = new Client(`ws://127.0.0.1:${port}`);
        sdk.auth.token = token;
        return sdk.joinOrCreate("game", { character: "Knight", ...options });
      };
      const room = await enter("alice", { gift: "sword" });
      Object.assign(room.reconnection, { minUptime: 0, maxDelay: 100, maxRetries: 300 });
      afterTest(() => Object.assign(room.reconnection, { enabled: false }));
      room.onError(() => {});
      const inventory = await connectInventory(room);
      const before = inventory.items(inventory.id);
      assert.deepEqual(
        before.map(({ kind, state }) => [kind, state.name]),
        [
          ["coin", undefined],
          ["sword", "Sting"],
        ],
      );
      const neverBack = await enter("bob");
      neverBack.reconnection.enabled = false;
      await connectInventory(neverBack);

      const script = await edit();
      await until(inventory, () => inventory.catalog.definition("acorn"));
      assert.deepEqual(inventory.items(inventory.id), before);
      assert.deepEqual([room.state.rounds, room.state.inventory.inventories.size], [1, 2]);
      assert.deepEqual(await room.request("report"), { memo: "kept", players: ["alice/knight"] });
      value(await inventory.split(before[0].id, { quantity: 1 }));

      // The game's onLeave, which uses the plugin, clears up after the seat that stayed empty.
      await new Promise((done) => room.onStateChange(({ present }) => present.has(neverBack.sessionId) || done()));
      await room.leave();
      assert.doesNotMatch(script.output(), /couldn't restore|colyseus-inventory:/);
      assert.doesNotMatch(takeLogs(), /refId|mismatch/);
    });
  });
}
