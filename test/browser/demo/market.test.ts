import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { launchChromium } from "../support/chromium.ts";
import { startSampleGame } from "./sample-game.ts";

describe("the sample game's market", () => {
  let browser: Browser;
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser?.close());

  it("sells to a player on a phone, and pays at the mailbox", async () => {
    const game = await startSampleGame(browser);
    const [alice, bob] = [await game.openTab(), await game.openTab()];
    await alice.press(/Market$/);
    await alice.press("Sell");
    await alice.panel("Market").getByLabel("Item").selectOption({ index: 1 });
    await alice.page.getByLabel("Price for all").fill("2");
    await alice.press("List it");
    await alice
      .panel("Market")
      .getByText(/^Listed /)
      .waitFor();

    await bob.page.setViewportSize({ width: 360, height: 740 });
    await bob.press(/Market$/);
    await bob.press("Buy for 2");
    await bob.button("Bought").waitFor();
    await bob.picture("market-phone");
    assert.equal(await bob.page.evaluate(() => document.documentElement.scrollWidth), 360);
    await alice.page.bringToFront();
    await alice.card.getByText("Something waits in the mailbox").waitFor();
    await alice.picture("market-sold");
  });
});
