import assert from "node:assert/strict";
import { value } from "../../support/game.ts";
import { middleOf, openPage, useBrowser } from "./harness.ts";

describe("React: the mouse", () => {
  useBrowser();

  it("drags by the cell that it gripped, shows green, and plays the definition's sounds", async () => {
    const { page, put, cell, hold, release, placeOf } = await openPage();
    const [sword, gem] = [await put("sword", { x: 0, y: 0 }), await put("gem", { x: 5, y: 0 })];
    await hold(await cell("pack", 0, 2), await cell("pack", 3, 3));
    const preview = page.locator('.inventory-preview[data-drop="ok"]');
    assert.deepEqual(await middleOf(preview), await cell("pack", 3, 2));
    assert.equal(
      await preview.locator(".inventory-cells-outline").evaluate((path) => getComputedStyle(path).stroke),
      "rgb(76, 208, 125)",
    );
    await release();
    assert.equal(placeOf(sword), "pack 3,1,0");
    await hold(await cell("pack", 5, 0), await cell("pouch", 1, 1));
    await release();
    assert.equal(placeOf(gem), "pouch 1,1,0");
    assert.deepEqual(await page.evaluate(() => window.heard), ["clink", "clack"]);
  });

  it("rotates with R, about the pointer", async () => {
    const { page, put, cell, hold, release, press, placeOf, element } = await openPage();
    const sword = await put("sword", { x: 0, y: 0 });
    await hold(await cell("pack", 0, 1), await cell("pack", 3, 2));
    await press("r");
    assert.equal((await page.locator(".inventory-preview").boundingBox()).width, 141);
    await release();
    assert.equal(placeOf(sword), "pack 2,2,90");
    assert.deepEqual(await middleOf(element(sword)), await cell("pack", 3, 2));
  });

  it("reaches an item in the gap of a shape, and turns a shape all four ways", async () => {
    const { put, cell, hold, release, press, placeOf, picture } = await openPage();
    const gem = await put("gem", { x: 1, y: 1 });
    const hook = await put("hook", { x: 0, y: 0, rot: 0 });
    await hold(await cell("pack", 1, 1), await cell("pack", 5, 0));
    await release();
    assert.equal(placeOf(gem), "pack 5,0,0");
    await hold(await cell("pack", 0, 0), await cell("pack", 4, 3));
    await press("r", "r");
    await picture("shape");
    await release();
    assert.equal(placeOf(hook), "pack 2,2,180");
  });

  it("shows red with the reason, and sends nothing for a refused drop", async () => {
    const { page, put, cell, hold, release, placeOf, hint, picture } = await openPage();
    const gem = await put("gem", { x: 0, y: 0 });
    const sent = await page.evaluateHandle(() => {
      const verbs = new Set();
      window.inventory.subscribe(() => window.inventory.pending().map(({ verb }) => verbs.add(verb)));
      return verbs;
    });
    await hold(await cell("pack", 0, 0), await cell("pouch", 0, 0));
    const outline = page.locator('.inventory-preview[data-drop="refused"] .inventory-cells-outline');
    assert.equal(await outline.evaluate((path) => getComputedStyle(path).stroke), "rgb(255, 97, 102)");
    assert.equal(await hint(), "It does not fit there");
    await picture("refused");
    const head = await middleOf(page.locator('[data-slot="Head"]'));
    await page.mouse.move(head.x, head.y);
    await page.locator('[data-slot="Head"][data-drop="refused"]').waitFor();
    assert.equal(await hint(), "It does not go there");
    await release();
    assert.equal(await page.locator(".inventory-notice").textContent(), "It does not go there");
    assert.equal(placeOf(gem), "pack 0,0,0");
    assert.deepEqual(await sent.evaluate((verbs) => [...verbs]), ["close"], "only what `settled` sends");
  });

  it("promises nothing for a bound item over a zone with the game's own onDrop", async () => {
    const { page, put, hold, cell } = await openPage();
    await put("ring", { x: 0, y: 0 });
    const zone = page.getByRole("region", { name: "Drop on the ground" });
    await hold(await cell("pack", 0, 0), await middleOf(zone));
    assert.equal(await zone.getAttribute("data-drop"), "unsure");
  });

  it("merges, swaps, and puts into a bag, and says which beforehand", async () => {
    const { plugin, put, cell, hold, release, placeOf, hint } = await openPage();
    await put("coin", { x: 0, y: 0 }, { quantity: 5 });
    const coins = await put("coin", { x: 1, y: 0 }, { quantity: 7 });
    const [anvil, bag] = [await put("anvil", { x: 2, y: 0 }), await put("bag", { x: 4, y: 0 })];
    const drop = async (from: number, to: number) => {
      await hold(await cell("pack", from, 0), await cell("pack", to, 0));
      const said = await hint();
      await release();
      return said;
    };
    assert.equal(await drop(0, 1), "Add to Coin");
    assert.equal(plugin.item(coins.id).quantity, 12);
    assert.equal(await drop(1, 2), "Swap with Anvil");
    assert.equal(placeOf(anvil), "pack 1,0,0");
    assert.equal(await drop(1, 5), "Too heavy: Bag holds at most 2 kg");
    assert.equal(await drop(2, 5), "Put in Bag");
    assert.equal(plugin.item(coins.id).place.parent, bag.id);
  });

  it("wears what is dropped on a taken slot, where a swap would not fit", async () => {
    const { put, element, cell, hold, release, placeOf, hint } = await openPage();
    const old = await put("bag", { container: "worn", slot: "Backpack" });
    const cape = await put("cape", { x: 5, y: 3 });
    const box = await element(old).boundingBox();
    await hold(await cell("pack", 5, 3), { x: box.x + box.width / 2, y: box.y + box.height / 2 });
    assert.equal(await hint(), "Swap with Bag");
    await release();
    assert.deepEqual([placeOf(cape), placeOf(old)], ["worn Backpack", "pack 0,0,0"]);
  });

  it("cancels on Escape, off any container, and when the item is destroyed", async () => {
    const { plugin, page, put, cell, hold, release, press, placeOf } = await openPage();
    const gem = await put("gem", { x: 0, y: 0 });
    await hold(await cell("pack", 0, 0), await cell("pack", 2, 2));
    await press("Escape");
    await release();
    await hold(await cell("pack", 0, 0), { x: 1100, y: 600 });
    await release();
    assert.equal(placeOf(gem), "pack 0,0,0");
    await hold(await cell("pack", 0, 0), await cell("pack", 2, 2));
    value(plugin.remove(gem.id));
    await page.locator(".inventory-ghost").waitFor({ state: "detached" });
    await release();
    const key = await put("key", { x: 0, y: 0 });
    await hold(await cell("pack", 0, 0), await middleOf(page.locator('[data-slot="2"]')));
    await release();
    assert.equal(placeOf(key), "keys 2");
  });

  it("keeps the reason on screen in a corner, and scrolls after a rest at an edge", async () => {
    const { page, put, cell, hold } = await openPage({ height: 300 });
    await put("sword", { x: 0, y: 0 });
    await hold(await cell("pack", 0, 2), await middleOf(page.locator('[data-slot="Head"]')));
    const { x, y } = await page.locator(".inventory-hint").boundingBox();
    assert.ok(x >= 0 && y >= 0, `it is at ${x}, ${y}`);
    await page.evaluate(() => {
      addEventListener("pointermove", ({ timeStamp }) => Object.assign(window, { movedAt: timeStamp }), { once: true });
      addEventListener("scroll", () => Object.assign(window, { restMs: performance.now() - window.movedAt }), {
        once: true,
      });
    });
    await page.mouse.move(300, 295);
    await page.waitForFunction(() => scrollY > 50);
    assert.ok((await page.evaluate(() => window.restMs)) >= 450, "a quick drop at the edge finds its slot unmoved");
  });

  it("turns red when the cells are taken during the drag", async () => {
    const { page, put, cell, hold } = await openPage();
    await put("sword", { x: 0, y: 0 });
    await hold(await cell("pack", 0, 0), await cell("pack", 3, 0));
    await page.locator('.inventory-preview[data-drop="ok"]').waitFor();
    await put("gem", { x: 3, y: 2 });
    await page.locator('.inventory-preview[data-drop="refused"]').waitFor();
  });

  it("quick-moves with shift: on, off, into a chest and out of it", async () => {
    const { put, element, settled, placeOf, openCrate } = await openPage();
    const [helmet, gem] = [await put("helmet", { x: 3, y: 3 }), await put("gem", { x: 4, y: 3 })];
    const quickMove = async (item) => {
      await element(item).click({ modifiers: ["Shift"] });
      await settled();
      return placeOf(item);
    };
    assert.equal(await quickMove(helmet), "worn Head");
    assert.equal(await quickMove(helmet), "pack 0,0,0");
    assert.equal(await quickMove(gem), "pouch 1,0,0");
    await openCrate();
    assert.equal(await quickMove(gem), "crate 0,0,0");
    assert.equal(await quickMove(gem), "pack 1,0,0");
  });

  it("opens a bag on a double click, in a window that moves, takes drops and hides what is under it", async () => {
    const { plugin, page, put, cell, hold, release, element, container, placeOf, picture } = await openPage();
    const [bag, gem] = [await put("bag", { x: 0, y: 0 }), await put("gem", { x: 5, y: 3 })];
    await element(bag).dblclick();
    const window = page.getByRole("dialog", { name: "Bag" });
    await window.waitFor();
    await picture("bag");
    assert.match(await container("main").evaluate(({ style }) => style.backgroundImage), /stone-wall/);
    const [title, over] = [await middleOf(window.locator("header")), await cell("pack", 2, 0)];
    await page.mouse.move(title.x, title.y);
    await page.mouse.down();
    await page.mouse.move(over.x, over.y);
    await page.mouse.up();
    assert.deepEqual(await middleOf(window.locator("header")), over);
    await hold(await cell("pack", 5, 3), await cell("main", 1, 1));
    await release();
    assert.equal(placeOf(gem), "main 1,1,0");
    value(plugin.remove(bag.id));
    await window.waitFor({ state: "detached" });
  });

  it("shows a rule's own message", async () => {
    const { page, put, cell, hold, release } = await openPage({ rules: [() => "Not during a fight."] });
    await put("gem", { x: 0, y: 0 });
    await hold(await cell("pack", 0, 0), await cell("pack", 2, 2));
    await release();
    assert.equal(await page.locator(".inventory-notice").textContent(), "Not during a fight.");
  });

  it("drops on a zone, and shows the server's refusal", async () => {
    const { room, page, put, cell, hold, release, hint } = await openPage();
    await put("gem", { x: 0, y: 0 });
    await put("key", { x: 1, y: 0 });
    const zone = await middleOf(page.getByRole("region", { name: "Drop on the ground" }));
    await hold(await cell("pack", 0, 0), zone);
    assert.equal(await hint(), "Drop on the ground");
    await release();
    await page.getByText("1 dropped").waitFor();
    room.positions.set(room.clients[0].sessionId, undefined);
    await hold(await cell("pack", 1, 0), zone);
    await release();
    assert.equal(await page.locator(".inventory-notice").textContent(), "Too far away");
  });
});
