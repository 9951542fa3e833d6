import assert from "node:assert/strict";
import { memoryStore } from "colyseus-inventory";
import { startGame, value } from "../../support/game.ts";
import { catalog } from "./catalog.ts";
import { openPage, useBrowser } from "./harness.ts";

const BANK = { name: "bank", template: "crate" };

/** Alice has a bank open, which another room changes. */
async function openBank(access: string, options = {}) {
  const store = memoryStore();
  const game = await openPage({ user: "alice", store, height: 900, ...options });
  const other = await startGame({ catalog, store, effects: { heal() {} } });
  const allow = async (access: string) => {
    value(await game.plugin.openShared(game.room.clients[0], { ...BANK, access }));
    await game.settled();
  };
  await allow(access);
  const elsewhere = async (steps) => value(await other.plugin.withShared(BANK, steps));
  return {
    ...game,
    allow,
    elsewhere,
    async stock(kind: string, x: number, y: number, options = {}) {
      const [{ id }] = await elsewhere((tx, parent) => tx.add(kind, { parent, container: "crate", x, y }, options));
      await game.element({ id }).waitFor();
      return { id };
    },
    async menuOf(item) {
      await game.element(item).click({ button: "right" });
      await game.page.locator('[role="menu"][aria-busy="false"]').waitFor({ state: "attached" });
      const entries = await game.page.getByRole("menuitem").allTextContents();
      await game.press("Escape");
      return entries;
    },
  };
}

describe("React: a shared inventory", () => {
  useBrowser();

  it("with put access takes and merges items, and lets none be dragged, swapped or sent out", async () => {
    const game = await openBank("put");
    const { page, put, stock, cell, hold, release, element, placeOf, plugin, menuOf, container } = game;
    const [coins, bag] = [await stock("coin", 0, 0, { quantity: 5 }), await stock("bag", 2, 0)];
    const [gem, key] = [await put("gem", { x: 0, y: 0 }), await put("key", { x: 1, y: 0 })];
    await put("coin", { x: 2, y: 0 }, { quantity: 3 });
    const dropFrom = async (x: number, to: [number, number]) => {
      await hold(await cell("pack", x, 0), await cell("crate", ...to));
      const verdict = await container("crate").locator("[data-drop]").getAttribute("data-drop");
      await release();
      return verdict;
    };
    assert.deepEqual(
      [await dropFrom(0, [0, 2]), await dropFrom(1, [0, 2]), await dropFrom(2, [0, 0])],
      ["ok", "refused", "ok"],
    );
    assert.deepEqual([placeOf(gem), placeOf(key), plugin.item(coins.id).quantity], ["crate 0,2,0", "pack 1,0,0", 8]);

    const [from, to] = [await cell("crate", 0, 0), await cell("pack", 4, 2)];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await game.settled();
    assert.equal(await page.locator(".inventory-ghost").count(), 0);
    await release();
    await element(coins).click({ modifiers: ["Shift"] });
    await element(coins).focus();
    await game.press("Space");
    await game.settled();
    assert.equal(await page.locator(".inventory-ghost").count(), 0);
    assert.deepEqual(plugin.recentRefusals(), []);

    assert.deepEqual([await menuOf(coins), await menuOf(bag)], [[], ["Open"]]);
    assert.ok((await menuOf(key)).includes("Store"));
    assert.ok(!(await menuOf(await put("ring", { x: 3, y: 0 }))).includes("Store"));
    assert.equal(await dropFrom(3, [1, 2]), "refused");
  });

  it("with take access offers no turning, and keeps what an item replaces out of the bank", async () => {
    const { stock, menuOf, allow, plugin, parent, settled, page, element } = await openBank("take");
    const [sword, helmet] = [await stock("sword", 0, 0), await stock("helmet", 1, 0)];
    assert.deepEqual(await menuOf(helmet), ["Take", "Equip", "Discard"]);
    value(plugin.add("helmet", { parent, container: "worn", slot: "Head" }));
    await settled();
    assert.deepEqual(
      [await menuOf(sword), await menuOf(helmet)],
      [
        ["Take", "Discard"],
        ["Take", "Equip", "Discard"],
      ],
    );
    await element(helmet).click({ button: "right" });
    await page.getByRole("menuitem", { name: "Equip" }).click();
    await settled();
    assert.deepEqual([plugin.item(helmet.id).place.slot, plugin.count(parent, "helmet")], ["Head", 2]);
    await allow("full");
    assert.deepEqual(await menuOf(sword), ["Take", "Rotate", "Discard"]);
  });

  for (const variant of ["", "predict"]) {
    it(`keeps a drag and its verdict true while another room changes it ${variant}`, async () => {
      const game = await openBank("full", { variant });
      const { page, put, stock, elsewhere, cell, hold, release, placeOf, container, spoken } = game;
      const sword = await put("sword", { x: 0, y: 0 });
      await hold(await cell("pack", 0, 1), await cell("crate", 3, 1));
      const gem = await stock("gem", 3, 2);
      await container("crate").locator('[data-drop="refused"]').waitFor();
      await elsewhere((tx, parent) => tx.move(gem.id, { parent, container: "crate", x: 0, y: 2 }));
      await container("crate").locator('[data-drop="ok"]').waitFor();
      await release();
      assert.equal(placeOf(sword), "crate 3,0,0");

      const rod = await stock("rod", 0, 0);
      await hold(await cell("crate", 0, 0), await cell("pack", 5, 3));
      await elsewhere((tx) => tx.fold(rod.id, true));
      await page.locator('.inventory-preview[style*="--w: 1"]').waitFor();
      await release();
      assert.equal(placeOf(rod), "pack 5,3,0");

      await hold(await cell("crate", 0, 2), await cell("pack", 2, 2));
      await elsewhere((tx) => tx.remove(gem.id));
      await page.locator(".inventory-ghost").waitFor({ state: "detached" });
      assert.equal(await spoken(), "Cancelled");
      await release();

      await hold(await cell("crate", 3, 1), await cell("pack", 2, 1));
      await game.allow("put");
      assert.equal(await page.locator(".inventory-ghost").count(), 0);
      await release();
      assert.equal(placeOf(sword), "crate 3,0,0");
      assert.deepEqual(game.plugin.recentRefusals(), []);
    });
  }
});
