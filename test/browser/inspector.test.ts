import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { loadCatalog, SavedInventories } from "colyseus-inventory";
import { inventoryInspector, requirePassword } from "colyseus-inventory/inspector";
import { leave } from "../saving/support.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { afterTest } from "../support/server.ts";
import { watchedStore } from "../support/watched-store.ts";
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

  it("looks up a player who is offline, shows their mail as text, and gives and removes", async () => {
    const [catalog, store] = [await loadCatalog("definitions"), watchedStore()];
    const parcels = { recipient: (_, to) => to, sender: () => "<b>Bob</b>" };
    const { room, plugin } = await startGame({ catalog, store, parcels, template: "castaway", effects: { heal() {} } });
    const [alice, bob] = [await join(room, { user: "alice" }), await join(room, { user: "bob" })];
    const note = "<script>alert(1)</script> For the cellar.";
    const send = ({ inventory, own }, to) => inventory.send([give(plugin, "key/iron", own).id], to, { note });
    value(await plugin.loadInventory(alice, { name: "stash", template: "castaway" }));
    value(await send(bob, "alice"));
    await until(alice.inventory, () => alice.inventory.inbox().parcels.length === 1);
    value(await send(alice, "carol"));
    await leave(store, alice, "alice");
    const saved = new SavedInventories({ catalog, store });
    value(await saved.grant("alice", [{ kind: "money/coin", quantity: 500 }], { key: "order-1042", reason: "shop" }));
    const browser = await launchChromium();
    afterTest(() => browser.close());
    const page = await browser.newPage();
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    const notice = (text) => page.getByRole("status").filter({ hasText: text }).waitFor();
    const keys = async () => (await saved.read({ owner: "alice" })).count(alice.own.parent, "key/brass");

    await page.goto(await listen(inventoryInspector({ authorize: () => true, saved: { catalog, store } })));
    await page.getByLabel("Owner id").fill("alice");
    await page.keyboard.press("Enter");
    await page.getByText("offline").waitFor();
    assert.equal(await page.getByText(note, { exact: true }).count(), 2);

    await page.getByLabel("Kind").fill("key/brass");
    await page.getByRole("button", { name: "Give" }).click();
    await notice("Gave 1 × Brass key");
    await page.reload();
    assert.equal(await keys(), 1);
    await page.locator(".item", { hasText: "Brass key" }).click();
    await page.getByRole("button", { name: "Remove" }).click();
    await notice("Removed 1 of item");
    assert.equal(await keys(), 0);

    await page.getByRole("link", { name: "Inbox 1" }).click();
    await page.locator(".item", { hasText: "Iron key" }).click();
    await page.getByRole("button", { name: "Remove" }).click();
    await page.getByRole("link", { name: "Inbox 0" }).waitFor();
    assert.deepEqual(complaints, []);
  });
});
