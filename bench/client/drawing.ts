// Opening a container and grabbing an item, in Chromium with its CPU slowed four times.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import type { Browser, Page } from "playwright-core";
import { type Catalog, createCatalog } from "../../src/entries/server.ts";
import { launchChromium } from "../../test/browser/support/chromium.ts";
import { median, must } from "../measure.ts";
import { atLeast, atMost, noAim, type Row, time } from "../report.ts";
import { startGame } from "./session.ts";

const ROOT = resolve(import.meta.dirname, "../..");
const ROUNDS = 5;
const HTML = `<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="page.css">
<script type="module" src="page.js"></script>`;

const CONTAINERS = {
  stash: { items: 680, main: { grid: { w: 10, h: 68 } } },
  grid: { items: 2000, main: { grid: { w: 10, h: 200 } } },
  list: { items: 2000, main: { slots: "unlimited" } },
};

const catalog: Catalog = createCatalog({
  items: [{ kind: "gem", name: "Gem" }],
  inventories: Object.entries(CONTAINERS).map(([id, { main }]) => ({ id, containers: { main } })),
});

/** The page's files, with the components of a checkout of this project. */
async function bundle(checkout: string): Promise<Record<string, string>> {
  const { outputFiles } = await build({
    entryPoints: { page: join(import.meta.dirname, "drawing-page.jsx") },
    plugins: [
      {
        name: "checkout",
        setup: ({ onResolve }) =>
          onResolve({ filter: /^colyseus-inventory\/react/ }, ({ path }) => ({
            path: resolve(checkout, path.endsWith(".css") ? "src/react/styles.css" : "src/entries/react.ts"),
          })),
      },
    ],
    nodePaths: [join(ROOT, "node_modules")],
    conditions: ["colyseus-inventory-source"],
    jsx: "automatic",
    format: "esm",
    outdir: "/",
    bundle: true,
    minify: true,
    write: false,
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [path, text]));
}

async function openPage(
  browser: Browser,
  files: Record<string, string>,
  template: keyof typeof CONTAINERS,
): Promise<Page> {
  const server = createServer(({ url = "" }, response) => {
    const type = url.endsWith(".js") ? "text/javascript" : url.endsWith(".css") ? "text/css" : "text/html";
    response.writeHead(200, { "content-type": type }).end(files[url] ?? HTML);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { room, plugin, url } = await startGame({ catalog, template });
  room.patchRate = 200;
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/?server=${url}&room=${room.roomId}`);
  await page.waitForFunction("window.inventory");
  server.close();
  const { items: quantity } = CONTAINERS[template];
  must(plugin.add("gem", { parent: await page.evaluate<string>("inventory.id") }, { quantity }));
  await page.waitForFunction(`inventory.itemCount(inventory.id) === ${quantity}`);
  return page;
}

interface Times {
  readonly open: number;
  readonly grab: number;
}

/** In microseconds. A page is throttled only during its turn, as throttling keeps a core busy. */
async function timeRound(page: Page, plain: boolean): Promise<Times> {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const open = await page.evaluate<number>(`timeOpening(${plain})`);
  let grab = 0;
  if (!plain) {
    await page.mouse.move(30, 30);
    await page.mouse.down();
    await page.evaluate("watchGrab()");
    await page.mouse.move(45, 40);
    grab = await page.evaluate<number>("grabbed");
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await page.mouse.move(1200, 700);
  }
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await session.detach();
  return { open: 1000 * open, grab: 1000 * grab };
}

/** `BENCH_BEFORE` may name another checkout, whose components are then timed in the same run. */
export async function drawing(): Promise<Row[]> {
  const { BENCH_BEFORE } = process.env;
  const [browser, files] = [await launchChromium(), await bundle(ROOT)];
  try {
    const pages = {
      stash: await openPage(browser, files, "stash"),
      grid: await openPage(browser, files, "grid"),
      list: await openPage(browser, files, "list"),
      plain: await openPage(browser, files, "grid"),
      ...(BENCH_BEFORE && { before: await openPage(browser, await bundle(BENCH_BEFORE), "grid") }),
    };
    const rounds: Record<string, Times>[] = [];
    for (let round = 0; round <= ROUNDS; round++) {
      const times: Record<string, Times> = {};
      for (const [name, page] of Object.entries(pages)) times[name] = await timeRound(page, name === "plain");
      // The first warms up.
      if (round > 0) rounds.push(times);
    }
    const of = (name: keyof typeof pages, step: keyof Times): number =>
      median(rounds.map((times) => times[name]?.[step] ?? 0));
    const row = (
      work: string,
      ours: number,
      beside: string,
      theirs: number,
      result: Pick<Row, "result" | "aim" | "met">,
    ): Row => ({
      work,
      ours: time(ours),
      beside: `${beside}: ${time(theirs)}`,
      ...result,
    });
    const [open, grab, stash] = [of("grid", "open"), of("grid", "grab"), "A full stash of 10 × 68"];
    const [OPEN, GRAB] = ["Opening a grid of 2,000 items", "Grabbing one of them"];
    const [list, plain] = [of("list", "open"), of("plain", "open")];
    const before = (work: string, step: keyof Times): Row =>
      row(
        work,
        of("grid", step),
        "The other checkout",
        of("before", step),
        atLeast(10, of("before", step) / of("grid", step), "× as fast"),
      );
    return [
      row(OPEN, open, stash, of("stash", "open"), atMost(2, open / of("stash", "open"), "×")),
      row(OPEN, open, "2,000 plain React buttons", plain, noAim(open / plain, "×")),
      row("Opening a slot list of 2,000 items", list, "2,000 plain React buttons", plain, noAim(list / plain, "×")),
      row("Grabbing an item among 2,000", grab, stash, of("stash", "grab"), atMost(2, grab / of("stash", "grab"), "×")),
      ...(BENCH_BEFORE ? [before(OPEN, "open"), before(GRAB, "grab")] : []),
    ];
  } finally {
    await browser.close();
  }
}
