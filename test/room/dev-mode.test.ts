import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@colyseus/sdk";
import { connectInventory } from "colyseus-inventory/client";
import { until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { runScript } from "../support/process.ts";
import { afterTest } from "../support/server.ts";

describe("devMode", () => {
  it("leaves no ghost of the restored state, and gives the client the edited catalog", async () => {
    const cwd = mkdtempSync(join(tmpdir(), "dev-mode-"));
    afterTest(() => rmSync(cwd, { recursive: true }));
    const start = (env) => runScript(new URL("fixtures/dev-server.ts", import.meta.url), { cwd, env });
    const first = start({ PORT: "0" });
    const [, port] = await first.printed(/port (\d+)\./);
    const room = await new Client(`ws://127.0.0.1:${port}`).create("game", { gift: "gem" });
    Object.assign(room.reconnection, { minUptime: 0, maxDelay: 100, maxRetries: 300 });
    afterTest(() => Object.assign(room.reconnection, { enabled: false }));
    const inventory = await connectInventory(room);
    const kinds = () => inventory.items(inventory.id).map(({ kind }) => kind);
    assert.deepEqual(kinds(), ["coin", "gem"]);

    await first.stop("SIGTERM");
    const unanswered = inventory.split(inventory.items(inventory.id)[0].id, { quantity: 1 });
    start({ PORT: port, EDITED: "1" });
    assert.equal((await unanswered).code, "disconnected");
    await until(inventory, () => inventory.catalog.definition("acorn"));
    assert.deepEqual(kinds(), ["coin"], "a memory store ends with its process, and the rerun onJoin has no options");
    assert.equal(room.state.inventory.inventories.size, 2);
    value(await inventory.split(inventory.items(inventory.id)[0].id, { quantity: 1 }));
    assert.deepEqual(kinds(), ["coin", "coin"]);
    await room.leave();
    assert.doesNotMatch(takeLogs(), /refId|mismatch/);
  });
});
