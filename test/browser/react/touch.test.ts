import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { fingersOn, middleOf, openPage, SCREENS, useBrowser } from "./harness.ts";

/** Notes every kind of event by which a game hears of a press outside the inventory. */
async function listenAsGame(page: Page): Promise<() => Promise<string[]>> {
  await page.evaluate(() => {
    window.presses = [];
    for (const type of ["pointerdown", "pointerup", "mousedown", "mouseup", "touchstart", "touchend", "click"]) {
      addEventListener(type, ({ target }) => target.closest(".inventory-item") || window.presses.push(type));
    }
  });
  return () => page.evaluate(() => window.presses.splice(0));
}

for (const [size, screen] of Object.entries(SCREENS)) {
  describe(`React: touch, at ${size} size`, () => {
    useBrowser();
    const map = { x: screen.width - 10, y: 200 };

    it("drags after a rest, and rotates at the tap of a second finger, which the game does not hear", async () => {
      const { page, put, cell, settled, placeOf } = await openPage({ ...screen, variant: "ground" });
      const sword = await put("sword", { x: 0, y: 0 });
      const [touch, to, heard] = [await fingersOn(page), await cell("pack", 3, 2), await listenAsGame(page)];
      await touch("touchStart", await cell("pack", 0, 1));
      await page.locator(".inventory-ghost").waitFor();
      await touch("touchMove", await cell("pack", 1, 1));
      await touch("touchMove", to);
      await settled();
      const second = { id: 1, ...map };
      await touch("touchStart", to, second);
      await touch("touchEnd", second);
      await touch("touchEnd");
      await settled();
      assert.equal(placeOf(sword), "pack 2,2,90");
      assert.equal(await page.getByRole("menu").count(), 0);
      assert.deepEqual(await heard(), []);
    });

    it("scrolls on a swipe that starts on an item, and moves nothing", async () => {
      const { page, put, cell, settled, placeOf } = await openPage({ ...screen, variant: "ground" });
      await page.addStyleTag({ content: "main { padding-bottom: 100vh }" });
      const [gem, touch] = [await put("gem", { x: 2, y: 3 }), await fingersOn(page)];
      const path = await Promise.all([3, 2, 1, 0].map((y) => cell("pack", 2, y)));
      await Promise.all(path.map((point, step) => touch(step === 0 ? "touchStart" : "touchMove", point)));
      await touch("touchEnd");
      await page.waitForFunction(() => scrollY > 0);
      await settled();
      assert.equal(placeOf(gem), "pack 2,3,0");
    });

    it("opens the menu on a tap, and keeps from the game the tap or click that dismisses it", async () => {
      const { page, put, element, settled, placeOf } = await openPage(screen);
      const [sword, heard] = [await put("sword", { x: 0, y: 0 }), await listenAsGame(page)];
      for (const press of [() => page.touchscreen.tap(map.x, map.y), () => page.mouse.click(map.x, map.y)]) {
        await element(sword).tap();
        await page.getByText("It has seen better days.").waitFor();
        await press();
        await settled();
        assert.deepEqual([await page.getByRole("menu").count(), await heard()], [0, []]);
        await press();
        await settled();
        assert.ok((await heard()).includes("click"), "the next one is the game's");
      }
      await element(sword).tap();
      await page.getByRole("menuitem", { name: "Rotate" }).tap();
      await settled();
      assert.equal(placeOf(sword), "pack 0,0,90");
    });

    it("drags a quick slot to another and off the bar, and neither uses nor drops its item", async () => {
      const { page, plugin, parent, put, settled, healed, placeOf } = await openPage({ ...screen, variant: "eager" });
      const [potion, touch] = [await put("potion", { x: 0, y: 0 }), await fingersOn(page)];
      await page.evaluate((id) => window.inventory.assignQuickSlot(1, id), potion.id);
      await page.locator(".inventory-zone").scrollIntoViewIfNeeded();
      const drag = async (slot: number, to: string) => {
        await touch("touchStart", await middleOf(page.locator(`[data-quick-slot="${slot}"]`)));
        await touch("touchMove", await middleOf(page.locator(to)));
        await touch("touchEnd");
        await settled();
        return { ...plugin.inventoryOf(parent).quickSlots };
      };
      assert.deepEqual(await drag(1, '[data-quick-slot="3"]'), { 3: potion.id });
      assert.deepEqual(await drag(3, ".inventory-zone"), {});
      assert.deepEqual([placeOf(potion), healed], ["pack 0,0,0", []]);
    });

    it("keeps a bag's window in view when the screen turns", async () => {
      const { page, put, element, settled, picture } = await openPage(screen);
      await element(await put("trunk", { x: 0, y: 0 })).tap();
      await page.getByRole("menuitem", { name: "Open" }).tap();
      const close = page.getByRole("button", { name: "Close" });
      for (const [width, height] of [
        [screen.height, screen.width],
        [screen.width, screen.height],
      ]) {
        await page.setViewportSize({ width, height });
        await page.locator(".inventory-window > .inventory-containers").evaluate((inner) => inner.scrollTo(999, 999));
        await settled();
        await picture(`bag-${width}`);
        for (const part of [page.getByRole("dialog"), close]) {
          const box = await part.boundingBox();
          assert.ok(
            box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
            JSON.stringify(box),
          );
          assert.ok(Math.min(box.width, box.height) >= 44, "fit for a finger");
        }
      }
      await close.tap();
      await page.getByRole("dialog").waitFor({ state: "detached" });
    });

    it("shows the progress of a slow use and of a cooldown, and moves nothing for that or a notice", async () => {
      const { page, put, element, settled, picture } = await openPage(screen);
      const [meal, salve] = [await put("meal", { x: 0, y: 0 }), await put("salve", { x: 1, y: 0 })];
      const layout = () =>
        page.evaluate(() => [document.body.scrollHeight, window.after.offsetLeft, window.after.offsetTop]);
      const before = await layout();
      const timing = (item, type: string) =>
        element(item)
          .locator(`[data-timer="${type}"]`)
          .evaluate((bar) => {
            const [animation] = bar.getAnimations();
            return [animation.playState, animation.effect.getTiming().duration];
          });
      await page.evaluate((id) => window.inventory.use(id), salve.id);
      assert.deepEqual(await timing(salve, "cooldown"), ["running", 60_000]);
      await element(meal).tap();
      await page.getByRole("menuitem", { name: "Use" }).tap();
      assert.deepEqual(await timing(meal, "action"), ["running", 25_000]);
      assert.deepEqual(await layout(), before);
      await picture(`progress-${size}`);
      await page.getByRole("button", { name: "Cancel" }).tap();
      await page.locator(".inventory-notice").waitFor();
      assert.deepEqual(await layout(), before);
      await settled();
      assert.equal(await page.locator('[data-timer="action"]').count(), 0);
    });
  });
}
