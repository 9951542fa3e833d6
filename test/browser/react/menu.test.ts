import assert from "node:assert/strict";
import { value } from "../../support/game.ts";
import { middleOf, openPage, useBrowser } from "./harness.ts";

describe("React: the menu runs only what was meant", () => {
  useBrowser();

  for (const gesture of ["a double click", "a double tap", "a held Enter"]) {
    it(`asks, with Cancel in the entry's place, after ${gesture} on Discard`, async () => {
      const game = await openPage({ hasTouch: gesture === "a double tap" });
      const { plugin, page, put, element, press, settled } = game;
      const bag = await put("bag", { x: 0, y: 0 });
      await element(bag).press("Enter");
      const discard = page.locator("[data-action=discard]");
      const at = await middleOf(discard);
      if (gesture === "a double click") await page.mouse.dblclick(at.x, at.y);
      else if (gesture === "a double tap") for (const { x, y } of [at, at]) await page.touchscreen.tap(x, y);
      else await press("End").then(game.holdEnter);
      await settled();
      assert.ok(plugin.item(bag.id));

      // Two taps that count as single ones have asked and cancelled.
      if (gesture === "a double tap" && (await discard.textContent()) === "Discard") await discard.tap();
      const cancel = page.locator(":focus", { hasText: /^Cancel$/ });
      assert.deepEqual(await middleOf(cancel), at);
      await page.getByText("Discard: are you sure? Everything in it goes too.").waitFor();
      await game.picture("question");
      await press("Enter");
      await page.locator("[data-confirm]").waitFor({ state: "detached" });
      await press("Enter", "ArrowDown", "Enter");
      await element(bag).waitFor({ state: "detached" });
    });
  }

  it("has no entry until the server answers, and the client's own if it refuses", async () => {
    const { page, put, element } = await openPage();
    const gem = await put("gem", { x: 0, y: 0 });
    await page.evaluate(() => {
      const answer = new Promise((resolve) => Object.assign(window, { answer: resolve }));
      window.inventory.actions = () => answer;
    });
    await element(gem).click({ button: "right" });
    await page.locator('[role="menu"][aria-busy="true"]').waitFor();
    assert.equal(await page.getByRole("menuitem").count(), 0);
    await page.evaluate(() => window.answer({ ok: false, code: "rate_limited", message: "" }));
    await page.getByRole("menuitem", { name: "Drop" }).click();
    await page.getByText("1 dropped").waitFor();
  });

  it("offers no way to take a fixed item", async () => {
    const { plugin, page, element, openCrate } = await openPage();
    const [helmet] = value(plugin.add("helmet", { parent: await openCrate({ template: "statue" }), slot: "Head" }));
    await element(helmet).click({ button: "right" });
    await page.evaluate((id) => window.inventory.actions(id), helmet.id);
    assert.deepEqual(await page.getByRole("menuitem").allTextContents(), []);
  });

  it("keeps its entries when the item changes, and refuses one that no longer applies", async () => {
    const { plugin, parent, page, put, element, settled } = await openPage();
    const helmet = await put("helmet", { x: 0, y: 0 });
    await element(helmet).click({ button: "right" });
    await page.locator('[role="menu"][aria-busy="false"]').waitFor();
    const labels = await page.getByRole("menuitem").allTextContents();
    value(plugin.move(helmet.id, { parent, container: "worn", slot: "Head" }));
    await settled();
    await settled();
    assert.deepEqual(await page.getByRole("menuitem").allTextContents(), labels);
    await page.getByRole("menuitem", { name: "Equip" }).click();
    assert.equal(await page.locator(".inventory-notice").textContent(), "It has changed meanwhile");
  });
});
