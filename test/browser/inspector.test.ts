import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { loadCatalog } from "colyseus-inventory";
import { inventoryInspector, requirePassword } from "colyseus-inventory/inspector";
import { give, join, startGame } from "../support/game.ts";
import { afterTest } from "../support/server.ts";
import { launchChromium } from "./support/chromium.ts";

async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterTest(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

describe("the inspector in a browser", () => {
  it("leads from the rooms to an item, gives and removes, and takes no form from another origin", async () => {
    const catalog = await loadCatalog("definitions");
    const { room, plugin } = await startGame({ catalog, template: "castaway", effects: { heal() {} } });
    const { own } = await join(room, { user: "alice" });
    const satchel = plugin.items(own.parent).find(({ kind }) => kind === "bag/satchel");
    const purse = give(plugin, "bag/purse", { parent: satchel.id, x: 1, y: 1 });
    const origin = await listen(inventoryInspector({ authorize: requirePassword({ user: "admin", password: "pw" }) }));
    const browser = await launchChromium();
    afterTest(() => browser.close());
    const page = await browser.newPage({ httpCredentials: { username: "admin", password: "pw" } });
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    const notice = (text) => page.getByRole("status").filter({ hasText: text }).waitFor();
    const coins = () => plugin.count(purse.id, "money/coin");

    await page.goto(`${origin}/staff/inventory`);
    await page.getByRole("link", { name: room.roomName }).click();
    await page.getByRole("searchbox").fill("bag/purse");
    await page.keyboard.press("Enter");
    await page
      .getByRole("link", { name: "alice" })
      .and(page.locator("section:last-child a"))
      .and(page.locator("tr:only-child a"))
      .click();
    const grid = await page.locator(".bag svg").first().boundingBox();
    const tile = await page.locator("svg .item", { hasText: "Purse" }).boundingBox();
    const cell = grid.width / plugin.containers(satchel.id)[0].w;
    assert.deepEqual(
      [tile.x - grid.x, tile.y - grid.y, tile.width].map((pixels) => Math.round(pixels / cell)),
      [1, 1, 1],
    );

    await page.getByLabel("Kind").fill("money/coin");
    await page.getByLabel("Quantity").fill("12");
    await page.getByLabel("Into").selectOption({ label: "Purse: main" });
    await page.getByRole("button", { name: "Give" }).click();
    await notice("Gave 12 × Silver coin");
    await page.reload();
    assert.equal(coins(), 12);

    await page.locator(".bag .bag .item").click();
    await page.locator("form", { hasText: "Remove" }).getByLabel("Quantity").fill("5");
    await page.getByRole("button", { name: "Remove" }).click();
    await notice("Removed 5 × Silver coin");
    assert.equal(coins(), 7);

    await page.getByRole("link", { name: "Auto-refresh: off" }).click();
    await page.getByText("Auto-refresh: 3 s").waitFor();
    give(plugin, "key/iron", own);
    await page.locator(".item", { hasText: "Iron key" }).waitFor();
    assert.deepEqual(complaints, [], "the policy blocks nothing of the page's own");

    const fields = Object.entries({ verb: "give", nonce: "n", kind: "key/brass", quantity: 1 });
    const form = `<form method="post" action="${page.url()}">${fields.map(([name, text]) => `<input name="${name}" value="${text}">`)}<button>`;
    await page.goto(await listen((_, response) => response.setHeader("Content-Type", "text/html").end(form)));
    await page.getByRole("button").click();
    await page.getByText("only from the inspector's own pages").waitFor();
    assert.equal(plugin.count(own.parent, "key/brass"), 0);
  });
});
