import assert from "node:assert/strict";
import { middleOf, openPage, useBrowser } from "./harness.ts";

describe("React: the keyboard", () => {
  useBrowser();

  it("picks up, steps by cells, rotates and puts down, and announces each step", async () => {
    const { page, put, press, spoken, settled, placeOf, picture } = await openPage();
    const sword = await put("sword", { x: 0, y: 0 });
    await put("gem", { x: 3, y: 1 });
    await page.getByRole("button", { name: "Sword, Rare, column 1, row 1" }).focus();
    await press("Space");
    assert.equal(await spoken(), "Picked up Sword");
    await press("ArrowRight", "ArrowDown");
    assert.equal(await spoken(), "Pack, column 2, row 2: Fits");
    await press("r");
    assert.equal(await spoken(), "Pack, column 2, row 2: Gem is in the way");
    await picture("keyboard");
    await press("ArrowDown", "Space");
    await settled();
    assert.equal(placeOf(sword), "pack 1,2,90");
    assert.equal(await spoken(), "Placed Sword");
    assert.equal(await page.getByRole("menu").count(), 0);
  });

  it("crosses containers with the arrows and with Tab, and keeps the focus on the item", async () => {
    const { page, put, element, press, spoken, settled, placeOf } = await openPage();
    const helmet = await put("helmet", { x: 0, y: 0 });
    await element(helmet).focus();
    await press("Space", "ArrowLeft");
    assert.equal(await spoken(), "Worn, Backpack: It does not go there");
    await press("ArrowLeft", "Enter");
    await page.locator(`[data-slot="Head"] [data-item-id="${helmet.id}"]:focus`).waitFor();
    await press("Space", "Tab", "Tab", "ArrowRight", "Space");
    await page.locator(`[data-container="pouch"] [data-item-id="${helmet.id}"]:focus`).waitFor();
    await press("Space", "Shift+Tab", "Escape");
    await settled();
    assert.equal(placeOf(helmet), "pouch 1,0,0");
    await press("Shift+Enter");
    await page.locator(`[data-slot="Head"] [data-item-id="${helmet.id}"]:focus`).waitFor();
  });

  it("uses and wields from quick slots, and toggles, but not while typing", async () => {
    const { plugin, parent, page, put, cell, hold, release, press, settled, healed, container } = await openPage();
    await put("potion", { x: 0, y: 0 }, { quantity: 3 });
    const sword = await put("sword", { x: 1, y: 0 });
    for (const slot of [1, 2]) {
      await hold(await cell("pack", slot - 1, 0), await middleOf(page.locator(`[data-quick-slot="${slot}"]`)));
      await release();
    }
    await page.getByRole("textbox", { name: "Chat" }).pressSequentially("i12");
    await settled();
    assert.equal(await page.getByRole("textbox", { name: "Chat" }).inputValue(), "i12");
    assert.deepEqual(healed, []);
    assert.equal(await container("pack").count(), 1);

    await page.getByRole("textbox", { name: "Chat" }).blur();
    await press("1", "2", "3", "i");
    await page.getByRole("button", { name: "Quick slot 1: Potion, 2" }).waitFor();
    await page.locator('[data-quick-slot="2"][data-in-hand]').waitFor();
    assert.deepEqual(healed, ["potion"]);
    assert.equal(plugin.inventoryOf(parent).hand, sword.id);
    assert.equal(await container("pack").count(), 0);
    await press("I");
    await container("pack").waitFor();
  });

  it("works the menu and a bag's window, and the toggle closes that", async () => {
    const { page, put, element, press } = await openPage();
    const bag = await put("bag", { x: 0, y: 0 });
    const focused = page.locator(`[data-item-id="${bag.id}"]:focus`);
    await element(bag).focus();
    await press("Enter", "Escape");
    await focused.waitFor();
    assert.equal(await page.getByRole("menu").count(), 0);
    await press("Enter");
    await page.getByRole("menuitem", { name: "Open" }).waitFor();
    await press("ArrowDown", "Enter");
    await page.locator('[role="dialog"] [data-container]:focus').waitFor();
    await press("Escape");
    await focused.waitFor();
    await press("Enter");
    await page.getByRole("menuitem", { name: "Open" }).waitFor();
    await press("ArrowDown", "Enter");
    await page.getByRole("dialog").waitFor();
    await press("i");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  });

  it("takes its keys from the props", async () => {
    const { page, put, element, press, settled, placeOf, container } = await openPage({ variant: "custom" });
    const sword = await put("sword", { x: 0, y: 0 });
    await page.evaluate((id) => window.inventory.assignQuickSlot(1, id), sword.id);
    await element(sword).focus();
    await press("Space", "r", "t", "Space", "i", "1", "q");
    await settled();
    assert.equal(placeOf(sword), "pack 0,0,90");
    assert.equal(await page.locator("[data-in-hand] kbd").textContent(), "q");
    assert.equal(await container("pack").count(), 1);
    await press("b");
    await container("pack").waitFor({ state: "detached" });
  });
});
