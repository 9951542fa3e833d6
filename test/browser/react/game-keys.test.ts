import assert from "node:assert/strict";
import { openPage, useBrowser } from "./harness.ts";

describe("React: focus, keys and announcements", () => {
  useBrowser();

  it("leaves the focus on no item after the mouse has used it", async () => {
    const { page, put, element, cell, hold, release, press, settled, placeOf } = await openPage();
    const [sword, bag] = [await put("sword", { x: 0, y: 0 }), await put("bag", { x: 4, y: 2 })];
    const assertFree = async () => {
      await settled();
      assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
    };
    await page.getByLabel("Chat").focus();
    await hold(await cell("pack", 0, 1), await cell("pack", 2, 1));
    await press("r");
    await release();
    assert.equal(placeOf(sword), "pack 1,1,90");
    await assertFree();
    await element(sword).click({ button: "right" });
    await press("Escape");
    await assertFree();
    await element(sword).click({ button: "right" });
    await page.getByRole("menuitem", { name: "Add to quick slots" }).click();
    await assertFree();
    await element(bag).dblclick();
    await page.getByRole("button", { name: "Close" }).click();
    await assertFree();
    await element(bag).dblclick();
    await press("Escape");
    await assertFree();
  });

  it("takes a letter by its place only on a layout that is not Latin, and bears an event with no key", async () => {
    const { page, container, settled } = await openPage();
    const shownAfter = async (init: object) => {
      await page.evaluate((each) => window.dispatchEvent(Object.assign(new Event("keydown"), each)), init);
      await settled();
      return container("pack").count();
    };
    assert.equal(await shownAfter({}), 1);
    assert.equal(await shownAfter({ key: "c", code: "KeyI" }), 1);
    assert.equal(await shownAfter({ key: "ш", code: "KeyI" }), 0);
  });

  it("uses no quick slot during a drag", async () => {
    const { page, put, cell, hold, press, release, healed } = await openPage();
    const potions = await put("potion", { x: 0, y: 0 }, { quantity: 3 });
    await page.evaluate((id) => window.inventory.assignQuickSlot(1, id), potions.id);
    await hold(await cell("pack", 0, 0), await cell("pack", 2, 2));
    await press("1");
    await release();
    assert.deepEqual(healed, []);
  });

  it("gives the cursor back when Escape cancels a mouse drag", async () => {
    const { page, put, cell, hold, press, settled, release, placeOf } = await openPage();
    const gem = await put("gem", { x: 0, y: 0 });
    // What has captured the pointer is hovered, and its cursor shows.
    const cursor = () => page.evaluate(() => getComputedStyle([...document.querySelectorAll(":hover")].at(-1)).cursor);
    await hold(await cell("pack", 0, 0), await cell("pack", 2, 2));
    assert.equal(await cursor(), "grabbing");
    await press("Escape");
    await settled();
    assert.notEqual(await cursor(), "grabbing");
    await release();
    assert.equal(placeOf(gem), "pack 0,0,0");
  });

  it("takes a held Enter as one press", async () => {
    const { page, put, element, press, holdEnter, placeOf, healed } = await openPage();
    const potions = await put("potion", { x: 0, y: 0 }, { quantity: 5 });
    await element(potions).focus();
    await press("Space", "ArrowDown");
    await holdEnter();
    assert.equal(placeOf(potions), "pack 0,1,0");
    assert.equal(await page.getByRole("menu").count(), 0);
    await page.evaluate((id) => window.inventory.assignQuickSlot(1, id), potions.id);
    await page.locator('[data-quick-slot="1"]').focus();
    await holdEnter();
    assert.deepEqual(healed, ["potion"]);
    await element(potions).press("Enter");
    await page.getByRole("menuitem", { name: "Split" }).focus();
    await holdEnter();
    assert.equal(await page.getByRole("spinbutton").count(), 1);
  });

  it("names a container after its bag or its template", async () => {
    const { page, put, element, container, openCrate } = await openPage();
    await openCrate({ template: "old-chest" });
    assert.equal(await container("main").getAttribute("aria-label"), "Old chest, Main");
    await element(await put("bag", { x: 0, y: 0 })).dblclick();
    assert.equal(await page.getByRole("dialog").getByRole("group").getAttribute("aria-label"), "Bag, Main");
  });

  it("announces a drop zone and a quick slot once", async () => {
    const { put, element, press, spoken } = await openPage();
    await element(await put("gem", { x: 0, y: 0 })).focus();
    await press("Space", "Shift+Tab", "Shift+Tab");
    assert.equal(await spoken(), "Drop on the ground");
    await press("Shift+Tab");
    assert.equal(await spoken(), "Quick slot 1");
  });
});
