import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runScript } from "../../support/process.ts";
import { afterTest } from "../../support/server.ts";

export async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return String(port);
}

/** Writes a page's files, with a free port in place of the page's. Resolves with a function that runs one of them. */
export async function gameFolder(files) {
  // Inside the package, so that they can import it by name.
  const folder = mkdtempSync(resolve(".readme-"));
  afterTest(() => rmSync(folder, { recursive: true }));
  const port = await freePort();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text.replace(/\b256[78]\b/g, port));
  }
  return (name, options) => runScript(pathToFileURL(join(folder, name)), options);
}
