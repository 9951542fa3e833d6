import assert from "node:assert/strict";
import { give, value } from "../../support/game.ts";
import { PAUSED } from "../../support/paused.ts";
import { middleOf, openPage, useBrowser } from "./harness.ts";

describe("React: rendering", () => {
  useBrowser();

  it("renders only what a move touches, and nothing for new props that mean the same", async () => {
    const { plugin, parent, page, put, cell, hold, release, settled, openCrate } = await openPage();
    const crate = await openCrate();
    for (let made = 0; made < 10; made++) give(plugin, "gem", { parent });
    give(plugin, "gem", { parent: crate });
    await put("key", { container: "keys" });
    const gem = await put("gem", { x: 5, y: 3 });
    const renderedBy = async (act: () => unknown) => {
      await page.evaluate(() => window.rendered.clear());
      await act();
      await settled();
      return page.evaluate(() => [...window.rendered].sort());
    };
    assert.deepEqual(await renderedBy(() => value(plugin.move(gem.id, { parent, container: "pack", x: 0, y: 3 }))), [
      gem.id,
    ]);
    const dragged = await renderedBy(async () => {
      await hold(await cell("pack", 0, 3), await cell("pouch", 1, 1));
      await release();
    });
    assert.deepEqual(dragged, [gem.id]);
    assert.deepEqual(await renderedBy(() => page.evaluate(() => window.render())), []);
    const stored = await renderedBy(() => value(plugin.move(gem.id, { parent: crate })));
    assert.deepEqual(stored, [gem.id, "opened", "weight"].sort());
  });

  it("counts down while a chest or a carried station works, with no patch from the server", async () => {
    const { plugin, page, put, openCrate } = await openPage({ variant: "panels" });
    const parent = await openCrate({ template: "kiln" });
    const timer = page.getByRole("timer");
    const key = give(plugin, "key", { parent, container: "input" });
    await timer.getByText(/^Ready in 50.*paused/).waitFor();
    give(plugin, "coal", { parent, container: "fuel" });
    await timer.getByText(/^Ready in [1-4]\d[^(]*$/).waitFor();
    const shown = await timer.textContent();
    await timer.filter({ hasNotText: shown }).waitFor();
    value(plugin.remove(key.id));
    await timer.waitFor({ state: "detached" });

    const stove = await put("stove", { x: 0, y: 0 });
    give(plugin, "key", { parent: stove.id, container: "input" });
    await page.locator(`.inventory-item[data-item-id="${stove.id}"]`).dblclick();
    await page.getByRole("dialog", { name: "Stove" }).getByRole("timer").waitFor();
  });

  it("keeps the hooks and the weight bar up to date", async () => {
    const { page, put, openCrate } = await openPage();
    assert.equal(await page.locator("#facts").textContent(), "0 coins, 0 recipes, 0 chests, 0 dropped, trade none");
    await openCrate();
    await put("coin", {}, { quantity: 6 });
    await put("anvil", {});
    assert.equal(await page.locator("#facts").textContent(), "6 coins, 1 recipes, 1 chests, 0 dropped, trade none");
    assert.equal(await page.getByRole("meter", { name: "Weight" }).getAttribute("aria-valuetext"), "9 kg / 12 kg");
  });

  it("draws only the cells of a mask and of a turned shape, and few slots of a vast list", async () => {
    const { put, container, element } = await openPage();
    const hook = await put("hook", { x: 0, y: 0, rot: 90 });
    const drawn = (owner, w: number) =>
      owner
        .locator(".inventory-cells-area")
        .first()
        .evaluate(
          (path, w) =>
            [0, 1, 2].map((y) =>
              Array.from({ length: w }, (_, x) => (path.isPointInFill({ x: x + 0.5, y: y + 0.5 }) ? "X" : ".")).join(
                "",
              ),
            ),
          w,
        );
    assert.deepEqual(await drawn(container("pouch"), 3), [".X.", "XXX", ".X."]);
    assert.deepEqual(await drawn(element(hook), 2), ["XX", ".X", ".X"]);
    await put("key", { container: "keys", slot: 2_000_000_000 });
    const slots = await container("keys")
      .locator("[data-slot]")
      .evaluateAll((all) => all.map(({ dataset }) => dataset.slot));
    assert.deepEqual(slots, ["0", "1", "2", "3", "2000000000"]);
  });

  it("shows a move as pending, at both ends, until it is answered", async () => {
    const { room, page, put, cell, hold, element, picture } = await openPage();
    const sword = await put("sword", { x: 0, y: 0 });
    await hold(await cell("pack", 0, 1), await cell("pack", 3, 1));
    // An answer follows the next patch.
    room.patchRate = PAUSED;
    await page.mouse.up();
    await page.locator(`[data-item-id="${sword.id}"][data-pending][aria-busy="true"]`).waitFor();
    assert.deepEqual(await middleOf(element(sword)), await cell("pack", 0, 1));
    assert.deepEqual(await middleOf(page.locator(".inventory-arrival")), await cell("pack", 3, 1));
    await page.getByRole("status").getByText("Waiting…").waitFor();
    await picture("pending");
    room.patchRate = 4;
    await page.locator(`[data-item-id="${sword.id}"][aria-busy="false"]`).waitFor();
    assert.deepEqual(await middleOf(element(sword)), await cell("pack", 3, 1));
    assert.equal(await page.locator(".inventory-arrival, [data-pending], [role=status]").count(), 0);
  });

  it("shows a predicted move at once, keeps the focus on it, and takes it back when it is refused", async () => {
    const { room, page, put, element, press, openCrate, container } = await openPage({ variant: "predict" });
    await openCrate();
    const [gem, key] = [await put("gem", { x: 0, y: 0 }), await put("key", { x: 1, y: 0 })];
    room.patchRate = PAUSED;
    await element(gem).focus();
    await press("Space", "Tab", "ArrowRight", "Space");
    await container("pouch").locator(`[data-item-id="${gem.id}"][data-pending]:focus`).waitFor();
    assert.equal(await page.locator(".inventory-arrival").count(), 0);
    room.positions.set(room.clients[0].sessionId, { x: 9, y: 0 });
    await element(key).click({ modifiers: ["Shift"] });
    await container("crate").locator(`[data-item-id="${key.id}"]`).waitFor();
    room.patchRate = 4;
    await page.locator(".inventory-notice").waitFor();
    await container("pack").locator(`[data-item-id="${key.id}"][aria-busy="false"]`).waitFor();
    await container("pouch").locator(`[data-item-id="${gem.id}"][aria-busy="false"]`).waitFor();
  });

  it("lets a slow action be cancelled", async () => {
    const { page, put, element, healed } = await openPage();
    await element(await put("meal", { x: 0, y: 0 })).click({ button: "right" });
    await page.getByRole("menuitem", { name: "Use" }).click();
    await page.getByRole("button", { name: "Cancel" }).click();
    assert.equal(await page.locator(".inventory-notice").textContent(), "Interrupted");
    assert.deepEqual(healed, []);
  });
});
