import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { matchMaker, Room } from "@colyseus/core";
import { SavedInventories } from "colyseus-inventory";
import { inventoryInspector, requirePassword } from "colyseus-inventory/inspector";
import express from "express";
import { catalog, catalogWith } from "../support/catalog.ts";
import { assertInSync, give, HERE, join, startGame, value } from "../support/game.ts";
import { FORM, GEM, serve } from "../support/inspector.ts";
import { takeLogs } from "../support/logs.ts";
import { afterTest, createRoom } from "../support/server.ts";
import { watchedStore } from "../support/watched-store.ts";

async function withAlice(options = {}) {
  const game = await startGame(options);
  const alice = await join(game.room, { user: "alice" });
  const at = { room: game.room.roomId, inventory: alice.inventory.id };
  return { ...game, alice, at, gems: () => game.plugin.count(at.inventory, "gem") };
}

describe("the inspector's door", () => {
  it("cannot be mounted without authorize, or with an empty password", () => {
    for (const options of [undefined, {}, { authorize: true }])
      assert.throws(() => inventoryInspector(options), /options.authorize must be a function/);
    assert.throws(() => inventoryInspector({ authorize: () => true, readonly: true }), /Did you mean "readOnly"/);
    for (const password of [undefined, ""]) assert.throws(() => requirePassword({ user: "a", password }), /empty/);
  });

  it("opens only for true, and stays shut if authorize throws", async () => {
    const { at, gems } = await withAlice();
    const answers = [
      [() => false, 403],
      [() => "yes", 403],
      [async () => undefined, 403],
      [() => assert.fail("SECRET"), 500],
      [async () => assert.fail("SECRET"), 500],
    ];
    for (const [authorize, status] of answers) {
      const site = await serve({ authorize });
      for (const page of [await site.get(at), await site.post(at, GEM)]) {
        assert.equal(page.status, status);
        assert.doesNotMatch(page.html, /alice|SECRET/);
      }
    }
    assert.equal(gems(), 0);
    assert.match(takeLogs(), /colyseus-inventory: The inspector could not answer.*SECRET/);
  });

  it("asks for a password, or goes by the game's own middleware", async () => {
    const basic = await serve({ authorize: requirePassword({ user: "admin", password: "pä:ss" }) });
    const login = (text) => basic.get({}, { authorization: `Basic ${Buffer.from(text).toString("base64")}` });
    assert.match((await basic.get()).headers.get("www-authenticate"), /^Basic /);
    for (const wrong of ["", "admin:", "admin:pä:s", "other:pä:ss"]) assert.equal((await login(wrong)).status, 401);
    assert.equal((await login("admin:pä:ss")).status, 200);

    const session = (request, _, next) => next(void Object.assign(request, { role: request.headers.cookie }));
    const own = await serve({ authorize: ({ role }, response) => role === "staff" || response.redirect("/in") }, [
      session,
    ]);
    assert.equal((await own.get()).headers.get("location"), "/in");
    assert.equal((await own.get({}, { cookie: "staff" })).status, 200);
  });

  it("takes changes only as small forms, posted from its own origin", async () => {
    const { at, gems } = await withAlice();
    const { origin, url, get, post } = await serve();
    const foreign = [
      {},
      { origin: "null" },
      { origin: "http://127.0.0.1:1" },
      { origin, "sec-fetch-site": "same-site" },
      { origin, "sec-fetch-site": "cross-site" },
    ];
    for (const headers of foreign) assert.equal((await post(at, GEM, headers)).status, 403);
    assert.equal((await get({ ...at, ...GEM })).status, 200);
    assert.equal((await fetch(url(at), { method: "PUT" })).status, 405);
    assert.equal((await post(at, GEM, { origin, "content-type": "text/plain" })).status, 415);
    assert.equal((await post(at, { ...GEM, more: "x".repeat(17_000) })).status, 413);
    const endless = request(url(at), { method: "POST", headers: { ...FORM, origin } });
    endless.write("x".repeat(17_000));
    const [{ statusCode, headers }] = await once(endless, "response");
    assert.deepEqual([statusCode, headers.connection], [413, "close"]);
    endless.destroy();
    for (const bad of [{ quantity: "1.5" }, { state: "{" }, { to: "[]" }, { verb: "clear" }, { nonce: "" }]) {
      const { status, text } = await post(at, { ...GEM, ...bad });
      assert.deepEqual([status, text.match(/the field "(\w+)"/)[1]], [400, ...Object.keys(bad)]);
    }
    assert.equal(gems(), 0);
    await post(at, GEM, { origin: "https://proxy.example", "sec-fetch-site": "same-origin" });
    assert.equal(gems(), 1);
  });

  it("reads a form behind any body parser", async () => {
    const { at, gems } = await withAlice();
    const any = { type: "*/*" };
    const parsers = [express.json(), express.urlencoded({ extended: true }), express.text(any), express.raw(any)];
    for (const [nonce, parser] of parsers.entries())
      assert.match((await (await serve({}, [parser])).post(at, { ...GEM, nonce })).text, /Gave 1 × Gem/);
    assert.equal(gems(), 4);
  });

  it("has no forms and takes no changes when it is read-only", async () => {
    const { plugin, alice, at, gems } = await withAlice();
    const site = await serve({ readOnly: true });
    const { html, text } = await site.get({ ...at, item: give(plugin, "sword", alice.own).id });
    assert.match(text, /Kind sword/);
    assert.doesNotMatch(html, /<form/);
    assert.deepEqual([(await site.post(at, GEM)).status, gems()], [405, 0]);
  });

  it("forbids scripts, frames, caches and other origins' reading, in every answer", async () => {
    const cors = (_, response, next) => next(void response.setHeader("Access-Control-Allow-Origin", "*"));
    for (const allowed of [true, false]) {
      const { headers } = await (await serve({ authorize: () => allowed }, [cors])).get();
      assert.match(
        headers.get("content-security-policy"),
        /^default-src 'none'; style-src 'sha256-.*frame-ancestors 'none'/,
      );
      assert.deepEqual([headers.get("cache-control"), headers.get("access-control-allow-origin")], ["no-store", null]);
    }
  });

  it("is out of reach of a client's messages", async () => {
    const { alice, at, gems } = await withAlice();
    const edit = { ...GEM, quantity: 1, inventory: at.inventory, to: alice.own, reason: "x" };
    const send = (type, message) => alice.connection.request(type, message).catch((error) => error);
    assert.equal((await send("inventory:request", edit)).code, "bad_request");
    assert.ok((await send("inventory:inspect", ["edit", "id", edit])) instanceof Error);
    assert.equal(gems(), 0);
    await matchMaker.remoteRoomCall(at.room, "inventory:inspect", ["edit", "id", edit]);
    assert.equal(gems(), 1, "the same call works for server code");
  });
});

describe("the inspector's pages", () => {
  it("list the rooms with the plugin, past one without it and one that is gone", async () => {
    const [{ room }, { room: closed }] = [await withAlice(), await startGame()];
    const plain = await createRoom(class extends Room {});
    const [listing] = await matchMaker.query({ roomId: closed.roomId });
    await closed.disconnect();
    // As a process that was killed leaves it.
    await matchMaker.driver.persist({ ...listing }, true);
    afterTest(() => matchMaker.driver.remove(closed.roomId));
    const site = await serve({ timeoutMs: 20 });
    const { text } = await site.get();
    assert.match(text, new RegExp(`${room.roomId} \\S+ \\d+ s ago 1 0 0 0 0 `));
    assert.match(text, new RegExp(`${closed.roomId} \\S+ \\d+ s ago no answer`));
    assert.ok(!text.includes(plain.roomId) && text.includes("1 room without the plugin"));
    assert.ok(!(await site.get({ search: room.roomId })).text.includes(closed.roomId));
    const rooms = [plain.roomId, "constructor", closed.roomId];
    const statuses = await Promise.all(rooms.map(async (room) => (await site.get({ room })).status));
    assert.deepEqual(statuses, [404, 404, 504]);
    assert.match((await site.get({ room: "gone", inventory: "a", edit: "e" })).text, /may have been saved/);
  });

  it("show a room's counters, players and refusals, and page and search its inventories", async () => {
    const { room, plugin, world, alice } = await withAlice();
    await alice.inventory.discard("nothing");
    value(world.addChest({ id: "vault", template: "starter", position: HERE }));
    const far = (x) => ({ x: 100 + x, y: 0 });
    const gems = Array.from({ length: 2100 }, (_, x) => value(world.addItem({ kind: "gem", position: far(x) }))[0]);
    give(plugin, "coin", { parent: give(plugin, "bag", alice.own).id });
    const site = await serve();
    const page = async (query) => (await site.get({ room: room.roomId, ...query })).text;
    const first = await page();
    assert.match(first, /Players 1 Items 2,103 .* Requests 1 1 refused/);
    assert.ok(first.includes(`alice ${alice.sessionId}`));
    assert.ok(first.includes(`${alice.sessionId} discard not_found There is nothing with the id "nothing"`));
    assert.match(first, /Weight alice Player .* alice Inbox .* vault Chest .* Page 1 of 43/);
    const piles = (text) => text.match(/(?<=\$ground )\d+/g).map(Number);
    const second = Array.from({ length: 50 }, (_, index) => 150 + index);
    assert.deepEqual(piles(await page({ type: "ground", page: 2 })), second);
    assert.match(await page({ page: 999 }), /Page 43 of 43/);
    assert.match(await page({ page: -1, type: "nonsense" }), /Page 1 of 43/);
    assert.deepEqual(piles(await page({ search: gems[2050].id })), [2150]);
    assert.match(await page({ search: "coin" }), /All 2 Player 1 Chest 1 Name/);
    assert.match(await page({ search: "VAU", type: "chest" }), /No player matches.* vault Chest/);
    assert.match(await page({ search: alice.sessionId }), /All 2 Player 1 Inbox 1 Name/);
  });

  it("page a large inventory, with the bags around each page's items", async () => {
    const { plugin, alice, at } = await withAlice({ template: "warehouse" });
    const outer = give(plugin, "bag", { ...alice.own, x: 0, y: 70 });
    const inner = give(plugin, "bag", { parent: outer.id });
    const coin = give(plugin, "coin", { parent: inner.id }, { quantity: 7, state: { mint: "north" } });
    value(plugin.add("gem", alice.own, { quantity: 498 }));
    const site = await serve();
    assert.match((await site.get(at)).text, /Page 1 of 2.* 1 item on other pages/);
    const { text } = await site.get({ ...at, item: coin.id });
    assert.match(text, /Page 2 of 2.* 499 items on other pages Bag .* Bag .* Coin 7 .* mint: "north"/);
    assert.equal((await site.get({ ...at, inventory: coin.id })).status, 404);
  });

  it("keep what players, authors and addresses say as text", async () => {
    const evil = `"'><x-evil y=z>&`;
    const catalog = catalogWith({ items: [{ kind: "relic", name: evil }] });
    const { room, plugin } = await startGame({ catalog });
    const { connection, own } = await join(room, { user: evil });
    await connection.request("inventory:request", { verb: evil });
    await connection.request("inventory:request", { verb: "discard", item: evil });
    const relic = give(plugin, "relic", own, { state: { [evil]: evil } });
    value(plugin.createInventory(evil, "crate"));
    const site = await serve();
    const at = { room: room.roomId, inventory: own.parent };
    const pages = [
      await site.get({ search: evil }),
      await site.get({ room: room.roomId, search: evil }),
      await site.get({ ...at, item: relic.id, edit: evil }),
      await site.get({ ...at, inventory: evil }),
      await site.post(at, { ...GEM, kind: evil }),
    ];
    for (const { status, html } of pages) {
      assert.equal(status, 200);
      assert.ok(html.includes("&quot;&#39;&gt;&lt;x-evil y=z&gt;&amp;") && !html.includes("<x-evil"));
    }
  });
});

describe("the inspector's forms", () => {
  it("give and remove once each, reach the player, and show in history", async () => {
    const store = watchedStore();
    const { plugin, alice, at } = await withAlice({ store });
    const site = await serve();
    const to = JSON.stringify({ ...alice.own, container: "belt" });
    const gift = { ...GEM, kind: "coin", quantity: "30", to, state: '{"mint":1}', note: "ticket 7" };
    const pages = await Promise.all([site.post(at, gift), site.post(at, gift)]);
    pages.push(await site.get(new URL(pages[0].url).searchParams), await site.post(at, gift));
    for (const { text } of pages) assert.match(text, /Gave 30 × Coin/);
    const [{ id, quantity, place, state }, ...others] = plugin.items(at.inventory);
    assert.deepEqual([quantity, place.container, state, others], [30, "belt", { mint: 1 }, []]);
    const removal = { verb: "remove", nonce: "n", item: id, inside: "0", quantity: "4" };
    for (let times = 0; times < 2; times++) assert.match((await site.post(at, removal)).text, /Removed 4 × Coin/);
    await assertInSync(plugin, alice);
    const history = await new SavedInventories({ catalog, store }).history({ owner: "alice" });
    assert.deepEqual(history.map(({ type, quantity, reason }) => [type, quantity, reason]).sort(), [
      ["destroyed", 4, "inspector"],
      ["made", 30, "inspector: ticket 7"],
    ]);
  });

  it("show refusals, and do not act on what has changed since the page was drawn", async () => {
    const { plugin, world, alice, at } = await withAlice();
    const site = await serve();
    assert.match((await site.post(at, { ...GEM, kind: "anvil" })).text, /Refused with too_heavy/);
    assert.match((await site.post(at, { ...GEM, quantity: "0" })).text, /Refused with bad_request/);
    const bag = give(plugin, "bag", alice.own);
    give(plugin, "gem", { parent: bag.id });
    const remove = async (where, inside) =>
      (await site.post(where, { verb: "remove", nonce: "n", item: bag.id, quantity: "1", inside })).text;
    assert.match(await remove(at, "0"), /Refused with stale/);
    value(await alice.inventory.drop(bag.id));
    assert.match(await remove(at, "1"), /Refused with stale/);
    assert.match((await site.post(at, { ...GEM, to: JSON.stringify({ parent: bag.id }) })).text, /Refused with stale/);
    assert.equal(plugin.items(bag.id).length, 1);
    assert.match(await remove({ ...at, inventory: plugin.inventoryOf(bag.id).id }, "1"), /Removed 1 × Bag/);
    assert.deepEqual(world.worldItems(), []);
    assert.match((await site.get({ ...at, edit: "unknown" })).text, /no record of this change/);
  });

  it("say that a change is done only when it is saved", async () => {
    const store = watchedStore();
    const { plugin, at, gems } = await withAlice({ store });
    const site = await serve({ timeoutMs: 20 });
    const held = store.hold("save");
    const waiting = await site.post(at, GEM);
    assert.match(waiting.text, /not saved yet/);
    assert.match(waiting.html, /http-equiv="refresh"/);
    held.proceed();
    await plugin.saved();
    const done = await site.get(new URL(waiting.url).searchParams);
    assert.match(done.text, /Gave 1 × Gem/);
    assert.doesNotMatch(done.html, /http-equiv="refresh"/);

    store.rejectNextSave();
    assert.match((await (await serve()).post(at, { ...GEM, nonce: "m" })).text, /Refused with store_unavailable/);
    assert.equal(gems(), 1);
    assert.match(takeLogs(), /The store rejected a save/);
  });
});
