import assert from "node:assert/strict";
import { gameFolder } from "./manual/game-folder.ts";
import { pages, textOf } from "./manual/pages.ts";

describe("the README", () => {
  it("has a server and a client that work as written", async () => {
    const [server, client] = pages
      .find(({ path }) => path === "README.md")
      .blocks.filter(({ language }) => language === "ts")
      .map(({ lines }) => `${textOf(lines)}\nconsole.log("the end");`);
    const run = await gameFolder({ "server.ts": server, "client.ts": client });
    await run("server.ts").printed(/the end/);
    const looter = run("client.ts");
    await looter.printed(/the end/);
    assert.ok(looter.output().match(/parent:/g).length > 4, `more than the four starting items:\n${looter.output()}`);
  });
});
