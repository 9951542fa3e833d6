import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { runScript } from "../../support/process.ts";
import { afterTest } from "../../support/server.ts";
import { Player } from "./player.ts";

const MAIN = new URL("../../../rooms/sample/main.ts", import.meta.url);
/** Chromium itself logs each try to reach a server that is down. */
const SERVER_IS_DOWN = /net::ERR_(CONNECTION_(REFUSED|RESET|CLOSED)|EMPTY_RESPONSE)/;

/** The sample server on a database of its own, and one browser profile, until the test ends. */
export async function startSampleGame(browser: Browser, { hasTouch = false } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "sample-"));
  afterTest(() => rmSync(cwd, { recursive: true }));
  const launch = (port: string) => runScript(MAIN, { cwd, env: { PORT: port, HOST: "", SEED: "test", DATABASE: "" } });
  let server = launch("0");
  const [url, port] = await server.printed(/http:\/\/127\.0\.0\.1:(\d+)\//);

  const profile = await browser.newContext({
    viewport: { width: 1280, height: 760 },
    hasTouch,
    reducedMotion: "reduce",
  });
  afterTest(() => profile.close());
  profile.setDefaultTimeout(30_000);
  const errors: string[] = [];
  let restarting = false;
  profile.on("weberror", (event) => errors.push(String(event.error().stack)));
  profile.on("console", (message) => {
    const expected = restarting && SERVER_IS_DOWN.test(message.text());
    if (message.type() === "error" && !expected) errors.push(message.text());
  });
  const onEveryPage = (step: (page: Page) => Promise<unknown>) => Promise.all(profile.pages().map(step));

  return {
    errors,
    port: Number(port),
    async openTab(at = url): Promise<Player> {
      const page = await profile.newPage();
      await page.goto(at);
      const player = new Player(page);
      await player.card.waitFor();
      return player;
    },
    /** Resolves once every page has noticed, and has come back by itself. */
    async restart(signal: NodeJS.Signals): Promise<void> {
      restarting = true;
      await server.stop(signal);
      await onEveryPage((page) => page.getByText("The connection is lost").waitFor());
      server = launch(port);
      await server.printed(/Play at/);
      await onEveryPage((page) => page.getByRole("alert").waitFor({ state: "detached" }));
      restarting = false;
    },
  };
}
