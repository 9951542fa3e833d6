import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { join } from "node:path";
import { icons } from "@iconify-json/game-icons";
import { build } from "esbuild";
import type { Browser, Locator, Page } from "playwright-core";
import { give, HERE, startGame, value } from "../../support/game.ts";
import { afterTest, testServer } from "../../support/server.ts";
import { launchChromium, picture } from "../support/chromium.ts";
import { catalog } from "./catalog.ts";

const CELL = 48;
const HTML = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="/page.css"><script type="module" src="/page.js"></script>
<style>body { margin: 24px; background: #191d26; color: #ccc } main { display: grid; gap: 16px; max-width: 860px }</style>`;

interface Point {
  x: number;
  y: number;
}

/** Options of `openPage`. */
export const SCREENS = {
  desktop: { width: 1280, height: 720, hasTouch: true },
  phone: { width: 844, height: 390, hasTouch: true, isMobile: true },
};

/** Playwright only taps, so fingers that move go through Chromium's own protocol. */
export async function fingersOn(page: Page) {
  const session = await page.context().newCDPSession(page);
  return (type: "touchStart" | "touchMove" | "touchEnd", ...points: (Point & { id?: number })[]) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point) => ({ id: 0, ...point })) });
}

let browser: Browser;
let server: Server;

async function servePage(): Promise<Server> {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, "page.tsx")],
    conditions: ["colyseus-inventory-source"],
    jsx: "automatic",
    format: "esm",
    outdir: "out",
    bundle: true,
    write: false,
  });
  const built = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending)).text;
  const files = { "/page.js": ["text/javascript", built(".js")], "/page.css": ["text/css", built(".css")] };
  const listening = createServer(({ url }, response) => {
    const icon = icons.icons[url.replace("/icons/", "")];
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512" color="#dde">${icon?.body}</svg>`;
    const [type, body] = files[url] ?? (icon ? ["image/svg+xml", svg] : ["text/html", HTML]);
    response.writeHead(200, { "content-type": type }).end(body);
  }).listen(0, "127.0.0.1");
  await once(listening, "listening");
  return listening;
}

/** Call in a `describe` whose tests use `openPage`. */
export function useBrowser(): void {
  before(async () => {
    [browser, server] = await Promise.all([launchChromium(), servePage()]);
  });
  after(async () => {
    await browser?.close();
    server?.close();
  });
}

export async function middleOf(locator: Locator): Promise<Point> {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

/** A player in a room of their own. Anything that the page logs as an error or a warning fails the test. */
export async function openPage({
  variant = "",
  hasTouch = false,
  isMobile = false,
  width = 1280,
  height = 720,
  user = "",
  ...options
} = {}) {
  const healed: string[] = [];
  const { room, plugin, world } = await startGame({
    catalog,
    ...options,
    effects: { heal: ({ item }) => void healed.push(item.kind) },
  });
  const context = await browser.newContext({ hasTouch, isMobile, viewport: { width, height } });
  context.setDefaultTimeout(15_000);
  const page = await context.newPage();
  const problems: string[] = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(String(error.stack)));
  afterTest(async () => {
    await page.evaluate(() => window.leave?.());
    await context.close();
    assert.deepEqual(problems, []);
  });
  const query = new URLSearchParams({
    server: `ws://127.0.0.1:${(await testServer()).server.port}`,
    room: room.roomId,
    variant,
    user,
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/?${query}`);
  const container = (name: string) => page.locator(`[data-container="${name}"]`);
  await container("pack").waitFor();
  const parent: string = await page.evaluate(() => window.inventory.id);
  const element = ({ id }) => page.locator(`[data-item-id="${id}"]`);

  /** Resolves when no request is on its way, and the page has drawn all that the server has done. */
  const settled = () =>
    page.evaluate(async () => {
      await window.inventory.close("nothing");
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    });

  return {
    room,
    plugin,
    page,
    parent,
    healed,
    container,
    element,
    settled,
    async put(kind: string, place: object, options?: object) {
      const item = give(plugin, kind, { parent, container: "pack", ...place }, options);
      await settled();
      return item;
    },
    async openCrate(rules = {}) {
      value(world.addChest({ id: "crate", template: "crate", position: HERE, ...rules }));
      return value(await page.evaluate(() => window.inventory.open("crate")));
    },
    /** The middle of a cell. */
    async cell(name: string, x: number, y: number): Promise<Point> {
      const box = await container(name).boundingBox();
      return { x: Math.round(box.x + (x + 0.5) * CELL), y: Math.round(box.y + (y + 0.5) * CELL) };
    },
    /** Drags with the mouse, and does not let go. */
    async hold(from: Point, to: Point) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y, { steps: 4 });
      await page.locator(".inventory-ghost").waitFor();
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    },
    async release() {
      await page.mouse.up();
      await settled();
    },
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Presses Enter, and lets it repeat. */
    async holdEnter() {
      for (let count = 0; count < 4; count++) await page.keyboard.down("Enter");
      await page.keyboard.up("Enter");
      await settled();
    },
    /** Where the server has an item, such as "pack 1,2,90" or "worn Head". */
    placeOf({ id }): string {
      const { container, x, y, rot, slot } = plugin.item(id).place;
      return `${container} ${slot ?? [x, y, rot]}`;
    },
    hint: () => page.locator(".inventory-hint").textContent(),
    spoken: () => page.locator("[aria-live]").textContent(),
    picture: (name: string) => picture(page, name),
  };
}
