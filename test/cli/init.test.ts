import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { freePort } from "../project/manual/game-folder.ts";
import { runScript } from "../support/process.ts";
import { cli, folderWith, install, json, spawnCli } from "./support.ts";

describe("the command init", () => {
  it("writes definitions that pass a strict check, and a room that a client can play in beside the commands", async () => {
    const folder = install(folderWith());
    assert.match((await cli("init", folder)).stdout, /Next:\n {2}cd .*\n {2}node inventory-server\.ts/);
    assert.equal((await cli("check", "--strict", join(folder, "definitions"))).code, 0);
    const { $schema } = JSON.parse(readFileSync(join(folder, "definitions/items.json"), "utf8"));
    assert.ok(existsSync(join(folder, "definitions", $schema)));

    const env = { PORT: await freePort(), NODE_ENV: undefined };
    const run = (name) => runScript(pathToFileURL(join(folder, name)), { env });
    const server = run("inventory-server.ts");
    await server.printed(/Listening/);
    const [, coins] = await run("inventory-client.ts").printed(/(\d+) money\/coin/);
    assert.ok(Number(coins) >= 15);

    const [, owner] = await server.printed(/inspect (\S+)\n/);
    const { stdout } = await spawnCli(join(folder, "definitions"), ["inspect", owner], { env });
    assert.match(stdout, new RegExp(`Coin × ${coins} `));
  });

  it("writes a config that gives tests a store in memory", async () => {
    const folder = install(folderWith());
    await cli("init", folder);
    const { store } = await import(pathToFileURL(join(folder, "inventory.config.ts")).href);
    assert.deepEqual([store.durable, existsSync(join(folder, "inventory.db"))], [false, false]);
  });

  it("puts its code in the src of a compiled project, with imports that tsc and tsx take", async () => {
    const manifest = { type: "module", devDependencies: { tsx: "4" } };
    const folder = install(folderWith({ "package.json": manifest, "tsconfig.json": {}, "src/index.ts": "" }));
    const { next } = await json("init", folder);
    assert.equal(next[1], "npx tsx src/inventory-server.ts");
    assert.match(readFileSync(join(folder, "src/inventory-room.ts"), "utf8"), /"\.\/inventory\.config\.js"/);
    assert.ok(existsSync(join(folder, "definitions/items.json")));
  });

  it("writes nothing where any of its files, a config or other definitions exist", async () => {
    for (const path of ["inventory-room.ts", "inventory.config.js", "definitions/mine.json"]) {
      const folder = folderWith({ [path]: "mine" });
      const before = readdirSync(folder, { recursive: true });
      const { exit, error } = await json("init", folder);
      assert.deepEqual([exit, error.code], [1, "exists"]);
      assert.deepEqual(readdirSync(folder, { recursive: true }), before);
      assert.equal(readFileSync(join(folder, path), "utf8"), "mine");
    }
  });

  it("fits into a folder of a CommonJS project", async () => {
    const project = folderWith({ "package.json": { type: "commonjs" } });
    const folder = join(project, "src/new game");
    const { files, next } = await json("init", folder);
    assert.ok(files.includes(join(folder, "inventory.config.mts")) && !files.includes(join(folder, "package.json")));
    assert.deepEqual(next.slice(0, 2), [
      `cd '${folder}'`,
      "npm install colyseus-inventory colyseus @colyseus/schema @colyseus/sdk",
    ]);
    assert.match(readFileSync(files[0], "utf8"), /"\$schema": "(\.\.\/){3}node_modules\/colyseus-inventory\//);
    const config = readFileSync(join(folder, "inventory.config.mts"), "utf8");
    assert.ok(config.includes('projectPath(import.meta.url, "src/new game/definitions")'));
  });
});
