import assert from "node:assert/strict";
import { value } from "../../support/game.ts";
import { HTML_NAME } from "./catalog.ts";
import { middleOf, openPage, useBrowser } from "./harness.ts";

describe("React: tooltip, menu and split dialog", () => {
  useBrowser();

  it("tells rarity, affixes and durability, and follows a change", async () => {
    const { plugin, page, put, element, picture } = await openPage();
    const sword = await put("sword", { x: 0, y: 0 });
    await element(sword).hover();
    value(plugin.damage(sword.id, 30));
    const tooltip = page.getByRole("tooltip");
    await tooltip.getByText("50 / 80").waitFor();
    assert.match(await tooltip.textContent(), /^SwordRare.*Keen \+4 Damage.*Weight 1.2 kg$/);
    await picture("tooltip");
    value(plugin.remove(sword.id));
    await tooltip.waitFor({ state: "detached" });
    await page.getByRole("img", { name: "Potion, 3" }).hover();
    assert.equal(await tooltip.textContent(), "Potion × 3");
  });

  it("tells of an examinable kind only once it is examined", async () => {
    const { plugin, page, put, element } = await openPage();
    const relic = await put("relic", { x: 0, y: 0 });
    await element(relic).hover();
    assert.equal(await page.getByRole("tooltip").textContent(), "RelicExamine it to learn more.");
    value(plugin.setExamined(relic.place.parent, "relic"));
    await page.getByRole("tooltip").getByText("It is cursed.").waitFor();
  });

  it("offers the server's actions, runs one, and asks before it discards", async () => {
    const { plugin, page, put, element, settled, healed, picture } = await openPage();
    const potions = await put("potion", { x: 0, y: 0 }, { quantity: 3 });
    await element(potions).click({ button: "right" });
    await page.locator('[role="menu"][aria-busy="false"]').waitFor();
    const labels = await page.getByRole("menuitem").allTextContents();
    assert.deepEqual(labels, ["Add to quick slots", "Drop", "Use", "Split", "Discard"]);
    await picture("menu");
    await page.getByRole("menuitem", { name: "Use" }).click();
    await settled();
    assert.deepEqual(healed, ["potion"]);

    await element(potions).click({ button: "right" });
    await page.getByRole("menuitem", { name: "Discard" }).click();
    await settled();
    assert.equal(plugin.item(potions.id).quantity, 2);
    await page.locator("[data-confirm=discard]").click();
    await element(potions).waitFor({ state: "detached" });
  });

  it("splits by the amount typed, and not by one out of range", async () => {
    const { plugin, parent, page, put, element, press, settled, picture } = await openPage();
    const coins = await put("coin", { x: 0, y: 0 }, { quantity: 20 });
    const amount = page.getByRole("spinbutton", { name: "Amount" });
    const openDialog = async () => {
      await element(coins).click({ button: "right" });
      await page.getByRole("menuitem", { name: "Split" }).click();
      await amount.waitFor();
    };
    await openDialog();
    assert.equal(await amount.inputValue(), "10");
    await picture("split");
    await press("2", "0", "Enter");
    await settled();
    assert.equal(await amount.inputValue(), "20");
    await press("Escape");
    await amount.waitFor({ state: "detached" });
    await openDialog();
    await press("7", "Enter");
    await settled();
    assert.deepEqual(
      plugin.items(parent).map(({ quantity }) => quantity),
      [13, 7],
    );
  });

  it("shows a name that contains HTML as text", async () => {
    const { page, put, element } = await openPage();
    const note = await put("note", { x: 0, y: 0 });
    assert.equal(await element(note).textContent(), HTML_NAME);
    await element(note).hover();
    assert.equal(await page.getByRole("tooltip").textContent(), HTML_NAME + HTML_NAME);
    await element(note).click({ button: "right" });
    await page.getByRole("menu", { name: HTML_NAME }).waitFor();
    assert.equal(await page.locator('img[src="x"]').count(), 0);
    assert.equal(await page.evaluate(() => window.hacked), undefined);
  });

  it("takes the game's own pieces, words and refusal handler", async () => {
    const { page, put, element, cell, hold, release, hint } = await openPage({ variant: "custom" });
    const bag = await put("bag", { x: 0, y: 0 });
    await element(bag).hover();
    assert.equal(await page.getByRole("tooltip").textContent(), "Mine: Bag");
    await hold(await cell("pack", 0, 0), await middleOf(page.locator('[data-slot="Head"]')));
    assert.equal(await hint(), "Nein");
    await release();
    assert.deepEqual(await page.evaluate(() => window.heard), ["not_accepted: Nein"]);
    assert.equal(await page.locator(".inventory-notice").count(), 0);
    await element(bag).click({ button: "right" });
    await page.getByRole("menuitem").waitFor();
    assert.deepEqual(await page.getByRole("menuitem").allTextContents(), ["Öffnen"]);
  });
});
