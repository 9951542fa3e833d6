import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runScript } from "../support/process.ts";
import { afterTest } from "../support/server.ts";

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return String(port);
}

describe("the README", () => {
  it("has a server and a client that work as written", async () => {
    // Inside the package, so that it can import itself by name.
    const folder = mkdtempSync(resolve(".readme-"));
    afterTest(() => rmSync(folder, { recursive: true }));
    const port = await freePort();
    const [server, client] = readFileSync("README.md", "utf8").matchAll(/```ts\n(.*?)```/gs);
    const run = (name, [, code]) => {
      writeFileSync(join(folder, name), `${code.replaceAll("2567", port)}\nconsole.log("the end");`);
      return runScript(pathToFileURL(join(folder, name)));
    };
    await run("server.ts", server).printed(/the end/);
    const looter = run("client.ts", client);
    await looter.printed(/the end/);
    assert.ok(looter.output().match(/parent:/g).length > 4, `more than the four starting items:\n${looter.output()}`);
  });
});
