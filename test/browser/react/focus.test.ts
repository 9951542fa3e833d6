import assert from "node:assert/strict";
import { give, HERE, value } from "../../support/game.ts";
import { middleOf, openPage, SCREENS, useBrowser } from "./harness.ts";

for (const [size, screen] of Object.entries(SCREENS)) {
  describe(`React: focus and large containers, at ${size} size`, () => {
    useBrowser();

    it("focuses what a key opens, keeps the arrows from the game, and closes it on Escape", async () => {
      const { room, plugin, page, put, press, element, container, settled, spoken } = await openPage(screen);
      const [gem, key] = [await put("gem", { x: 0, y: 0 }), await put("key", { x: 0, y: 2 })];
      const focusIsOn = (item) => element(item).and(page.locator(":focus")).waitFor();
      value(room.plugins.inventory.world.addChest({ id: "crate", template: "crate", position: HERE }));
      await page.evaluate(() => {
        window.walked = [];
        addEventListener("keydown", ({ key }) => {
          if (key === "e") window.inventory.open("crate");
          if (key.startsWith("Arrow")) window.walked.push(key);
        });
      });
      await press("Escape", "ArrowUp", "i");
      await focusIsOn(gem);
      await press("ArrowDown");
      await focusIsOn(key);
      await press("ArrowDown", "Space", "ArrowUp", "ArrowUp", "Space");
      await settled();
      assert.equal(await spoken(), "Swapped Key with Gem");

      await press("e");
      await container("crate").and(page.locator(":focus")).waitFor();
      const coin = give(plugin, "coin", { parent: await container("crate").getAttribute("data-parent") });
      await settled();
      await press("ArrowRight");
      await focusIsOn(coin);
      await press("Escape");
      await focusIsOn(key);
      assert.equal(await container("crate").count(), 0);
      await press("Escape", "ArrowLeft");
      await container("pack").waitFor({ state: "detached" });
      assert.deepEqual(await page.evaluate(() => window.walked), ["ArrowUp", "ArrowLeft"]);
    });

    for (const template of ["vault", "heap"]) {
      it(`draws only what is in view of 2,000 items in a ${template}, and keeps the focused one`, async () => {
        const { plugin, page, press, element, container, openCrate, settled, picture } = await openPage(screen);
        const parent = await openCrate({ template });
        const gems = value(plugin.add("gem", { parent }, { quantity: 2000 }));
        await settled();
        const drawn = container(template).locator(".inventory-item");
        const focused = () => page.evaluate(() => document.activeElement.dataset.itemId);
        await container(template).evaluate((list) => list.scrollIntoView());
        await element(gems[0]).focus();
        await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
        await element(gems[1999]).waitFor();
        await settled();
        await picture(`${template}-${size}`);
        assert.ok((await drawn.count()) < 400, `${await drawn.count()} are drawn`);
        assert.equal(await element(gems[1000]).count(), 0);
        const [list, last] = [
          await container(template).boundingBox(),
          await container(template).locator(".inventory-item, [data-slot]").last().boundingBox(),
        ];
        assert.ok(Math.abs(list.y + list.height - last.y - last.height) < 4, "what is drawn last is in the last row");
        assert.equal(await focused(), gems[0].id);

        await press("ArrowDown");
        await settled();
        const id = await focused();
        const perRow = gems.findIndex((gem) => gem.id === id);
        await press(...Array(19).fill("ArrowDown"));
        await settled();
        assert.equal(await focused(), gems[20 * perRow].id);
        const { y } = await middleOf(element(gems[20 * perRow]));
        assert.ok(perRow >= 10 && y > 0 && y < screen.height);
        await press("Tab");
        assert.equal(await page.locator(":focus").getAttribute("data-kind"), "potion", "Tab leaves the container");
      });
    }

    it("shows red for a bound item over the ground, and restyles nothing else on a grab", async () => {
      const { page, put, cell, hold, hint, release, placeOf } = await openPage({ ...screen, variant: "ground" });
      const [ring, gem] = [await put("ring", { x: 0, y: 0 }), await put("gem", { x: 1, y: 0 })];
      const styles = () =>
        page.evaluate(() => [
          document.styleSheets.length,
          document.adoptedStyleSheets.length,
          document.body.style.cssText,
        ]);
      const [before, ground] = [await styles(), { x: screen.width - 10, y: 200 }];
      await hold(await cell("pack", 0, 0), ground);
      assert.equal(await hint(), "It is bound to its owner");
      assert.deepEqual(await styles(), before);
      await release();
      await hold(await cell("pack", 1, 0), ground);
      await release();
      assert.deepEqual([placeOf(ring), placeOf(gem)], ["pack 0,0,0", "main 0"]);
    });
  });
}

describe("React: beside a game's own dnd-kit", () => {
  useBrowser();

  it("leaves the game's draggables to the game's provider", async () => {
    const { page, put, cell, hold, release, placeOf } = await openPage({ variant: "cards" });
    const key = await put("key", { x: 0, y: 0 });
    await hold(await cell("pack", 0, 0), await cell("pack", 2, 2));
    await release();
    const { x, y } = await middleOf(page.getByText("Card"));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 60, y - 60, { steps: 4 });
    await page.locator("[data-dnd-dragging]").waitFor();
    await release();
    await page.waitForFunction(() => window.heard.length > 0);
    assert.deepEqual([placeOf(key), await page.evaluate(() => window.heard)], ["pack 2,2,0", ["dragged card"]]);
  });
});
