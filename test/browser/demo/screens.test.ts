import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { afterTest } from "../../support/server.ts";
import { openWire } from "../../support/wire.ts";
import { launchChromium } from "../support/chromium.ts";
import { assertInView, SCREENS } from "../support/screens.ts";
import { itemIn, settledIn } from "./player.ts";
import { startSampleGame } from "./sample-game.ts";

describe("the sample game's screen", () => {
  let browser: Browser;
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser?.close());

  it("keeps Accept, the coins and the close buttons in view with a chest and a trade open, at each size", async () => {
    const game = await startSampleGame(browser, { hasTouch: true });
    const [other, player] = [await game.openTab(), await game.openTab()];
    const name = await other.name();
    await player.open("sea-chest", "Your sea chest");
    await other.press(`Trade with ${await player.name()}`);
    await player.press("Trade");
    for (const { viewport } of Object.values(SCREENS)) {
      await player.page.setViewportSize(viewport);
      await player.button("Accept").waitFor();
      await player.picture(`trade-${viewport.width}`);
      for (const label of ["Accept", "Close Your sea chest", `Close Trade with ${name}`, "Close Inventory"]) {
        await assertInView(player.button(label), 44);
      }
      await assertInView(player.card.locator(".coins"));
    }
    assert.deepEqual(game.errors, []);
  });

  it("keeps nine quick slots the size of a finger, and opens a bag clear of the pockets, on a phone", async () => {
    const player = await (await startSampleGame(browser, { hasTouch: true })).openTab();
    await player.page.setViewportSize(SCREENS["an upright phone"].viewport);
    await player.choose(itemIn(player.inventory, "bag/satchel"), "Open");
    await player.page.getByRole("dialog", { name: "Satchel" }).waitFor();
    await player.picture("bag");
    await assertInView(player.pockets);
    for (const slot of [1, 9]) await assertInView(player.page.locator(`[data-quick-slot="${slot}"]`), 44);
  });

  it("keeps the coins in view while shopping, and moves nothing for a toast", async () => {
    const game = await startSampleGame(browser, { hasTouch: true });
    const player = await game.openTab();
    const stall = await player.open("trader", "Trader's stall");
    const buy = stall.getByRole("button", { name: /Buy sailcloth/i });
    for (const viewport of [...Object.values(SCREENS).map((screen) => screen.viewport), { width: 860, height: 900 }]) {
      await player.page.setViewportSize(viewport);
      await player.picture(`stall-${viewport.width}`);
      await assertInView(player.button("Close Trader's stall"), 44);
      await assertInView(player.card.locator(".coins"));
    }
    await buy.scrollIntoViewIfNeeded();
    const before = await buy.boundingBox();
    await player.choose(itemIn(player.pockets, "food/biscuit"), "Drop");
    await player.page.locator('.loot[data-nearest="true"]').waitFor();
    await player.page.keyboard.press("e");
    await player.page.getByRole("log").getByText("Picked up").waitFor();
    assert.deepEqual(await buy.boundingBox(), before);
  });

  it("leaves a chest open after a double click, and shows what is dropped on the spot", async () => {
    const player = await (await startSampleGame(browser)).openTab();
    const { page } = player;
    const chest = await player.open("sea-chest", "Your sea chest");
    await player.press("Close Your sea chest");
    await chest.waitFor({ state: "detached" });
    await page.locator('[data-thing="sea-chest"]').dblclick({ delay: 150 });

    for (const kind of ["med/bandage", "food/biscuit"]) await player.choose(itemIn(player.pockets, kind), "Drop");
    const dropped = [/^Bandage/, /^Ship's biscuit/].map((name) => page.getByRole("main").getByRole("button", { name }));
    for (const item of dropped) await item.waitFor();
    await player.picture("dropped");
    const heightOf = (spot: Element) => Number(spot.closest(".spot").style.zIndex);
    const standing = await Promise.all(
      (await page.locator(".castaway, .chest").all()).map((each) => each.evaluate(heightOf)),
    );
    for (const item of dropped) assert.ok((await item.evaluate(heightOf)) > Math.max(...standing));
    await dropped[0].click();
    await settledIn(player.inventory, "med/bandage");
    assert.equal(await chest.count(), 1);
  });

  it("notices a silent line, says what may not have happened, and comes back with no twin", async () => {
    const game = await startSampleGame(browser);
    const wire = await openWire(game.port);
    afterTest(wire.close);
    const player = await game.openTab(wire.url.replace("ws:", "http:"));
    const { page } = player;
    await player.grab(itemIn(player.pockets, "food/biscuit"));
    await player.holdOver(player.satchel);
    Object.assign(wire, { loseUp: true, loseDown: true, refuseNew: true });
    await page.mouse.up();
    await page.getByRole("alert").getByText("The connection is lost").waitFor({ timeout: 12_000 });
    wire.cut();
    await page.getByRole("log").getByText("may not have been done: Ship's biscuit").waitFor();
    wire.refuseNew = false;
    await page.getByRole("alert").waitFor({ state: "detached" });
    await settledIn(player.pockets, "food/biscuit");
    assert.equal(await page.locator(".castaway[data-own]").count(), 1);
  });
});
