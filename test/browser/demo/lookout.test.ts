import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { launchChromium, picture } from "../support/chromium.ts";
import { startSampleGame } from "./sample-game.ts";

describe("the sample game's lookout", () => {
  let browser: Browser;
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser?.close());

  it("is drawn with her hat, her pack and her harpoon", async () => {
    const game = await startSampleGame(browser);
    const { page } = await game.openTab();
    const lookout = page.locator(".castaway", { hasText: "Lookout" });
    await lookout.waitFor({ state: "attached" });
    await picture(page, "lookout");
    assert.deepEqual([await lookout.locator("image").count(), game.errors], [3, []]);
  });
});
