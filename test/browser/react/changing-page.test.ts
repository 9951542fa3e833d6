import assert from "node:assert/strict";
import { openPage, useBrowser } from "./harness.ts";

describe("React: a page that changes under a drag", () => {
  useBrowser();

  for (const by of ["mouse", "keyboard"]) {
    it(`cancels a drag by ${by} when the chest under it closes`, async () => {
      const game = await openPage({ variant: "ground", height: 900 });
      const { page, put, element, cell, press, settled, spoken } = game;
      await game.openCrate();
      const id = await game.container("crate").getAttribute("data-parent");
      const gem = await put("gem", { x: 0, y: 0 });
      if (by === "mouse") await game.hold(await cell("pack", 0, 0), await cell("crate", 1, 2));
      else {
        await element(gem).focus();
        await press("Space", "Tab", "Tab", "Tab", "Tab", "Tab");
        assert.match(await spoken(), /^Crate, column/);
      }
      await page.evaluate((chest) => window.inventory.close(chest), id);
      await settled();
      assert.equal(await page.locator(".inventory-ghost").count(), 0);
      assert.equal(await spoken(), "Cancelled");
      await game.release();
      assert.equal(game.placeOf(gem), "pack 0,0,0");
      await game.hold(await cell("pack", 0, 0), await cell("pack", 2, 2));
      await game.release();
      assert.equal(game.placeOf(gem), "pack 2,2,0");
    });
  }

  it("runs the plan that is shown, and not that of what has come under the pointer", async () => {
    const { page, put, cell, hold, release, placeOf } = await openPage({ variant: "ground" });
    const gem = await put("gem", { x: 0, y: 0 });
    await hold(await cell("pack", 0, 0), await cell("pack", 2, 2));
    await page.addStyleTag({ content: "main { margin-left: 380px }" });
    await release();
    assert.equal(placeOf(gem), "pack 2,2,0");
  });
});
