import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { launchChromium } from "../support/chromium.ts";
import { itemIn, settledIn } from "./player.ts";
import { startSampleGame } from "./sample-game.ts";

describe("the sample game in a browser", () => {
  let browser: Browser;
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser?.close());

  it("lets a player rotate, equip, nest, craft, heal, buy and walk, and refuses a drop that breaks a rule", async () => {
    const game = await startSampleGame(browser);
    const player = await game.openTab();
    const { page, inventory, pockets, satchel, card } = player;
    const chest = await player.open("sea-chest", "Your sea chest");

    // The knife is two cells tall, so only when turned does it fit the pockets' lower row.
    await player.grab(itemIn(chest, "weapon/knife"));
    await player.holdOver(pockets, 0.25, 0.75);
    await pockets.locator('[data-drop="refused"]').waitFor();
    await page.keyboard.press("r");
    await pockets.locator('[data-drop="ok"]').waitFor();
    await page.mouse.up();
    await settledIn(pockets, "weapon/knife", /column 1, row 2/);
    const knife = await itemIn(pockets, "weapon/knife").boundingBox();
    assert.ok(knife.width > 1.5 * knife.height, "the knife lies on its side");

    const before = await player.holdings();
    await player.grab(itemIn(pockets, "food/biscuit"));
    await player.holdOver(player.slot("Head"));
    await player.slot("Head").and(page.locator('[data-drop="refused"]')).waitFor();
    await page.mouse.up();
    await page.getByRole("log").locator('[data-tone="bad"]').waitFor();
    assert.deepEqual(await player.holdings(), before);

    await player.drag(itemIn(pockets, "weapon/knife"), player.slot("Hand"));
    await settledIn(player.slot("Hand"), "weapon/knife");

    await player.drag(itemIn(chest, "material/sailcloth"), satchel, 0.2, 0.25);
    await player.drag(itemIn(chest, "bag/medicine-case"), satchel, 0.8, 0.875);
    await settledIn(satchel, "bag/medicine-case");
    await itemIn(satchel, "bag/medicine-case").dblclick();
    const medicineCase = page.getByRole("dialog", { name: "Medicine case" });
    await player.drag(itemIn(pockets, "med/bandage"), medicineCase.locator("[data-container]"), 0.85, 0.75);
    await settledIn(medicineCase, "med/bandage", /\b2\b.*column 3, row 2/);

    await page.keyboard.press("c");
    await player.press(/Cut bandages/);
    await settledIn(medicineCase, "med/bandage", /\b6\b/);
    assert.equal(await itemIn(inventory, "material/sailcloth").count(), 0);
    await player.press("Close Crafting");
    await medicineCase.getByRole("button", { name: "Close" }).click();

    await player.drag(itemIn(pockets, "food/biscuit"), page.locator('[data-quick-slot="1"]'));
    await player.button(/^Quick slot 1: Ship's biscuit/).waitFor();
    await page.keyboard.press("1");
    await card.getByText("63 / 100").waitFor();

    const stall = await player.open("trader", "Trader's stall");
    assert.equal(await player.button(/Buy Cutlass for 90/).isDisabled(), true);
    await player.press(/Buy Sailcloth for 12/);
    await settledIn(inventory, "material/sailcloth");
    await card.getByText("13", { exact: true }).waitFor();

    await page.keyboard.down("s");
    await stall.waitFor({ state: "detached" });
    await page.keyboard.up("s");
    assert.deepEqual(game.errors, []);
  });

  it("lets a player earn the trident at the shrine, and keeps favour, health and position through restarts", async () => {
    const game = await startSampleGame(browser);
    const [rival, player] = [await game.openTab(), await game.openTab()];
    const { page, inventory, satchel, card } = player;
    const chest = await player.open("sea-chest", "Your sea chest");
    await player.drag(itemIn(chest, "treasure/gem/pearl"), player.pockets, 0.875, 0.75);
    await settledIn(inventory, "treasure/gem/pearl");
    await player.press("Close Your sea chest");

    await player.press("The sea's trident");
    await settledIn(satchel, "weapon/trident");
    await player.choose(itemIn(satchel, "weapon/trident"), "Equip");
    await page.getByRole("log").getByText("That needs 10 favour.").waitFor();
    await settledIn(satchel, "weapon/trident");

    const shrine = await player.open("shrine", "Shrine of the sea");
    await player.press(/^Pearl ×2/);
    await card.getByText("5 favour").waitFor();
    await player.press(/^Pearl Give one/);
    await card.getByText("10 favour").waitFor();
    const ranking = [`${await player.name()} 10`, `${await rival.name()} 0`];
    assert.deepEqual(await shrine.getByRole("listitem").allTextContents(), ranking);
    await player.choose(itemIn(satchel, "weapon/trident"), "Equip");
    await settledIn(player.slot("Hand"), "weapon/trident");
    await rival.page.close();

    const assertKept = async (health: number): Promise<void> => {
      await card.getByText(`${health} / 100`).waitFor();
      await card.getByText("10 favour").waitFor();
      // It is marked only within reach, which the starting position is not.
      await page.locator('[data-thing="shrine"][data-nearest="true"]').waitFor();
    };
    await player.choose(itemIn(inventory, "food/biscuit"), "Use");
    await settledIn(inventory, "food/biscuit", /biscuit, 2\b|×\s?2\b/);
    await page.reload();
    await assertKept(63);
    for (const signal of ["SIGINT", "SIGKILL"] as const) {
      await game.restart(signal);
      await assertKept(63);
    }
    assert.deepEqual(game.errors, []);
  });

  it("trades part of a stack, and opens a second trade ready to accept", async () => {
    const game = await startSampleGame(browser);
    const [first, second] = [await game.openTab(), await game.openTab()];
    const name = await second.name();
    const openTrade = async () => {
      await first.press(`Trade with ${name}`);
      await second.press("Trade");
      await second.panel("You get").waitFor();
    };
    await openTrade();
    await first.choose(itemIn(first.pockets, "money/coin"), "Offer");
    await first.page.getByRole("spinbutton", { name: "How many of Silver coin" }).fill("7");
    await first.page.keyboard.press("Enter");
    await second.panel("You get").getByText("Silver coin ×7").waitFor();
    for (const player of [first, second]) await player.press("Accept");
    await first.card.getByText("18", { exact: true }).waitFor();
    await second.card.getByText("32", { exact: true }).waitFor();

    await openTrade();
    assert.equal(await second.button("Their offer has changed").count(), 0);
  });

  it("lets two tabs split, share a chest and trade, and keeps it all through a reload and restarts", async () => {
    const game = await startSampleGame(browser);
    const [first, second] = [await game.openTab(), await game.openTab()];
    const both = [first, second];
    const names = await Promise.all(both.map((player) => player.name()));

    await first.choose(itemIn(first.pockets, "money/coin"), "Split");
    await first.page.getByRole("spinbutton").fill("10");
    await first.page.keyboard.press("Enter");
    await settledIn(first.pockets, "money/coin", /\b10\b/);
    await settledIn(first.pockets, "money/coin", /\b15\b/);

    await first.press(`Trade with ${names[1]}`);
    await second.press("Trade");
    await first.drag(first.pockets.getByRole("button", { name: /Silver coin.*\b10\b/ }), first.panel("You give"));
    await second.panel("You get").getByText("Silver coin ×10").waitFor();
    await itemIn(second.inventory, "gear/shirt/linen").click({ button: "right" });
    const changed = first.button("Their offer has changed").and(first.page.locator(":disabled")).waitFor();
    await Promise.all([changed, second.page.getByRole("menuitem", { name: "Offer" }).click()]);
    await first.panel("You get").getByText("Linen shirt").waitFor();
    for (const player of both) await player.panel("You give").getByRole("listitem").waitFor();
    for (const player of both) await player.press("Accept");
    await first.card.getByText("15", { exact: true }).waitFor();
    await second.card.getByText("35", { exact: true }).waitFor();
    await settledIn(first.satchel, "gear/shirt/linen");
    await first.button(`Trade with ${names[1]}`).and(first.page.locator('[title="Satchel"]')).waitFor();

    const [mine, theirs] = [await first.open("beach-barrel", "Barrel"), await second.open("beach-barrel", "Barrel")];
    await first.drag(itemIn(first.pockets, "med/bandage"), mine.locator('[data-slot="5"]'));
    await settledIn(theirs, "med/bandage");
    await second.drag(itemIn(theirs, "med/bandage"), second.satchel, 0.9, 0.875);
    await settledIn(second.satchel, "med/bandage", /column 5, row 4/);
    await itemIn(mine, "med/bandage").waitFor({ state: "detached" });

    await first.drag(itemIn(first.satchel, "gear/shirt/linen"), first.page.getByRole("main"));
    const shirt = (player) => player.page.getByRole("main").getByRole("button", { name: "Linen shirt", exact: true });
    for (const player of both) await shirt(player).waitFor();
    // Outcomes come in order and only once saved, so this one vouches for the drop.
    await first.drag(itemIn(first.pockets, "food/biscuit"), first.satchel, 0.9, 0.125);
    await settledIn(first.satchel, "food/biscuit");

    const held = await Promise.all(both.map((player) => player.holdings()));
    assert.notDeepEqual(held[0], held[1]);
    const assertUnchanged = async (): Promise<void> => {
      for (const [index, player] of both.entries()) {
        await shirt(player).waitFor();
        assert.equal(await player.name(), names[index]);
        assert.deepEqual(await player.holdings(), held[index]);
      }
    };
    await second.page.reload();
    await assertUnchanged();
    for (const signal of ["SIGINT", "SIGKILL"] as const) {
      await game.restart(signal);
      await assertUnchanged();
    }

    await second.click(shirt(second));
    await settledIn(second.slot("Body"), "gear/shirt/linen");
    await shirt(first).waitFor({ state: "detached" });

    const last = await second.holdings();
    await second.page.close();
    // Well before the 30 seconds that a dropped connection is waited for.
    await first.button(`Trade with ${names[1]}`).waitFor({ state: "detached", timeout: 15_000 });
    assert.deepEqual(await (await game.openTab()).holdings(), last);
    assert.deepEqual(game.errors, []);
  });
});
