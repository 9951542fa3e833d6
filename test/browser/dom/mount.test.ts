import assert from "node:assert/strict";
import { trader } from "../../saving/market.suite.ts";
import { give, join, until, value } from "../../support/game.ts";
import { assertInView, SCREENS } from "../support/screens.ts";
import { openPage, useBrowser } from "./harness.ts";

/** Has another player, Bob, open a trade with the page's. */
async function tradeWithBob({ room, sessionId, name, press, button, panel }) {
  const bob = await join(room);
  await name({ [bob.sessionId]: "Bob" });
  value(await bob.inventory.trade.request(sessionId));
  await press(button("Trade"));
  await panel("Trade with Bob").waitFor();
  await bob.caughtUp();
  return bob;
}

describe("mountInventory", () => {
  useBrowser();

  it("opens the market on every screen with its page turns in view, and buys", async () => {
    for (const screen of Object.values(SCREENS)) {
      const game = await openPage({ screen, game: { market: { currency: "coin" } } });
      const { plugin, parent, button, press } = game;
      game.put("coin", {}, { quantity: 5 });
      await (await trader(game, "bob")).sell("gem", 3);
      await press(button("Market"));
      await press(button("Buy for 3"));
      await button("Bought").waitFor();
      await assertInView(button("Refresh"));
      const list = await game.page.locator(".inventory-market > ul").boundingBox();
      assert.ok(list.height >= 140, `the list is only ${list.height} px high`);
      assert.equal(plugin.count(parent, "gem"), 1);
    }
  });

  for (const [name, screen] of Object.entries(SCREENS)) {
    it(`loots and trades on ${name}, with every button in view`, async () => {
      const game = await openPage({ screen });
      const { page, plugin, parent, button, panel, press } = game;
      const coins = game.put("coin", {}, { quantity: 20 });
      game.put("bag", { container: "worn", slot: "Back" });
      give(plugin, "hammer", { parent: await game.open("crate") });
      const bob = await tradeWithBob(game);

      const accept = await button("Accept").boundingBox();
      const gems = ["gem", "stool", "wood/oak", "wood/pine"].map((kind) => give(plugin, kind, bob.own).id);
      value(await bob.inventory.trade.offer(gems));
      await game.element(coins).click({ button: "right" });
      await press(page.getByRole("menuitem", { name: "Offer" }));
      await page.getByRole("spinbutton", { name: "How many of Coin" }).fill("7");
      await page.keyboard.press("Enter");
      await panel("You give").getByText("Coin ×7").waitFor();
      await panel("You get").getByText("Pine").first().waitFor();
      await button("Accept").waitFor();
      await game.picture("trade");
      assert.deepEqual(await button("Accept").boundingBox(), accept);
      for (const label of [
        "Accept",
        "Take all",
        "Close Crate",
        "Close Trade with Bob",
        "Close Inventory",
        "Crafting",
      ]) {
        await assertInView(button(label), screen.hasTouch ? 44 : 24);
      }

      await assertInView(button(/^Quick slot 6/), 44);

      await press(button("Take all"));
      await press(button("Accept"));
      await until(bob.inventory, () => bob.inventory.trade.state().theirs.accepted);
      value(await bob.inventory.trade.accept());
      await panel("Trade with Bob").waitFor({ state: "detached" });
      assert.deepEqual(
        ["coin", "gem", "hammer"].map((kind) => plugin.count(parent, kind)),
        [13, 1, 1],
      );
    });

    it(`crafts on ${name}, naming what is missing and moving no row`, async () => {
      const game = await openPage({ screen, options: { defaultOpen: true } });
      const { page, plugin, parent, button, press } = game;
      game.put("coin", {}, { quantity: 16 });
      game.put("wood/oak");
      await press(button("Crafting"));
      await button("Stool Missing: Oak or Pine ×2, Hammer (tool)").waitFor();
      await button("Make 3 times").waitFor();
      await game.picture("crafting");
      const stool = page.locator('[data-recipe="stool"]');
      const before = await stool.boundingBox();
      await press(button("Buy a gem Coin ×5"));
      await press(button("Make 2 times"));
      await button("Buy a gem Missing: Coin ×4").waitFor();
      assert.equal(plugin.count(parent, "gem"), 3);
      assert.deepEqual(await stool.boundingBox(), before);

      await press(button("Inbox"));
      await game.open("workbench");
      await press(game.panel("Workbench").getByRole("button", { name: "Hammer Coin" }));
      await button("Hammer Missing: Coin").waitFor();
      await game.picture("station");
    });
  }

  it("drags between panels, names the bag that is overloaded, and drops on the ground", async () => {
    const game = await openPage({ options: { dropOnGround: true } });
    const { page, world, element, hold } = game;
    const bag = game.put("bag", { container: "worn", slot: "Back" });
    const anvil = give(game.plugin, "anvil", { parent: await game.open("crate") });
    await hold(element(anvil), page.locator(`[data-parent="${bag.id}"]`));
    assert.equal(await page.locator(".inventory-hint").textContent(), "Too heavy: Bag holds at most 2 kg");
    await page.mouse.up();
    await hold(element(anvil), page.locator('[data-container="pack"]'));
    await page.mouse.up();
    await page.locator(`[data-container="pack"] [data-item-id="${anvil.id}"]:not([data-pending])`).waitFor();
    await hold(element(anvil), page.locator("canvas"));
    await page.mouse.up();
    await element(anvil).waitFor({ state: "detached" });
    assert.equal(world.worldItems()[0].kind, "anvil");
    assert.equal(await page.evaluate(() => document.elementFromPoint(640, 360).tagName), "CANVAS");
  });

  it("keeps a bag's close button in view when a phone is turned", async () => {
    const game = await openPage({ screen: SCREENS["an upright phone"], options: { defaultOpen: true } });
    const { page } = game;
    await game.element(game.put("bag", { x: 4, y: 2 })).tap();
    await page.getByRole("menuitem", { name: "Open" }).tap();
    const close = page.getByRole("dialog", { name: "Bag" }).getByRole("button", { name: "Close" });
    await close.waitFor();
    await page.setViewportSize(SCREENS["a phone on its side"].viewport);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await assertInView(close, 44);
  });

  it("closes a side panel with Escape wherever the focus is, and then the inventory", async () => {
    const { page, button, panel } = await openPage();
    for (const name of ["Inbox", "Crafting"]) {
      for (const label of [name, "Inventory"]) await button(label).click();
      await panel("Inventory").waitFor();
      await page.keyboard.press("Escape");
      await panel(name).waitFor({ state: "detached" });
      assert.equal(await panel("Inventory").count(), 1);
      await page.keyboard.press("Escape");
      await panel("Inventory").waitFor({ state: "detached" });
    }
  });

  it("takes keys that come within one frame, each for what is then on the page", async () => {
    const { page, button, panel, put, element } = await openPage();
    const inOneFrame = (...keys: string[]) =>
      page.evaluate(async (keys) => {
        for (const key of keys) {
          if (key === "click") document.activeElement.click();
          else document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
          for (let turn = 0; turn < 10; turn++) await Promise.resolve();
        }
        return document.activeElement.role;
      }, keys);
    for (const label of ["Crafting", "Inventory"]) await button(label).click();
    await element(put("gem")).focus();
    assert.equal(await inOneFrame("click"), "menu");
    await inOneFrame("Escape", "Escape", "Escape");
    assert.deepEqual([await panel("Crafting").count(), await panel("Inventory").count()], [0, 0]);
  });

  it("says whose pack a trade failed for", async () => {
    const game = await openPage();
    const { plugin, page, button } = game;
    const [boat, bob] = [game.put("boat"), await tradeWithBob(game)];
    const gem = give(plugin, "gem", bob.own);
    const bothAccept = async () => {
      await bob.caughtUp();
      value(await bob.inventory.trade.accept());
      await button("Accept").click();
    };
    value(await bob.inventory.trade.offer([gem.id]));
    await game.panel("You get").getByRole("listitem").waitFor();
    await bothAccept();
    await page.getByText("The trade failed. No room for Gem in your inventory").waitFor();

    value(await bob.inventory.trade.offer([]));
    await game.hold(game.element(boat), game.panel("You give"));
    await page.mouse.up();
    await game.panel("You give").getByRole("listitem").waitFor();
    await bothAccept();
    await page.getByText("The trade failed. Bob has no room for it").waitFor();
  });

  it("shows red over the offer for what cannot be given", async () => {
    const game = await openPage();
    const { page, element, panel } = game;
    const [ring, loot] = [game.put("ring"), give(game.plugin, "gem", { parent: await game.open("crate") })];
    await tradeWithBob(game);
    for (const item of [ring, loot]) {
      await game.hold(element(item), panel("You give"));
      assert.equal(await panel("Offer it").getAttribute("data-drop"), "refused");
      await page.mouse.up();
    }
  });

  it("leaves the keys to the game after a click, and closes a focused panel on Escape", async () => {
    const { page, panel, button } = await openPage();
    await button("Crafting").click();
    await page.keyboard.press("Space");
    assert.equal(await button("Crafting").getAttribute("aria-pressed"), "true");
    await button("Close Crafting").focus();
    await page.keyboard.press("Escape");
    await panel("Crafting").waitFor({ state: "detached" });
  });

  it("lists every request to trade, in the order of arrival, and declines one at a time", async () => {
    const { room, sessionId, name, panel, page } = await openPage();
    const others = [await join(room), await join(room)].sort((a, b) => (a.sessionId < b.sessionId ? 1 : -1));
    await name({ [others[0].sessionId]: "First", [others[1].sessionId]: "Second" });
    const rows = panel("Trade requests").getByRole("listitem");
    for (const [index, { inventory }] of others.entries()) {
      value(await inventory.trade.request(sessionId));
      await rows.nth(index).waitFor();
    }
    assert.deepEqual(await rows.allTextContents(), [
      "First wants to trade.TradeNo thanks",
      "Second wants to trade.TradeNo thanks",
    ]);
    await rows.first().getByRole("button", { name: "No thanks" }).click();
    await until(others[0].inventory, () => others[0].inventory.trade.state().status === "cancelled");
    await others[1].caughtUp();
    assert.equal(others[1].inventory.trade.state().status, "asking");
    value(await others[0].inventory.trade.request(sessionId));
    await rows.filter({ hasText: "Second" }).getByRole("button", { name: "Trade" }).click();
    await panel("Trade with Second").waitFor();
    await page.getByRole("status").getByText("First wants to trade.").waitFor();
  });

  it("shows a silent connection, and says which move may not have happened", async () => {
    const game = await openPage({ silenceMs: 1500, options: { defaultOpen: true } });
    const { page, wire } = game;
    const hammer = game.put("hammer");
    await game.element(hammer).waitFor();
    await page.evaluate(() => void Object.assign(window.room.reconnection, { minUptime: 0, maxRetries: 1 }));
    await game.hold(game.element(hammer), page.locator('[data-container="pack"]'));
    Object.assign(wire, { loseUp: true, loseDown: true, barrier: new Promise(() => {}) });
    await page.mouse.up();
    await page.getByText("The server is not answering…").waitFor();
    wire.close();
    await page.locator(".inventory-notice").getByText("so that may not have been done: Hammer").waitFor();
  });

  it("draws single panels in the game's elements, takes new options, and leaves nothing behind", async () => {
    const game = await openPage({ options: { panels: ["hotbar"] } });
    const { page, panel } = game;
    await page.locator(".inventory-hotbar").waitFor();
    assert.equal(await page.locator(".inventory-toggles button").count(), 0);

    await page.evaluate(() => {
      const side = Object.assign(document.createElement("aside"), { style: "position: fixed; top: 0" });
      document.body.append(side);
      window.toggles = [];
      const onToggle = (open) => window.toggles.push(open);
      window.mounted.update({
        panels: ["inventory", "hotbar"],
        into: { inventory: side },
        words: { inventory: "Sac" },
        onToggle,
      });
    });
    await page.locator("aside").locator(panel("Sac")).waitFor();
    const hammer = game.put("hammer");
    await game.hold(game.element(hammer), page.locator('[data-quick-slot="1"]'));
    await page.mouse.up();
    await game.button(/^Quick slot 1: Hammer/).waitFor();

    assert.equal(await page.evaluate(() => window.mounted.setOpen(true) ?? window.mounted.isOpen), true);
    await page.keyboard.press("i");
    await page.waitForFunction(() => !window.mounted.isOpen);
    assert.deepEqual(await page.evaluate(() => window.toggles), [true, false]);

    await page.evaluate(() => window.mounted.unmount());
    assert.deepEqual(
      await page.evaluate(() => [...document.querySelectorAll("style, body *")].map(({ localName }) => localName)),
      ["style", "canvas", "aside"],
    );
  });

  it("says what is wrong with its arguments", async () => {
    const { page } = await openPage();
    const mount = (args: string) => page.evaluate(`mountInventory(${args})`);
    await assert.rejects(mount("null, inventory"), /needs an element, not null/);
    await assert.rejects(mount("document.querySelector('canvas'), inventory"), /Pass the element around it/);
    await assert.rejects(mount("document.body, Promise.resolve(inventory)"), /Is an await missing/);
    await assert.rejects(mount("document.body, inventory, { panels: ['bag'] }"), /no panel "bag"/);
    await assert.rejects(
      mount("document.body, inventory, { into: { hotbar: null } }"),
      /into.hotbar must be an element/,
    );
  });
});
