import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { afterTest } from "../../support/server.ts";
import { fingersOn, middleOf } from "../react/harness.ts";
import { launchChromium, picture } from "../support/chromium.ts";
import { SCREENS } from "../support/screens.ts";
import { startSampleGame } from "./sample-game.ts";

describe("the Phaser page", () => {
  let browser: Browser;
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser?.close());

  async function openPhaser(screen: object) {
    const { port } = await startSampleGame(browser);
    const page = await browser.newPage(screen);
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    afterTest(() => page.close().then(() => assert.deepEqual(errors, [])));
    await page.goto(`http://127.0.0.1:${port}/phaser`, { timeout: 60_000 });
    await page.waitForFunction("window.hud?.layout.cell > 0");
    const middle = (rect: string) =>
      page.evaluate(`(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))(${rect})`);
    return {
      page,
      middle,
      settled: () => page.waitForFunction("inventory.pending().length === 0 && !ui.state().drag"),
      position: () => page.evaluate("JSON.stringify(room.state.walkers.get(room.sessionId))"),
    };
  }

  const IN_CHEST = `hud.layout.surfaces.filter((each) => each.parent).flatMap((each) => ui.itemsOn(each))`;

  for (const [size, screen] of Object.entries(SCREENS)) {
    it(`drags between the canvas and the page's panel, on ${size}`, async () => {
      const { page, middle, settled, position } = await openPhaser(screen);
      const touch = await fingersOn(page);
      const click = ({ x, y }) => (screen.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
      const drag = async (from, to, name?: string) => {
        if (screen.hasTouch) {
          await touch("touchStart", from);
          await page.locator(".inventory-ghost").waitFor();
          await touch("touchMove", to);
        } else {
          await page.mouse.move(from.x, from.y);
          await page.mouse.down();
          await page.mouse.move(to.x, to.y, { steps: 3 });
        }
        await page.waitForFunction(`ui.state().drag?.verdict?.ok && Math.abs(ui.state().drag.pointer.x - ${to.x}) < 2`);
        if (name) await picture(page, name);
        await (screen.hasTouch ? touch("touchEnd") : page.mouse.up());
        await settled();
      };

      await click(
        await page.evaluate(
          `island.toScreen(inventory.chests().find((chest) => chest.template === "barrel").position)`,
        ),
      );
      await page.waitForFunction("hud.layout.chest");
      await page.getByRole("button", { name: "Inventory" }).click();
      const stood = await position();
      const coins = page.locator('[data-kind="money/coin"]').first();
      await coins.scrollIntoViewIfNeeded();
      const [id, home] = [await coins.getAttribute("data-item-id"), await middleOf(coins)];
      const lastSlot = await middle("hud.layout.surfaces.at(-1).rect()");
      await drag(home, lastSlot, `phaser-${screen.viewport.width}`);
      assert.equal(await page.evaluate(`${IN_CHEST}.at(-1).item.id`), id);
      await drag(lastSlot, home);
      await coins.waitFor();

      const quickSlot = (slot: number) => middle(`hud.layout.surfaces[${slot - 1}].rect()`);
      await drag(home, await quickSlot(1));
      await drag(await quickSlot(1), await quickSlot(3));
      assert.deepEqual(await page.evaluate("inventory.inventoryOf(inventory.id).quickSlots"), { 3: id });

      const { x, y } = await middle(`${IN_CHEST}[0].rect`);
      const count = await page.evaluate(`${IN_CHEST}.length`);
      await (screen.hasTouch ? click({ x, y }) : page.mouse.click(x, y, { button: "right" }));
      await page.getByRole("menuitem", { name: "Take", exact: true }).click();
      await settled();
      assert.equal(await page.evaluate(`${IN_CHEST}.length`), count - 1);
      await click(await middle("hud.layout.chest.close"));
      await page.waitForFunction("!hud.layout.chest");
      assert.equal(await position(), stood, "none of this walked");
    });
  }

  it("gives the keyboard to a chest on the canvas, and back to the game", async () => {
    const { page, settled, position } = await openPhaser(SCREENS.desktop);
    await page.evaluate(`room.send("walk", { x: -3, y: -0.5 })`);
    await page.waitForFunction("room.state.walkers.get(room.sessionId).x === -3");
    await page.keyboard.press("e");
    await page.waitForFunction("ui.state().focus");
    const [stood, count] = [await position(), await page.evaluate(`${IN_CHEST}.length`)];
    await page.keyboard.press("ArrowRight", { delay: 200 });
    assert.equal(await page.evaluate("ui.state().focus.surface.slot"), 1);
    await page.keyboard.press("Shift+Enter");
    await settled();
    assert.deepEqual([await position(), await page.evaluate(`${IN_CHEST}.length`)], [stood, count - 1]);
    await page.keyboard.press("Escape");
    await page.waitForFunction("!hud.layout.chest");
    await page.keyboard.down("ArrowRight");
    await page.waitForFunction("room.state.walkers.get(room.sessionId).x > -3");
  });
});
