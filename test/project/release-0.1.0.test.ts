import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { folderWith, install } from "../cli/support.ts";
import { runScript } from "../support/process.ts";
import { freePort } from "./manual/game-folder.ts";

const frozen = (name) => new URL(`release-0.1.0/${name}`, import.meta.url);

describe("a game written from release 0.1.0's Getting started", () => {
  it("runs unchanged on its own old database, and passes its test", async () => {
    const port = await freePort();
    const files = JSON.parse(readFileSync(frozen("files.json"), "utf8").replace(/\b256[78]\b/g, port));
    const folder = install(folderWith({ "package.json": { type: "module" }, ...files }));
    copyFileSync(frozen("stored.sqlite"), join(folder, "inventory.db"));
    const run = (name, NODE_ENV) => runScript(pathToFileURL(join(folder, name)), { cwd: folder, env: { NODE_ENV } });
    const outputOf = async (script) => {
      assert.deepEqual(await script.exited, [0, null], script.output());
      return script.output();
    };

    const server = run("server.ts", "development");
    await server.printed(/Listening/);
    const printed = await outputOf(run("client.ts", "development"));
    assert.deepEqual(printed.trim().split("\n").sort(), [
      "1 gear/backpack {}",
      '1 tool/lantern {"fuel":2}',
      '1 tool/lantern {"fuel":2}',
      "50 money/coin {}",
    ]);
    await server.stop("SIGKILL");
    assert.match(await outputOf(run("game.test.ts", "test")), /\bpass 1\b/);
  });
});
