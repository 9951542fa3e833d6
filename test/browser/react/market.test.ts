import assert from "node:assert/strict";
import { trader } from "../../saving/market.suite.ts";
import { value } from "../../support/game.ts";
import { HTML_NAME } from "./catalog.ts";
import { middleOf, openPage, useBrowser } from "./harness.ts";

/** Alice has the page. Bob sells, and Carol buys too. */
async function openMarket() {
  const market = { currency: "coin", fee: 0.1, maxListings: 30, seller: () => HTML_NAME.repeat(3) };
  const game = await openPage({ user: "alice", variant: "market", market });
  const panel = game.page.getByRole("region", { name: "Market" });
  return {
    ...game,
    panel,
    bob: await trader(game, "bob"),
    carol: await trader(game, "carol", 50),
    rows: panel.getByRole("listitem"),
    button: (name: string) => panel.getByRole("button", { name, exact: true }),
  };
}

describe("the market's panel", () => {
  useBrowser();

  it("buys on a phone, shows what a bag holds, and moves no row when one is bought or gone", async () => {
    const { page, panel, plugin, parent, put, bob, carol, rows, button, picture } = await openMarket();
    await page.setViewportSize({ width: 320, height: 568 });
    await put("coin", {}, { quantity: 20 });
    const gem = await bob.sell("gem", 3);
    await bob.sell("bag", 8, { contents: [{ kind: "potion", quantity: 2 }] });
    await bob.sell("potion", 50, { quantity: 3 });
    await button("Refresh").click();
    await rows
      .nth(1)
      .getByRole("img", { name: /Potion/ })
      .waitFor();
    const boxes = async () => Promise.all((await panel.getByRole("button").all()).map((each) => each.boundingBox()));
    const before = await boxes();
    assert.ok(before.every(({ x, width }) => x >= 0 && x + width <= 320));
    assert.equal(await button("Buy for 50").isDisabled(), true);
    assert.match(await rows.nth(2).innerText(), /16\.67 each/);
    await picture("market");

    value(await carol.market.buy(gem.id, { price: 3 }));
    await button("Buy for 3").click();
    await button("Gone").waitFor();
    await button("Buy for 8").dblclick();
    await button("Bought").waitFor();
    assert.deepEqual(await boxes(), before);
    assert.deepEqual([plugin.count(parent, "coin"), plugin.count(parent, "potion")], [12, 2]);
    assert.equal(await page.evaluate(() => window.hacked), undefined);
  });

  it("filters, and turns pages", async () => {
    const { panel, bob, rows, button } = await openMarket();
    await Promise.all(Array.from({ length: 21 }, (_, index) => bob.sell("key", index + 1)));
    await bob.sell("gem", 40);
    await button("Refresh").click();
    await button("Next").click();
    await button("Buy for 40").waitFor();
    assert.deepEqual([await rows.count(), await button("Next").isDisabled()], [2, true]);
    await button("Previous").click();
    await button("Buy for 1").waitFor();
    await panel.getByLabel("Category").selectOption("Gem");
    await button("Buy for 40").waitFor();
    assert.equal(await rows.count(), 1);
  });

  it("lists part of a dragged stack, says what it would pay, and takes it back", async () => {
    const { panel, plugin, parent, put, element, hold, release, carol, button, picture } = await openMarket();
    const potions = await put("potion", {}, { quantity: 5 });
    await put("ring", {});
    await button("Sell").click();
    assert.deepEqual(await panel.getByRole("option").allTextContents(), ["", "Potion ×5"]);
    await hold(await middleOf(element(potions)), await middleOf(panel.getByRole("region", { name: "Sell" })));
    await release();
    await panel.getByLabel("Amount").fill("2");
    await panel.getByLabel("Price for all").fill("30");
    await panel.getByText("You get 27").waitFor();
    await picture("market-sell");
    await button("List it").click();
    await panel.getByText("Listed Potion ×2").waitFor();
    const [{ item, price }] = value(await carol.market.search()).listings;
    assert.deepEqual([item.quantity, price, plugin.count(parent, "potion")], [2, 30, 3]);

    await button("My listings").click();
    await button("Take back").click();
    await button("Taken back").waitFor();
    assert.equal(plugin.count(parent, "potion"), 5);
  });
});
