import assert from "node:assert/strict";
import { createCatalog } from "colyseus-inventory";
import { savedItems } from "../saving/support.ts";
import { definitions } from "../support/catalog.ts";
import { give, join, startGame, value } from "../support/game.ts";
import { watchedStore } from "../support/watched-store.ts";

const box = { kind: "box", name: "Box", tags: { "item/consumable": { effect: "unbox" } } };
const catalog = createCatalog([definitions, { items: [box] }]);

describe("a handler that was paid for", () => {
  const waysToGo = {
    leaves: ({ alice }) => alice.connection.leave(),
    "logs in elsewhere": async ({ alice, store }) => {
      const closed = new Promise((done) => alice.connection.onLeave(done));
      const { room } = await startGame({ store, saving: { leaveMs: 1 } });
      const newer = join(room, { user: "alice" });
      await closed;
      return { newer };
    },
    "is in a room that closes": ({ alice, room }) => {
      void room.disconnect();
      return new Promise((done) => alice.connection.onLeave(done));
    },
  };
  const waysToPay = {
    effect: (inventory, id) => inventory.use(id),
    action: (inventory, id) => inventory.act(id, "smash"),
  };
  for (const [going, go] of Object.entries(waysToGo)) {
    for (const [paying, pay] of Object.entries(waysToPay)) {
      it(`can give an ${paying}'s reward to a player who ${going} meanwhile`, async () => {
        const store = watchedStore();
        const [began, gone] = [Promise.withResolvers(), Promise.withResolvers()];
        const handler = async ({ client }) => {
          began.resolve();
          await gone.promise;
          give(plugin, "gem", { parent: plugin.player(client).id });
        };
        const smash = { id: "smash", label: "Smash", transact: (tx, { item }) => tx.remove(item.id), handler };
        const { room, plugin } = await startGame({ store, catalog, effects: { unbox: handler }, actions: [smash] });
        const alice = await join(room, { user: "alice" });
        void pay(alice.inventory, give(plugin, "box", alice.own).id);
        await began.promise;

        const released = store.released("player:alice");
        const { newer } = Object(await go({ alice, room, store }));
        assert.deepEqual(plugin.players(), []);
        gone.resolve();
        await Promise.all([released, newer]);
        assert.deepEqual(await savedItems(store, { owner: "alice" }), [["gem", 1]]);
        assert.throws(() => plugin.player(alice.sessionId), /has no inventory here/);
      });
    }
  }

  it("runs for a player who left while its cost was being saved", async () => {
    const store = watchedStore();
    const unbox = ({ inventory }) => void give(plugin, "gem", { parent: inventory });
    const { room, plugin } = await startGame({ store, catalog, effects: { unbox } });
    const alice = await join(room, { user: "alice" });
    const { id } = give(plugin, "box", alice.own);
    await plugin.saved();
    const save = store.hold("save");
    void alice.inventory.use(id);
    await Promise.all([save.reached, alice.connection.leave()]);
    await Promise.all([store.released("player:alice"), save.proceed()]);
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["gem", 1]]);
  });
});

describe("an effect's transact", () => {
  it("is one transaction with the spending of the use, so a refusal spends nothing", async () => {
    let reward = "no such kind";
    const unbox = {
      transact: (tx, { inventory }) => void tx.add(reward, { parent: inventory }),
      handler: () => "opened",
    };
    const { room, plugin } = await startGame({ catalog, effects: { unbox } });
    const { inventory, own } = await join(room);
    const { id } = give(plugin, "box", own);
    const commits = [];
    plugin.on("commit", (changes) => commits.push(changes.map(({ type, item }) => `${type} ${item.kind}`).sort()));

    assert.equal((await inventory.use(id)).ok, false);
    reward = "gem";
    assert.equal(value(await inventory.use(id)), "opened");
    assert.deepEqual(commits, [["added gem", "removed box"]]);
  });
});
