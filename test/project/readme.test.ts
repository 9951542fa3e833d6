import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterTest } from "../support/server.ts";
import { gameFolder } from "./manual/game-folder.ts";
import { pages, textOf } from "./manual/pages.ts";

const END = 'console.log("the end");';

describe("the README", () => {
  it("has a server and a client that work as written, and keep the player and the world over a restart", async () => {
    const [server, client] = pages
      .find(({ path }) => path === "README.md")
      .blocks.filter(({ language }) => language === "ts")
      .map(({ lines }) => textOf(lines));
    const joining = client.slice(0, client.indexOf("const crate"));
    const report = `
      const owned = inventory.items(inventory.id).map(({ id, quantity }) => id + " " + quantity).sort();
      console.log("has", JSON.stringify({ owned, ground: inventory.worldItems().map(({ id }) => id).sort() }));`;
    const run = await gameFolder({
      "server.ts": `${server}\n${END}`,
      "client.ts": `${client}
        const [dropped] = inventory.items(inventory.id).filter(({ kind }) => kind === "money/coin");
        await inventory.drop(dropped.id);
        console.log("dropped", dropped.id);${report}`,
      "again.ts": joining + report,
    });
    const cwd = mkdtempSync(join(tmpdir(), "readme-"));
    afterTest(() => rmSync(cwd, { recursive: true }));
    cpSync("definitions", join(cwd, "definitions"), { recursive: true });
    const seenBy = async (script) => JSON.parse((await script.printed(/has (.*)\n/))[1]);

    const first = run("server.ts", { cwd });
    await first.printed(/the end/);
    const looter = run("client.ts");
    const before = await seenBy(looter);
    assert.ok(looter.output().match(/parent:/g).length > 5, `more than the five starting items:\n${looter.output()}`);
    await first.stop("SIGTERM");

    await run("server.ts", { cwd }).printed(/the end/);
    const after = await seenBy(run("again.ts"));
    assert.deepEqual(after.owned, before.owned);
    assert.ok(after.ground.includes(looter.output().match(/dropped (.*)\n/)[1]), "what was dropped is still there");
  });
});
