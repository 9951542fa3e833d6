import assert from "node:assert/strict";
import { runScript } from "../support/process.ts";

/** Those that any seed has in a short run. Rarer ones, such as crashes, depend on the seed. */
const COMMON = ["view", "receipt", "cut line", "second login", "freeze", "throwing hook", "unacknowledged save"];

describe("the simulation", () => {
  it("survives its faults, and repeats itself from a seed", async () => {
    const runs = [1, 2].map(() => runScript(new URL("one-run.ts", import.meta.url), { args: ["3", "4000"] }));
    for (const { exited, output } of runs) assert.deepEqual(await exited, [0, null], output());
    const [first, second] = runs.map(({ output }) => JSON.parse(output().trim().split("\n").at(-1)));
    assert.deepEqual(first, second);
    assert.deepEqual(
      COMMON.filter((name) => !first[name]),
      [],
    );
  });
});
