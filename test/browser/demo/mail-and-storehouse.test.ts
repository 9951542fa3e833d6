import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { launchChromium } from "../support/chromium.ts";
import { itemIn, settledIn } from "./player.ts";
import { startSampleGame } from "./sample-game.ts";

const PHONE = { width: 390, height: 780 };

describe("the sample game's mailbox and storehouse", () => {
  let browser: Browser;
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser?.close());

  it("sends a parcel with a note to a player who is away, across a restart, and one back to a player who is there", async () => {
    const game = await startSampleGame(browser);
    const [alice, away] = [await game.openTab(), await game.openTab()];
    const addressIn = (box) => box.getByText(/^\w+ \w+ \d+$/).innerText();
    const bobsAddress = await addressIn(await away.open("mailbox", "Mailbox"));
    await away.page.close();
    await game.restart("SIGINT");

    const box = await alice.open("mailbox", "Mailbox");
    const alicesAddress = await addressIn(box);
    const coins = await itemIn(alice.pockets, "money/coin").getAttribute("data-item-id");
    await alice.drag(itemIn(alice.pockets, "money/coin"), alice.panel("Put it in the parcel"));
    // Its letters are also the keys that walk, use, craft and toggle the inventory.
    await box.getByLabel("Note").pressSequentially("We said 1 <b>coin</b>");
    await box.getByLabel("To", { exact: true }).fill("Nobody 1");
    await alice.press("Send");
    await alice.page.getByText("Nobody has that address").waitFor();
    await box.getByLabel("To", { exact: true }).fill(bobsAddress.toLowerCase());
    await alice.picture("mailbox-sending");
    await alice.press("Send");
    await itemIn(alice.inventory, "money/coin").waitFor({ state: "detached" });

    const bob = await game.openTab();
    await bob.card.getByText("Something waits in the mailbox").waitFor();
    const bobsBox = await bob.open("mailbox", "Mailbox");
    assert.equal(await addressIn(bobsBox), bobsAddress);
    const parcel = bobsBox.getByRole("article", { name: `From ${alicesAddress}` });
    await parcel.getByText("We said 1 <b>coin</b>").waitFor();
    assert.equal(await itemIn(parcel, "money/coin").getAttribute("data-item-id"), coins);
    await bob.picture("mailbox");
    await bob.page.setViewportSize(PHONE);
    await bob.picture("mailbox-phone");
    await bob.press("Take all");
    await settledIn(bob.pockets, "money/coin", /\b50\b/);

    await bob.panel("Put it in the parcel").scrollIntoViewIfNeeded();
    await bob.drag(itemIn(bob.pockets, "food/biscuit"), bob.panel("Put it in the parcel"));
    await bobsBox.getByLabel("To", { exact: true }).fill(alicesAddress);
    await bob.picture("mailbox-phone-sending");
    await bob.press("Send");
    await itemIn(box.getByRole("article", { name: `From ${bobsAddress}` }), "food/biscuit").waitFor();
    assert.deepEqual(game.errors, []);
  });

  it("shares the storehouse between those who are near it, and keeps it over a restart", async () => {
    const game = await startSampleGame(browser);
    const [alice, bob] = [await game.openTab(), await game.openTab()];
    const hers = await alice.open("storehouse-door", "Storehouse");
    const his = await bob.open("storehouse-door", "Storehouse");
    await alice.drag(itemIn(alice.pockets, "money/coin"), hers.locator("[data-container]"));
    await settledIn(hers, "money/coin");
    await alice.choose(itemIn(alice.pockets, "med/bandage"), "Store");
    await settledIn(his, "med/bandage");
    await bob.choose(itemIn(his, "money/coin"), "Take");
    await settledIn(bob.pockets, "money/coin", /\b50\b/);
    await itemIn(hers, "money/coin").waitFor({ state: "detached" });
    await bob.picture("storehouse");
    await bob.page.setViewportSize(PHONE);
    await bob.picture("storehouse-phone");
    await bob.page.close();

    await alice.page.keyboard.down("w");
    await hers.waitFor({ state: "detached" });
    await alice.page.keyboard.up("w");
    await game.restart("SIGINT");
    await settledIn(await alice.open("storehouse-door", "Storehouse"), "med/bandage");
    assert.deepEqual(game.errors, []);
  });
});
