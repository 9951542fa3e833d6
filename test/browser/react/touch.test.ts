import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { openPage, useBrowser } from "./harness.ts";

/** Playwright only taps, so fingers that move go through Chromium's own protocol. */
async function fingersOn(page: Page) {
  const session = await page.context().newCDPSession(page);
  return (type: "touchStart" | "touchMove" | "touchEnd", ...points: { x: number; y: number; id?: number }[]) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point) => ({ id: 0, ...point })) });
}

describe("React: touch", () => {
  useBrowser();

  it("drags with a finger, and rotates at the tap of a second", async () => {
    const { page, put, cell, settled, placeOf } = await openPage({ hasTouch: true });
    const sword = await put("sword", { x: 0, y: 0 });
    const [touch, to] = [await fingersOn(page), await cell("pack", 3, 2)];
    await touch("touchStart", await cell("pack", 0, 1));
    await touch("touchMove", await cell("pack", 1, 1));
    await touch("touchMove", to);
    await page.locator('.inventory-preview[data-drop="ok"]').waitFor();
    const second = { id: 1, x: 1000, y: 500 };
    await touch("touchStart", to, second);
    await touch("touchEnd", second);
    await touch("touchEnd");
    await settled();
    assert.equal(placeOf(sword), "pack 2,2,90");
    assert.equal(await page.getByRole("menu").count(), 0);
  });

  it("opens the menu on a tap, with the item's details", async () => {
    const { page, put, element, settled, placeOf } = await openPage({ hasTouch: true });
    const sword = await put("sword", { x: 0, y: 0 });
    await element(sword).tap();
    await page.getByText("It has seen better days.").waitFor();
    await page.getByRole("menuitem", { name: "Rotate" }).tap();
    await settled();
    assert.equal(placeOf(sword), "pack 0,0,90");
  });

  it("with touchDelayMs, drags after a hold and scrolls on a swipe", async () => {
    const { page, put, cell, settled, placeOf } = await openPage({ hasTouch: true, variant: "hold", height: 300 });
    const [gem, touch] = [await put("gem", { x: 0, y: 0 }), await fingersOn(page)];
    await touch("touchStart", await cell("pack", 0, 0));
    await page.locator(".inventory-ghost").waitFor();
    await touch("touchMove", await cell("pack", 2, 3));
    await settled();
    await touch("touchEnd");
    await settled();
    assert.equal(placeOf(gem), "pack 2,3,0");
    const path = await Promise.all([3, 2, 1, 0].map((y) => cell("pack", 2, y)));
    await Promise.all(path.map((point, step) => touch(step === 0 ? "touchStart" : "touchMove", point)));
    await touch("touchEnd");
    await page.waitForFunction(() => scrollY > 0);
    assert.equal(placeOf(gem), "pack 2,3,0");
  });
});
