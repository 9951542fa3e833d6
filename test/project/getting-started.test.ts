import assert from "node:assert/strict";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { transform } from "esbuild";
import { folderWith, install } from "../cli/support.ts";
import { runScript } from "../support/process.ts";
import { freePort } from "./manual/game-folder.ts";
import { finishedGame, firstOutput, guide } from "./manual/guide.ts";
import { textOf } from "./manual/pages.ts";

/** A project with its code in `src`, and a function that runs a script in it with no NODE_ENV. */
async function project(files) {
  const port = await freePort();
  const placed = Object.entries(files).map(([name, text]) => [
    name.endsWith(".ts") ? `src/${name}` : name,
    text.replace(/\b256[78]\b/g, port),
  ]);
  const folder = install(folderWith({ "package.json": { type: "module" }, ...Object.fromEntries(placed) }));
  const run = (path, ...args) =>
    runScript(pathToFileURL(resolve(folder, path)), { args, cwd: folder, env: { NODE_ENV: undefined } });
  return { folder, run };
}

async function succeeds(script) {
  assert.deepEqual(await script.exited, [0, null], script.output());
  return script.output().trim();
}

async function playsAndKeepsItems() {
  const { folder, run } = await project(finishedGame());
  const buildAndPlay = async () => {
    rmSync(join(folder, "build"), { recursive: true, force: true });
    cpSync(join(folder, "src"), join(folder, "build"), { recursive: true });
    const server = run("build/server.ts");
    await server.printed(/Listening/);
    const printed = await succeeds(run("src/client.ts"));
    await server.stop("SIGKILL");
    return printed;
  };
  assert.equal(await buildAndPlay(), firstOutput);
  assert.match(await buildAndPlay(), /^50 money\/coin/m);
}

async function passesItsTestWithDecorators() {
  const decorated = guide.blocks.find(({ lines }) => lines[0].text === "// state.ts, with decorators");
  const compilerOptions = { experimentalDecorators: true, useDefineForClassFields: false };
  const { code } = await transform(textOf(decorated.lines), { loader: "ts", tsconfigRaw: { compilerOptions } });
  const underMocha = 'import "./inventory.config.ts"; it("loads", () => {});';
  const { folder, run } = await project({ ...finishedGame(), "state.ts": code, "spec.ts": underMocha });
  assert.match(await succeeds(run("src/game.test.ts")), /\bpass 1\b/);
  assert.match(await succeeds(run(resolve("node_modules/mocha/bin/mocha.js"), "src/spec.ts")), /1 passing/);
  assert.deepEqual(
    [folder, join(folder, "src")].flatMap((each) => readdirSync(each)).filter((name) => name.includes(".db")),
    [],
  );
}

describe("docs/getting-started.md", () => {
  it("builds a game that prints what the page shows, keeps its items over a rebuild, and tests with no database", async () => {
    // Side by side, as both mostly wait. Both must end before the clean-up, or one could start a server after it.
    const results = await Promise.allSettled([playsAndKeepsItems(), passesItsTestWithDecorators()]);
    for (const { status, reason } of results) if (status === "rejected") throw reason;
  });
});
