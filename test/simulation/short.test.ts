import assert from "node:assert/strict";
import { logError } from "../../src/log.ts";
import { takeLogs } from "../support/logs.ts";
import { runScript } from "../support/process.ts";
import { neverHappened } from "./coverage.ts";
import { HOOK_ERROR, isExpected } from "./expected-logs.ts";

describe("the simulation", () => {
  it("survives every verb and every fault, and repeats itself from a seed", async () => {
    const runs = [1, 2].map(() => runScript(new URL("one-run.ts", import.meta.url), { args: ["5", "1000", "10000"] }));
    for (const { exited, output } of runs) assert.deepEqual(await exited, [0, null], output());
    const [first, second] = runs.map(({ output }) => JSON.parse(output().trim().split("\n").at(-1)));
    assert.deepEqual(first, second);
    assert.deepEqual(neverHappened(first), []);
  }).timeout(120_000);

  it("overlooks only the logged errors that it has injected", () => {
    logError("A request failed.", new TypeError("A bug."));
    assert.equal(isExpected([takeLogs()]), false);
    logError("A request failed.", new Error(HOOK_ERROR));
    assert.equal(isExpected([takeLogs()]), true);
  });
});
