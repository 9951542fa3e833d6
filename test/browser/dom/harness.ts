import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import type { Browser, Locator } from "playwright-core";
import { DOM_ENTRY } from "../../../scripts/bundle-dom.ts";
import { give, HERE, startGame, value } from "../../support/game.ts";
import { afterTest, testServer } from "../../support/server.ts";
import { openWire } from "../../support/wire.ts";
import { launchChromium, picture } from "../support/chromium.ts";
import { DESKTOP } from "../support/screens.ts";
import { catalog } from "./catalog.ts";

const HTML = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width"><script type="module" src="/page.js"></script>
<style>body { margin: 0 } canvas { display: block; width: 100vw; height: 100vh; background: #35604a }</style>
<canvas></canvas>`;

let browser: Browser;
let server: Server;

/** Gives the page the file that the package ships. Its imports of the package's other files lead to their source. */
async function shippedDom(): Promise<Plugin> {
  const [{ text: contents }] = (await build({ ...DOM_ENTRY, write: false })).outputFiles;
  return {
    name: "shipped-dom",
    setup: (bundler) => bundler.onLoad({ filter: /entries.dom\.ts$/ }, () => ({ contents, loader: "ts" })),
  };
}

/** Call in a `describe` whose tests use `openPage`. */
export function useBrowser(): void {
  before(async () => {
    const { outputFiles } = await build({
      bundle: true,
      format: "esm",
      plugins: [await shippedDom()],
      entryPoints: [join(import.meta.dirname, "page.ts")],
      conditions: ["colyseus-inventory-source"],
      write: false,
    });
    server = createServer(({ url }, response) => {
      const [type, body] = url === "/page.js" ? ["text/javascript", outputFiles[0].text] : ["text/html", HTML];
      response.writeHead(200, { "content-type": type }).end(body);
    }).listen(0, "127.0.0.1");
    [browser] = await Promise.all([launchChromium(), once(server, "listening")]);
  });
  after(async () => {
    await browser?.close();
    server?.close();
  });
}

/** A player in a room of their own, with the interface mounted. What the page throws fails the test. */
export async function openPage({ screen = DESKTOP, options = {}, silenceMs = 60_000, game = {} } = {}) {
  const { room, plugin, world } = await startGame({ catalog, trade: {}, ...game });
  const wire = await openWire((await testServer()).server.port);
  const context = await browser.newContext(screen);
  context.setDefaultTimeout(15_000);
  const page = await context.newPage();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(String(error.stack)));
  afterTest(async () => {
    await context.close();
    wire.close();
    assert.deepEqual(problems, []);
  });
  const query = new URLSearchParams({ server: wire.url, room: room.roomId, silenceMs: String(silenceMs) });
  await page.goto(`http://127.0.0.1:${server.address().port}/?${query}`);
  await page.waitForFunction(() => window.mountInventory);
  const [parent, sessionId] = await page.evaluate((options) => {
    const playerName = (id) => window.names?.[id];
    window.mounted = window.mountInventory(document.body, window.inventory, { playerName, ...options });
    return [window.inventory.id, window.room.sessionId];
  }, options);
  const middleOf = async (target: Locator) => {
    const { x, y, width, height } = await target.boundingBox();
    return [x + width / 2, y + height / 2] as const;
  };

  return {
    room,
    plugin,
    world,
    wire,
    page,
    parent,
    sessionId,
    panel: (name: string) => page.getByRole("region", { name, exact: true }),
    button: (name: string | RegExp) => page.getByRole("button", { name, exact: true }),
    element: ({ id }) => page.locator(`.inventory-item[data-item-id="${id}"]`),
    put: (kind: string, place = {}, options?: object) =>
      give(plugin, kind, { parent, container: "pack", ...place }, options),
    press: (target: Locator) => (screen.hasTouch ? target.tap() : target.click()),
    name: (names: object) => page.evaluate((names) => Object.assign(window, { names }) && undefined, names),
    async open(template: string) {
      value(world.addChest({ id: template, template, position: HERE }));
      return value(await page.evaluate((id) => window.inventory.open(id), template));
    },
    /** Drags with the mouse, and does not let go. */
    async hold(item: Locator, target: Locator) {
      await item.hover();
      await page.mouse.down();
      await page.mouse.move(...(await middleOf(target)), { steps: 4 });
      await page.locator(".inventory-ghost").waitFor();
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    },
    picture: (name: string) => picture(page, `dom-${name}-${screen.viewport.width}`),
  };
}
