import assert from "node:assert/strict";
import { SavedInventories } from "colyseus-inventory";
import { inventoryInspector } from "colyseus-inventory/inspector";
import { olderStore } from "../saving/older-store.ts";
import { leave, savedItems } from "../saving/support.ts";
import { catalog } from "../support/catalog.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { GEM, serve } from "../support/inspector.ts";
import { watchedStore } from "../support/watched-store.ts";

const MARKUP = `<img src=x>"'&`;

async function setUp({ user = "alice", store = watchedStore(), ...options } = {}) {
  const game = await startGame({ store, parcels: { recipient: (_, to) => to, sender: () => MARKUP } });
  const player = await join(game.room, { user });
  const site = await serve({ saved: { catalog, store }, ...options });
  const at = { owner: user, inventory: player.inventory.id };
  const has = (name?) => savedItems(store, { owner: user, name });
  return { ...game, ...site, store, player, at, has, goOffline: () => leave(store, player, encodeURIComponent(user)) };
}

describe("the inspector's saved players", () => {
  it("finds an owner, with their inventories, inbox and mail, and keeps what users wrote as text", async () => {
    const user = `al/${MARKUP}`;
    const { room, plugin, store, player, get, goOffline } = await setUp({ user });
    const bob = await join(room, { user: "bob" });
    give(plugin, "sword", {
      parent: value(await plugin.loadInventory(player, { name: MARKUP, template: "crate" })).id,
    });
    value(await bob.inventory.send([give(plugin, "helmet", bob.own).id], user, { note: `in ${MARKUP}` }));
    await until(player.inventory, () => player.inventory.inbox().parcels.length === 1);
    value(await player.inventory.send([give(plugin, "gem", player.own).id], MARKUP, { note: `out ${MARKUP}` }));
    const { id } = give(plugin, "coin", bob.own);
    value(plugin.transact((tx) => tx.send([id], user, { notBefore: Number.MAX_SAFE_INTEGER })));
    assert.match((await get({ owner: user })).text, /in a room/);
    await goOffline();
    value(
      await new SavedInventories({ catalog, store }).grant(user, [{ kind: "bag" }], { key: MARKUP, reason: MARKUP }),
    );

    const pages = await Promise.all(
      [
        { owner: user },
        { owner: user, name: MARKUP },
        { owner: user, inventory: player.inventory.inbox().id },
        { owner: "al" },
      ].map((query) => get(query)),
    );
    const [main, stash, inbox, search] = pages;
    for (const { html } of pages) assert.doesNotMatch(html, /<img/);
    assert.match(
      main.text,
      /offline.*Inbox 1 .*Parcels in the inbox.* in &lt;img.*To &lt;img.*1 × gem.* out &lt;img.*Incoming 1 × coin never.*Grant 1 × bag/,
    );
    assert.deepEqual(
      [main, stash, inbox].map(({ text }) => text.match(/(Sword|Helmet) (?:sword|helmet) 1/)?.[1]),
      [undefined, "Sword", "Helmet"],
    );
    assert.match(search.text, /Nobody has played.*start with it al\/&lt;img/);
    const others = [{ owner: user, name: "none" }, { owner: "a\nb" }, { owner: "x".repeat(129) }, { owner: MARKUP }];
    const statuses = await Promise.all(others.map(async (query) => (await get(query)).status));
    assert.deepEqual([search.status, ...statuses], [404, 404, 400, 400, 200]);
    assert.match((await get()).html, /name="owner"/);
  });

  for (const online of [false, true]) {
    it(`gives and removes once for each form, through any process, while the player is ${online ? "online" : "offline"}`, async () => {
      const { plugin, store, player, post, at, has, goOffline } = await setUp();
      const bag = give(plugin, "bag", player.own);
      const stash = value(await plugin.loadInventory(player, { name: "stash", template: "crate" })).id;
      await (online ? plugin.saved() : goOffline());
      const other = await serve({ saved: { catalog, store } });
      const coins = { ...GEM, kind: "coin", quantity: "9", to: JSON.stringify({ parent: bag.id }), note: "ticket 7" };
      const pages = [...(await Promise.all([post(at, coins), other.post(at, coins)])), await post(at, coins)];
      for (const { text } of pages) assert.match(text, /Gave 9 × Coin/);
      assert.deepEqual(await has(), [
        ["bag", 1],
        ["coin", 9],
      ]);
      const [row] = await new SavedInventories({ catalog, store }).history({ owner: "alice" });
      assert.equal(row.reason, "inspector: ticket 7");

      const removal = { verb: "remove", item: bag.id, quantity: "1", inside: "0", nonce: "m" };
      assert.match((await post(at, removal)).text, /Refused with stale/);
      assert.match((await post(at, { ...GEM, kind: "coyn" })).text, /Refused with not_found/);
      for (const _ of [1, 2]) assert.match((await post(at, { ...removal, inside: "1" })).text, /Removed 1 of item/);
      assert.match(
        (await post({ ...at, name: "stash", inventory: stash }, { ...GEM, state: '{"cut":1}' })).text,
        /Gave 1 × Gem.*cut: 1/,
      );
      assert.deepEqual([await has(), await has("stash")], [[], [["gem", 1]]]);
    });
  }

  it("says that a change is under way while the store is slow, and then how it ended", async () => {
    const { store, get, post, at, has, goOffline } = await setUp({ timeoutMs: 20 });
    await goOffline();
    const held = store.hold("addGrant");
    const { text, html, url } = await post(at, GEM);
    assert.match(text, /not saved yet/);
    assert.match(html, /http-equiv="refresh"/);
    await Promise.all([store.released("player:alice"), held.proceed()]);
    assert.match((await get(new URL(url).searchParams)).text, /Gave 1 × Gem/);
    assert.deepEqual(await has(), [["gem", 1]]);
  });

  it("changes nothing past its guards, or in another owner's inventory", async () => {
    const { room, store, post, origin, at, has } = await setUp();
    const bob = await join(room, { user: "bob" });
    const saved = { catalog, store };
    const [shut, reader, live] = await Promise.all(
      [{ saved, authorize: () => false }, { saved, readOnly: true }, {}].map((each) => serve(each)),
    );
    const answers = [
      await shut.get(at),
      await shut.post(at, GEM),
      await reader.post(at, GEM),
      await live.get(at),
      await live.post(at, GEM),
      await post(at, GEM, { origin, "sec-fetch-site": "cross-site" }),
      await post({ ...at, room: room.roomId }, GEM),
      await post({ ...at, owner: "nobody" }, GEM),
    ];
    assert.deepEqual(
      answers.map(({ status }) => status),
      [403, 403, 405, 404, 404, 403, 400, 409],
    );
    assert.doesNotMatch((await reader.get(at)).html, /method="post"/);
    assert.match((await post({ ...at, inventory: bob.inventory.id }, GEM)).text, /Refused with not_found/);
    assert.deepEqual([await has(), await savedItems(store, { owner: "bob" })], [[], []]);
    assert.throws(
      () => inventoryInspector({ authorize: () => true, saved: new SavedInventories(saved) }),
      /saved must be/,
    );
  });

  it("shows a player in a store that was written for 0.1.0, and names the upgrade for a change", async () => {
    const { get, post, at, goOffline } = await setUp({ store: watchedStore(olderStore()) });
    await goOffline();
    assert.match((await get(at)).text, /offline/);
    assert.match((await post(at, GEM)).text, /Nothing was changed.*findGrant/);
  });
});

describe("the inspector on a shared inventory", () => {
  it("takes its room's turn to change a copy", async () => {
    const { room, plugin, store, player, post } = await setUp();
    const bank = { name: "guild/1", template: "crate" };
    const { id } = value(await plugin.openShared(player, bank));
    const other = await startGame({ store });
    value(await other.plugin.withShared(bank, (tx, parent) => tx.add("coin", { parent })));
    assert.equal(plugin.add("gem", { parent: id }).code, "locked");
    assert.match((await post({ room: room.roomId, inventory: id }, GEM)).text, /Gave 1 × Gem/);
    assert.deepEqual(await savedItems(store, { shared: bank.name }), [
      ["coin", 1],
      ["gem", 1],
    ]);
  });
});
