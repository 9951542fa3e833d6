import assert from "node:assert/strict";
import { Client } from "@colyseus/sdk";
import { connectInventory } from "colyseus-inventory/client";
import { until } from "../../support/game.ts";
import { runScript } from "../../support/process.ts";
import { afterTest } from "../../support/server.ts";
import { redisUrl } from "../support/servers.ts";

async function start(env = {}) {
  const script = runScript(new URL("game-server.ts", import.meta.url), { env: { REDIS: await redisUrl(), ...env } });
  // A killed process would stay in Redis, and slow the next test's start.
  afterTest(() => script.child.kill("SIGCONT") && script.stop("SIGTERM"));
  return { ...script, ...JSON.parse((await script.printed(/^\{"port".*\}$/m))[0]) };
}

describe("the inspector over Redis", () => {
  it("shows and changes a room in another process, and outlives that process", async () => {
    const [host, admin] = [await start(), await start({ INSPECTOR: "1" })];
    const origin = `http://127.0.0.1:${admin.port}`;
    const visit = async (query, { path = "/staff/inventory", form = undefined } = {}) => {
      const post = form && { method: "POST", body: new URLSearchParams(form) };
      const response = await fetch(`${origin}${path}?${new URLSearchParams(query)}`, { headers: { origin }, ...post });
      return Object.assign(response, { html: await response.text() });
    };
    const connection = await new Client(`ws://127.0.0.1:${host.port}`).joinById(host.game, { user: "alice" });
    connection.reconnection.enabled = false;
    const inventory = await connectInventory(connection);
    await inventory.discard("nothing");

    const list = await visit({});
    assert.deepEqual([list.html.includes(host.game), list.html.includes(host.lobby)], [true, false]);
    const readers = [await visit({}, { path: "/__healthcheck" }), list].map(({ headers }) =>
      headers.get("access-control-allow-origin"),
    );
    assert.deepEqual(readers, [origin, null], "Colyseus lets the asking origin read, and the inspector does not");
    assert.match((await visit({ room: host.game })).html, /alice.*not_found/s);
    assert.equal((await visit({ room: host.lobby })).status, 404);
    assert.equal((await visit({ room: host.game, inventory: "none", edit: "none" })).status, 404);

    const at = { room: host.game, inventory: inventory.id };
    const form = { verb: "give", nonce: "n", kind: "coin", quantity: "9" };
    for (let times = 0; times < 2; times++) assert.match((await visit(at, { form })).html, /Gave 9 × Coin/);
    assert.match((await visit(at, { form: { ...form, kind: "anvil" } })).html, /Refused with <b>/);
    await until(inventory, () => inventory.count(inventory.id, "coin") === 9);
    await host.printed(/colyseus-inventory: The inspector made a change: .*"kind":"coin"/);
    assert.equal(host.output().match(/made a change/g).length, 1);
    assert.doesNotMatch(host.output() + admin.output(), /Error/);

    await connection.leave();
    host.child.kill("SIGSTOP");
    assert.match((await visit({}, { path: "/hasty" })).html, /no answer/);
    assert.equal((await visit(at, { path: "/hasty" })).status, 504);
    host.child.kill("SIGCONT");
    await host.stop("SIGTERM");
    assert.equal((await visit(at)).status, 404);
  });
});
