import assert from "node:assert/strict";
import { transform } from "esbuild";
import { gameFolder } from "./manual/game-folder.ts";
import { pages, stepsOf, textOf } from "./manual/pages.ts";

const page = pages.find(({ path }) => path === "docs/getting-started.md");
const finishedGame = () => Object.fromEntries([...stepsOf(page).at(-1)].map(([name, lines]) => [name, textOf(lines)]));

async function succeeds(script) {
  assert.deepEqual(await script.exited, [0, null], script.output());
  return script.output().trim();
}

async function playsAndKeepsItems() {
  const run = await gameFolder(finishedGame());
  const play = async () => {
    const server = run("server.ts", { env: { NODE_ENV: "development" } });
    await server.printed(/Listening/);
    const printed = await succeeds(run("client.ts"));
    await server.stop("SIGKILL");
    return printed;
  };
  assert.equal(await play(), textOf(page.blocks.find(({ language }) => language === "text").lines));
  assert.match(await play(), /^50 money\/coin/m);
}

async function passesItsTestWithDecorators() {
  const decorated = page.blocks.find(({ lines }) => lines[0].text === "// state.ts, with decorators");
  const compilerOptions = { experimentalDecorators: true, useDefineForClassFields: false };
  const { code } = await transform(textOf(decorated.lines), { loader: "ts", tsconfigRaw: { compilerOptions } });
  const run = await gameFolder({ ...finishedGame(), "state.ts": code });
  assert.match(await succeeds(run("game.test.ts", { env: { NODE_ENV: "test" } })), /\bpass 1\b/);
}

describe("docs/getting-started.md", () => {
  it("builds a game that prints what the page shows, keeps its items over a restart, and passes its test", async () => {
    // Side by side, as both mostly wait. Both must end before the clean-up, or one could start a server after it.
    const results = await Promise.allSettled([playsAndKeepsItems(), passesItsTestWithDecorators()]);
    for (const { status, reason } of results) if (status === "rejected") throw reason;
  });
});
