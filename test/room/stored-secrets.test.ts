import assert from "node:assert/strict";
import { memoryStore, SavedInventories } from "colyseus-inventory";
import { assertInSync, give, join, startGame, value } from "../support/game.ts";
import { curse, effects, openCurse, release } from "./secret-game.ts";

const [newer, older] = [release(curse), release()];
const HEX = { curse: "SECRET-HEX", strength: 3 };

/** Alice logs in to a room of some release. */
async function visit(store, catalog) {
  const { room, plugin } = await startGame({ store, catalog, template: "hero", effects });
  const alice = await join(room, { user: "alice" });
  const states = (reads) => reads.items(alice.own.parent).map(({ state }) => state);
  return { ...alice, room, plugin, seen: () => states(alice.inventory), kept: () => states(plugin) };
}

async function storeWith(kind, options = { state: HEX }) {
  const store = memoryStore();
  const { plugin, own } = await visit(store, newer);
  return { store, item: give(plugin, kind, own, options) };
}

describe("a stored serverOnly field", () => {
  for (const [lacking, catalog] of [
    ["the fragment", older],
    ["it on that kind", release(curse, { tagged: false })],
  ]) {
    it(`stays hidden and whole in a release that lacks ${lacking}`, async () => {
      const { store, item } = await storeWith("potion", { state: HEX, quantity: 3 });
      const { inventory, plugin, wire, seen } = await visit(store, catalog);
      const half = value(await inventory.split(item.id, { quantity: 1 }));
      value(await inventory.drop(half.id));
      value(await inventory.pickUp(half.id));
      value(plugin.setState(half.id, { label: "odd" }));
      value(await inventory.use(item.id));
      const shown = [{ usesRemaining: 1 }, { label: "odd", usesRemaining: 2 }, { usesRemaining: 2 }];
      assert.deepEqual(seen(), shown);
      assert.doesNotMatch(wire.received().toString("latin1"), /SECRET|strength|serverOnly/);
      assert.deepEqual((await visit(store, older)).seen(), shown);
      assert.deepEqual(
        (await visit(store, newer)).kept(),
        shown.map((state) => ({ ...state, ...HEX })),
      );
    });
  }

  it("stays hidden in a grant that an older release pays", async () => {
    const store = memoryStore();
    const saved = new SavedInventories({ catalog: newer, store });
    value(await saved.grant("alice", [{ kind: "wand", state: HEX }], { key: "gift" }));
    const { caughtUp, seen } = await visit(store, older);
    await caughtUp();
    assert.deepEqual(seen(), [{}]);
    assert.deepEqual((await visit(store, newer)).kept(), [HEX]);
  });

  it("does not show, in an older release, which stacks have it", async () => {
    const { store } = await storeWith("dust");
    const { plugin, own } = await visit(store, newer);
    for (const _ of [1, 2]) give(plugin, "dust", own);
    const alice = await visit(store, older);
    value(await alice.inventory.sort(own));
    assert.deepEqual(alice.seen(), [{}, {}, {}]);
    await assertInSync(alice.plugin, alice);
  });

  it("is marked by the first load that knows it, if its row has no mark", async () => {
    const store = memoryStore();
    const { plugin, own } = await visit(store, older);
    give(plugin, "wand", own, { state: HEX });
    assert.deepEqual((await visit(store, newer)).seen(), [{}]);
    assert.deepEqual((await visit(store, older)).seen(), [{}]);
  });

  it("becomes public, for good, when its own fragment says so", async () => {
    const { store } = await storeWith("wand");
    assert.deepEqual((await visit(store, release(openCurse))).seen(), [{ curse: HEX.curse }]);
    assert.deepEqual((await visit(store, older)).seen(), [{ curse: HEX.curse }]);
  });

  it("stays hidden through a migration that forgets the mark", async () => {
    const { store } = await storeWith("wand");
    const wand = ({ state }) => ({ state: { curse: state.curse, power: state.strength } });
    const { seen, kept } = await visit(store, release(undefined, { version: 2, migrations: { wand } }));
    assert.deepEqual(seen(), [{ power: 3 }]);
    assert.deepEqual(kept(), [{ $serverOnly: ["curse"], curse: HEX.curse, power: 3 }]);
  });

  it("keeps stacks apart after its fragment is deleted, until a migration removes it", async () => {
    const { store, item } = await storeWith("dust", { state: HEX, quantity: 2 });
    const { inventory, own, seen } = await visit(store, older);
    const half = value(await inventory.split(item.id, { quantity: 1 }));
    assert.equal(inventory.can((tx) => tx.move(half.id, item.place)).code, "occupied");
    value(await inventory.sort(own));
    assert.deepEqual(seen(), [{}, {}]);

    const dust = ({ state: { $serverOnly, curse, strength, ...state } }) => ({ state });
    const cleaned = await visit(store, release(undefined, { version: 2, migrations: { dust } }));
    value(await cleaned.inventory.sort(own));
    assert.deepEqual(cleaned.kept(), [{}]);
  });
});
