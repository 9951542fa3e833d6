import assert from "node:assert/strict";
import { memoryStore } from "colyseus-inventory";
import { roomHolding } from "../../src/testing/contract/fixtures.ts";
import { startMarket, trader } from "../saving/market.suite.ts";
import { keysOf } from "../saving/support.ts";
import { catalog } from "../support/catalog.ts";
import { configFor, json } from "./support.ts";

describe("the command line, with listings", () => {
  it("lists them, and audits them against the index", async () => {
    const store = memoryStore();
    const options = configFor(catalog, store);
    const alice = await trader(await startMarket(store), "alice");
    for (let count = 0; count < 8; count++) await alice.sell("gem", 5);
    assert.deepEqual((await json("audit", ...options)).findings, []);
    const { parcels } = await json("inspect", "alice", ...options);
    assert.deepEqual(
      parcels.map(({ escrow }) => escrow),
      Array(8).fill("market"),
    );

    const [key] = await keysOf(store, "player:alice/");
    await (await roomHolding(store, key)).save({ indexes: [{ key, entries: [] }] });
    const { exit, findings } = await json("audit", ...options);
    assert.deepEqual([exit, findings.map(({ code, key }) => [code, key])], [1, [["not_indexed", key]]]);
  });
});
