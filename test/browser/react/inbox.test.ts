import assert from "node:assert/strict";
import { memoryStore, SavedInventories } from "colyseus-inventory";
import { give, join, value } from "../../support/game.ts";
import { catalog, HTML_NAME } from "./catalog.ts";
import { middleOf, openPage, useBrowser } from "./harness.ts";

/** Alice has the page, and Bob sends. */
async function openInbox(options = {}) {
  const game = await openPage({ user: "alice", ...options });
  const { plugin, room, page } = game;
  const bob = await join(room, { user: "bob" });
  return {
    ...game,
    inbox: page.getByRole("region", { name: "Inbox" }),
    parcel: (name: string) => page.getByRole("article", { name, exact: true }),
    send(kinds: string[], label = {}) {
      return value(
        plugin.transact((tx) => {
          const items = kinds.flatMap((kind) => tx.add(kind, { parent: bob.inventory.id }));
          tx.send(
            items.map(({ id }) => id),
            "alice",
            label,
          );
          return items;
        }),
      );
    },
  };
}

describe("React: the inbox", () => {
  useBrowser();

  for (const variant of ["", "predict"]) {
    it(`shows who sent what, and gives it up by dragging or all at once ${variant}`, async () => {
      const game = await openInbox({ variant });
      const { inbox, parcel, send, element, cell, hold, release, placeOf, plugin, parent } = game;
      await inbox.getByText("Nothing is waiting for you.").waitFor();
      const [gem, helmet] = send(["gem", "helmet"], { sender: "Bob", note: "Happy birthday" });
      const [key] = send(["key"]);
      const kindsIn = (name) =>
        parcel(name)
          .locator("[data-kind]")
          .evaluateAll((all) => all.map((each) => each.dataset.kind));
      await parcel("From Bob").getByText("Happy birthday").waitFor();
      await parcel("Parcel").waitFor();
      assert.deepEqual([await kindsIn("From Bob"), await kindsIn("Parcel")], [["gem", "helmet"], ["key"]]);

      await hold(await middleOf(element(gem)), await cell("pack", 2, 1));
      await release();
      assert.equal(placeOf(gem), "pack 2,1,0");
      assert.deepEqual(await kindsIn("From Bob"), ["helmet"]);

      await hold(await middleOf(element(gem)), await middleOf(element(helmet)));
      await parcel("From Bob").locator('[data-drop="refused"]').waitFor();
      await release();

      await parcel("From Bob").getByRole("button", { name: "Take all" }).click();
      await parcel("From Bob").waitFor({ state: "detached" });
      await game.settled();
      assert.deepEqual(
        [helmet, key].map(({ id }) => plugin.inventoryOf(id).id === parent),
        [true, false],
      );
    });
  }

  it("marks a return, lists a grant that did not fit, and takes what fits of a parcel", async () => {
    const store = memoryStore();
    const { page, parcel, send, put, plugin, parent, element } = await openInbox({
      store,
      saving: { grantPollMs: 100 },
    });
    const gem = await put("gem", { x: 0, y: 0 });
    value(plugin.transact((tx) => tx.send([gem.id], "carol", { returnAfterMs: 0 })));
    await parcel("Returned to you").and(page.locator("[data-returned]")).locator(element(gem)).waitFor();

    give(plugin, "anvil", { parent });
    value(await new SavedInventories({ catalog, store }).grant("alice", [{ kind: "anvil" }], { key: "order" }));
    await parcel("Waiting for you").locator('[data-kind="anvil"]').waitFor();

    const [anvil, key] = send(["anvil", "key"], { sender: "Bob" });
    await parcel("From Bob").getByRole("button", { name: "Take all" }).click();
    await page.locator(".inventory-notice").getByText("Too heavy").waitFor();
    await page.locator('[data-container="keys"], [data-container="pack"]').locator(element(key)).waitFor();
    assert.equal(await parcel("From Bob").locator(element(anvil)).count(), 1);
  });

  it("keeps names and notes as text, and long ones inside their parcel", async () => {
    const { page, inbox, send, picture } = await openInbox();
    send(["gem"], { sender: "<b>Bob</b>", note: HTML_NAME });
    send(["gem"], { sender: "W".repeat(64), note: "W".repeat(500) });
    send(["gem"], { sender: `Z${"\u0301".repeat(60)}`, note: "a\n".repeat(250) });
    const parcels = inbox.getByRole("article");
    await parcels.nth(2).waitFor();
    await picture("inbox");
    await inbox.getByText(HTML_NAME).waitFor();
    await inbox.getByText("From <b>Bob</b>").waitFor();
    assert.equal(await inbox.locator("b, .inventory-note *").count(), 0);
    assert.equal(await page.locator("#mail").evaluate((box) => box.scrollWidth), 300);
    for (const each of await parcels.all()) assert.ok((await each.boundingBox()).height < 280);
  });

  it("uses the game's words", async () => {
    const { parcel, send } = await openInbox({ variant: "custom" });
    send(["gem"], { sender: "Bob" });
    await parcel("Von Bob").getByRole("button", { name: "Alles nehmen" }).waitFor();
  });

  it("draws nothing in a room that hides the inbox, though a parcel has arrived", async () => {
    const { page, plugin, send, settled, put, hold, cell, release, placeOf } = await openInbox({
      inbox: { visible: false },
    });
    const [sent] = send(["gem"], { sender: "Bob" });
    while (plugin.inventoryOf(sent.id)?.template !== "$inbox") await settled();
    await settled();
    assert.equal(await page.locator("#mail").innerHTML(), "");
    const key = await put("key", { x: 0, y: 0 });
    await hold(await cell("pack", 0, 0), await cell("pack", 1, 1));
    await release();
    assert.equal(placeOf(key), "pack 1,1,0");
  });
});
