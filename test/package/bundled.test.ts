// The game of Getting started, built by the tools that move or merge a server's files.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { freePort } from "../project/manual/game-folder.ts";
import { finishedGame } from "../project/manual/guide.ts";
import { NODE, run, whileServing, withBundlers, writeJson } from "./project.ts";

const VITE_FILES = {
  "index.html": "<!doctype html><title>Game</title>",
  "vite.config.ts": `import { colyseus } from "colyseus/vite";
export default { plugins: [colyseus({ serverEntry: "/src/index.ts", port: 2567 })] };`,
  "src/index.ts": `import { defineRoom, defineServer } from "colyseus";
import { GameRoom } from "./room.ts";
export const server = defineServer({ rooms: { game: defineRoom(GameRoom) } });
// The generated entry gives a port alone, which would be bound on every interface.
const listen = server.listen.bind(server);
server.listen = (port) => listen(port, "127.0.0.1").then(() => console.log("Listening"));`,
};

const BUILDS = {
  Vite: { files: VITE_FILES, build: ["vite", "build"], start: "dist/server/server.mjs" },
  esbuild: {
    files: {},
    build: [
      "esbuild",
      "src/server.ts",
      "--bundle",
      "--minify",
      "--platform=node",
      "--format=esm",
      "--outfile=dist/game.mjs",
      "--external:colyseus",
      "--external:@colyseus/*",
    ],
    start: "dist/game.mjs",
  },
};

async function writeGame(name, files, edit = (text) => text) {
  const [folder, port] = [join(await withBundlers(), name), await freePort()];
  const { "game.test.ts": _, ...game } = finishedGame();
  const inSource = Object.entries(game).map(([path, text]) => [path.endsWith(".ts") ? `src/${path}` : path, text]);
  for (const [path, text] of [...inSource, ...Object.entries(files)]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), edit(text).replaceAll("2567", port));
  }
  writeJson(join(folder, "package.json"), { type: "module" });
  return folder;
}

const buildIn = (folder, [tool, ...args]) => run(folder, join(folder, "../node_modules/.bin", tool), args);

describe("a bundled game", () => {
  for (const [name, { files, build, start }] of Object.entries(BUILDS)) {
    it(`from ${name} keeps its players over a rebuild`, async () => {
      const folder = await writeGame(name, files);
      const coins = [];
      for (const _ of [1, 2]) {
        await buildIn(folder, build);
        const printed = await whileServing(folder, [start], () => run(folder, NODE, ["src/client.ts"]));
        coins.push(Number(printed.match(/(\d+) money/)[1]));
      }
      assert.deepEqual(coins, [30, 50]);
      assert.deepEqual(
        readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".db")),
        ["inventory.db"],
      );
    });
  }

  it("that looks for its definitions beside its code fails at start-up, with the repair", async () => {
    const folder = await writeGame("beside", VITE_FILES, (text) =>
      text.replace('projectPath(import.meta.url, "definitions")', 'new URL("../definitions", import.meta.url)'),
    );
    await buildIn(folder, BUILDS.Vite.build);
    await assert.rejects(run(folder, NODE, [BUILDS.Vite.start], 20_000), /A build moves your code.*projectPath/);
  });

  it("tells a second process under pm2 what to do", async () => {
    const folder = await writeGame("pm2", {});
    const second = ["--import", "data:text/javascript,process.env.pm_id=1", "src/server.ts"];
    await whileServing(folder, ["src/server.ts"], () =>
      assert.rejects(run(folder, NODE, second, 20_000), /Set `instances: 1` .* `pm2 kill`/),
    );
  });
});
