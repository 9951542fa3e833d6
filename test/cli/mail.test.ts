import assert from "node:assert/strict";
import { toMessageRow } from "../../src/saving/mail/messages.ts";
import { roomHolding } from "../../src/testing/contract/fixtures.ts";
import { release } from "../saving/releases.ts";
import { keysOf } from "../saving/support.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { watchedStore } from "../support/watched-store.ts";
import { cli, configFor, json } from "./support.ts";

const BANK = { name: "guild/1", template: "crate" };
const catalog = release();

/** Alice has sent parcels, got one, left a deposit, and used a bank and a stash. */
async function busyGame() {
  const store = watchedStore();
  const game = await startGame({ catalog, store, parcels: { recipient: (_, to) => to, sender: () => "A friend" } });
  const { plugin, room } = game;
  const [alice, bob] = [await join(room, { user: "alice" }), await join(room, { user: "bob" })];
  const own = (kind, quantity = 1) => give(plugin, kind, alice.own, { quantity }).id;
  const bag = own("bag");
  give(plugin, "gem", { parent: bag });
  const parcel = value(await alice.inventory.send([bag], "carol", { note: "Hi\x1b[2J\nthere" }));
  const seal = own("seal", 2);
  value(plugin.transact((tx) => tx.send([seal], "alice", { notBefore: Date.UTC(2100, 0) })));
  value(await bob.inventory.send([give(plugin, "sword", bob.own).id], "alice", { note: "For you" }));
  await until(alice.inventory, () => alice.inventory.inbox().parcels.length === 1);

  value(plugin.createInventory("pile", "crate"));
  for (const player of [alice, bob]) value(plugin.show(player, "pile", { access: "full" }));
  const left = own("bag");
  value(await alice.inventory.move(left, { parent: "pile" }));
  value(await bob.inventory.move(give(plugin, "coin", bob.own, { quantity: 3 }).id, { parent: left }));
  value(await alice.inventory.move(own("coin", 4), { parent: left }));
  const { id } = value(await plugin.openShared(alice, { ...BANK, access: "full" }));
  value(await alice.inventory.move(own("coin", 7), { parent: id }));
  value(await plugin.loadInventory(alice, { name: "my stash", template: "crate" }));
  await plugin.saved();
  const edit = { type: "edit", target: "player:dave", home: "player:dave", others: [], steps: [{ verb: "sort" }] };
  await store.addGrant(toMessageRow("player:dave", "edit:tidy", edit));
  return { ...game, store, parcel, options: configFor(catalog, store) };
}

async function deleteNotice(store, key, parcel) {
  const grants = { put: [], deleted: [{ key, id: `parcel:${parcel}` }] };
  await (await roomHolding(store)).save({ grants });
}

describe("the command line on parcels, deposits, edits and shared inventories", () => {
  it("lists them with inspect and history", async () => {
    const { options, parcel } = await busyGame();
    const { stdout } = await cli("inspect", "alice", ...options);
    assert.match(stdout, /Extra inventories\n {2}my stash\n/);
    assert.match(stdout, /Parcels in the inbox\n.* 1 × sword {2}signed "A friend" {2}"For you"\n/);
    assert.match(stdout, /to carol +1 × bag, 1 × gem +signed "A friend" {2}"Hi\\u001b\[2J\\nthere" +returns /);
    assert.match(stdout, /incoming +2 × seal +not before 2100-01-01/);
    assert.match(stdout, /deposit +1 × bag, 4 × coin/);
    const [{ id, direction, from, to }] = (await json("inspect", "carol", ...options)).parcels;
    assert.deepEqual([id, direction, from, to], [parcel, "incoming", "alice", "carol"]);
    const [{ key, steps }] = (await json("inspect", "dave", ...options)).edits;
    assert.deepEqual([key, steps], ["tidy", [{ verb: "sort" }]]);

    const shared = ["--shared", BANK.name, ...options];
    assert.match((await cli("inspect", ...shared)).stdout, /^Shared inventory guild\/1 .*Coin × 7/s);
    assert.match(
      (await cli("history", ...shared)).stdout,
      /To +By +Reason\n.*shared:guild\/1 {2}player:alice {2}move\n$/,
    );
    assert.doesNotMatch((await cli("history", "bob", ...options)).stdout, /By/);
  });

  it("passes them in an audit, also when a parcel is collected meanwhile", async () => {
    const { room, store, options } = await busyGame();
    const { exit, findings, checked } = await json("audit", "--strict", ...options);
    assert.deepEqual([exit, findings, checked.keys], [0, [], (await keysOf(store)).length]);

    const stop = store.intercept("load", async (call, key) => {
      const rows = await call();
      if (!key.startsWith("player:carol/parcel:")) return rows;
      stop();
      const { inventory } = await join(room, { user: "carol" });
      await until(inventory, () => inventory.inbox().parcels.length === 1);
      await room.plugins.inventory.saved();
      return rows;
    });
    assert.deepEqual((await json("audit", ...options)).findings, []);
    assert.deepEqual((await json("inspect", "carol", ...options)).parcels, []);
  });

  it("reports a parcel that would never arrive, and mail that cannot be read", async () => {
    const { store, parcel, options } = await busyGame();
    await deleteNotice(store, "player:carol", parcel);
    await store.addGrant(toMessageRow("player:erin", "edit:bad", { type: "edit", steps: 1 }));
    await store.addGrant(toMessageRow("player:erin", "parcel:bad", { type: "parcel" }));
    const { exit, findings } = await json("audit", ...options);
    const found = findings.map(({ code, inventory, grant }) => `${code} ${inventory ?? grant}`).sort();
    assert.deepEqual([exit, found], [1, [`no_notice ${parcel}`, "unreadable edit:bad", "unreadable parcel:bad"]]);
  });

  it("goes by the sender's notice once a parcel is due to return", async () => {
    const store = watchedStore();
    const { plugin, room } = await startGame({ catalog, store, inbox: { deliver: false } });
    const { id } = give(plugin, "gem", (await join(room, { user: "alice" })).own);
    const parcel = value(plugin.transact((tx) => tx.send([id], "bob", { returnAfterMs: 0 })));
    await plugin.saved();
    const audit = async () =>
      (await json("audit", ...configFor(catalog, store))).findings.map(({ message }) => message);
    await deleteNotice(store, "player:bob", parcel);
    assert.deepEqual(await audit(), []);
    await deleteNotice(store, "player:alice", parcel);
    assert.match((await audit()).join(), /player:alice has no notice/);
  });
});
