import assert from "node:assert/strict";
import { createCatalog } from "colyseus-inventory";
import { assertInView, SCREENS } from "../support/screens.ts";
import { openPage, useBrowser } from "./harness.ts";

const WARES = ["Gem", "Rod", "Helmet", "Sword", "Anvil", "Cape", "Key", "Crown"];
const stackable = { "inventory/stackable": { maxStack: 50 } };
const catalog = createCatalog({
  items: [
    ...["Coin", "Potion"].map((name) => ({ kind: name, name, tags: stackable })),
    ...WARES.map((name) => ({ kind: name, name, tags: { "item/value": { price: 80 } } })),
  ],
  inventories: [
    { id: "player", quickSlots: 4, containers: { pack: { grid: { w: 6, h: 4 } } } },
    { id: "stall", containers: { main: { slots: 1 } } },
  ],
  shops: [
    {
      id: "smith",
      currency: "Coin",
      chest: "stall",
      sells: [
        { kind: "Potion", price: 2 },
        { id: "last", kind: "Helmet", price: 5, stock: 1 },
        ...WARES.map((kind) => ({ kind })),
      ],
      buys: { rate: 0.05 },
    },
  ],
});

async function openShop(options = {}) {
  const game = await openPage({ game: { catalog }, ...options });
  game.put("Coin", {}, { quantity: 20 });
  await game.open("stall");
  const shop = game.panel("Smith");
  /** Presses a button, and waits for the coins that it leaves. */
  const deal = async (name: string, coins: number) => {
    await game.press(game.button(name));
    await shop.locator("output").getByText(String(coins), { exact: true }).waitFor();
  };
  return { ...game, shop, deal };
}

describe("a shop's panel", () => {
  useBrowser();

  it("stands for its chest, buys a chosen amount, and says what is sold out or too dear", async () => {
    const { shop, panel, button, deal, plugin, parent } = await openShop();
    await shop.getByLabel("How many of Potion").fill("3");
    await deal("Buy Potion for 6", 14);
    await deal("Buy Helmet for 5", 9);
    assert.deepEqual(
      ["Potion", "Helmet"].map((kind) => plugin.count(parent, kind)),
      [3, 1],
    );
    await shop.locator('[data-deal="last"]').getByText("Sold out").waitFor();
    assert.deepEqual([await button("Buy Sword for 80").isDisabled(), await panel("Stall").count()], [true, 0]);
  });

  it("moves no row when one goes or comes, and buys the same item back", async () => {
    const { shop, put, press, button, deal, plugin, parent } = await openShop();
    const items = [put("Gem"), put("Rod")];
    await press(button("Sell"));
    const boxes = () => Promise.all(items.map(({ id }) => shop.locator(`[data-deal="${id}"] button`).boundingBox()));
    const before = await boxes();
    await deal("Sell Gem for 4", 24);
    put("Key");
    await button("Sell Key for 4").waitFor();
    assert.deepEqual(await boxes(), before);
    await press(button("Buy back"));
    await deal("Buy back Gem for 4", 20);
    assert.equal(plugin.inventoryOf(items[0].id).id, parent);
  });

  for (const [name, screen] of Object.entries(SCREENS).filter(([, { hasTouch }]) => hasTouch)) {
    it(`keeps the coins and the close button in view on ${name}`, async () => {
      const { shop, button, press, picture } = await openShop({ screen });
      await button("Buy Crown for 80").scrollIntoViewIfNeeded();
      await picture("shop");
      await assertInView(shop.locator("output b"));
      for (const each of ["Close Smith", "Sell", "Buy Crown for 80"]) await assertInView(button(each), 44);
      await press(button("Close Smith"));
      await shop.waitFor({ state: "detached" });
    });
  }
});
