import assert from "node:assert/strict";
import { loadCatalog, memoryStore, SavedInventories } from "colyseus-inventory";
import { createLootRoom } from "colyseus-inventory/rooms";
import { createPostOffice } from "../../rooms/sample/post-office.ts";
import { showStorehouse } from "../../rooms/sample/storehouse.ts";
import { join, until, value } from "../support/game.ts";
import { createRoom } from "../support/server.ts";

const catalog = await loadCatalog("definitions");
const firstOf = ({ inventory }, kind) => inventory.items(inventory.id).find((item) => item.kind === kind).id;

async function startIsland(at, store = memoryStore()) {
  const post = createPostOffice(new SavedInventories({ catalog, store }));
  const LootRoom = createLootRoom({
    ...{ catalog, store, template: "castaway", owner: (_, { user }) => `owner-of-${user}` },
    ...{ modules: [post.module], parcels: post.parcels, veto: post.veto },
    world: { save: false, reach: 2, sight: 30 },
    start: () => catalog.spawners.find(({ id }) => id === at).position,
  });
  const room = await createRoom(
    class extends LootRoom {
      onBeforePatch() {
        showStorehouse(this.plugins.inventory);
      }
    },
  );
  return {
    store,
    walkAway: ({ sessionId }) => room.state.walkers.get(sessionId).assign({ x: -10, y: 0 }),
    /** All have the same look, and so ask for the same address. */
    async enter(user) {
      const player = await join(room, { user });
      await room.plugins.inventory.module(post.module).register(player.sessionId, 0);
      const address = () => player.inventory.moduleState("island/post")[player.sessionId];
      await until(player.inventory, address);
      return { ...player, address: address() };
    },
  };
}

describe("the sample game's post office", () => {
  it("gives each player an address of their own, which lasts and does not tell their owner id", async () => {
    const { enter, store } = await startIsland("mailbox");
    const [alice, bob] = [await enter("alice"), await enter("bob")];
    assert.deepEqual([alice.address, bob.address], ["Salty Gull 100", "Salty Gull 101"]);
    await bob.connection.leave();
    value(await alice.inventory.open("mailbox"));
    value(await alice.inventory.send([firstOf(alice, "money/coin")], " salty gull 101"));

    const again = await (await startIsland("mailbox", store)).enter("bob");
    assert.equal(again.address, bob.address);
    await until(again.inventory, () => again.inventory.inbox().parcels.length > 0);
    assert.equal(again.inventory.inbox().parcels[0].sender, alice.address);
    for (const { connection } of [alice, again]) assert.doesNotMatch(JSON.stringify(connection.state), /owner-of/);
  });

  it("sends only from the mailbox, and only to an address", async () => {
    const { enter, walkAway } = await startIsland("mailbox");
    const [alice, bob] = [await enter("alice"), await enter("bob")];
    const codeOf = async (to) => (await alice.inventory.send([firstOf(alice, "money/coin")], to)).code;
    assert.equal(await codeOf(bob.address), "vetoed");
    value(await alice.inventory.open("mailbox"));
    for (const to of ["owner-of-bob", "Salty Gull 102", "../island", " "])
      assert.equal(await codeOf(to), "not_found", to);
    walkAway(alice);
    await until(alice.inventory, () => alice.inventory.opened().length === 0);
    assert.equal(await codeOf(bob.address), "vetoed");
  });
});

describe("the sample game's storehouse", () => {
  it("is one for all rooms, and is taken from a player who walks away", async () => {
    const here = await startIsland("storehouse-door");
    const there = await startIsland("storehouse-door", here.store);
    const [alice, bob] = [await here.enter("alice"), await there.enter("bob")];
    for (const { inventory } of [alice, bob]) {
      value(await inventory.open("storehouse-door"));
      await until(inventory, () => inventory.opened().length === 2);
    }
    const { parent } = alice.inventory.opened().find(({ chest }) => !chest);
    const coins = firstOf(alice, "money/coin");
    value(await alice.inventory.move(coins, { parent }));
    await until(bob.inventory, () => bob.inventory.item(coins));

    here.walkAway(alice);
    await until(alice.inventory, () => alice.inventory.opened().length === 0);
    assert.equal((await alice.inventory.move(coins, { parent: alice.inventory.id })).code, "not_found");
    assert.equal((await alice.inventory.open("storehouse-door")).code, "out_of_reach");
    value(await bob.inventory.move(coins, { parent: bob.inventory.id }));
  });
});
