import assert from "node:assert/strict";
import { loadCatalog } from "colyseus-inventory";
import { createLootRoom } from "colyseus-inventory/rooms";
import { controlledStore } from "colyseus-inventory/testing";
import { gearNeedsFavour, sacrifice, shrine } from "../../rooms/sample/shrine.ts";
import { give, join, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { createRoom } from "../support/server.ts";

const catalog = await loadCatalog("definitions");
const boardOf = ({ inventory }) => ({ ...inventory.moduleState("island/shrine") });

async function atShrine() {
  const store = controlledStore();
  const room = await createRoom(
    createLootRoom({
      ...{ catalog, store, template: "castaway", owner: (_, { user }) => user },
      ...{ rules: [gearNeedsFavour], modules: [shrine] },
      world: { save: false, reach: 2, sight: 30 },
      start: () => catalog.spawners.find(({ id }) => id === "shrine").position,
    }),
  );
  const plugin = room.plugins.inventory;
  const alice = await join(room, { user: "alice" });
  const pearls = give(plugin, "treasure/gem/pearl", { parent: alice.inventory.id }, { quantity: 3 });
  const offer = (item = pearls.id, chest = "shrine") => alice.inventory.perform(sacrifice, { shrine: chest, item });
  return { store, room, plugin, alice, offer, pearlsLeft: () => plugin.item(pearls.id).quantity };
}

describe("the sample game's shrine", () => {
  it("takes a player's own treasure, one at a time and from nearby", async () => {
    const { room, plugin, alice, offer, pearlsLeft } = await atShrine();
    assert.deepEqual(await offer(), { ok: true, value: 5 });
    const bob = await join(room, { user: "bob" });
    assert.equal((await offer(give(plugin, "treasure/goblet", { parent: bob.inventory.id }).id)).code, "not_found");
    assert.equal((await offer(give(plugin, "key/iron", { parent: alice.inventory.id }).id)).code, "unworthy");
    room.state.walkers.get(alice.sessionId).assign({ x: 0, y: -3 });
    assert.equal((await offer()).code, "out_of_reach");
    assert.equal((await offer(undefined, "trader")).code, "no_station");
    assert.equal(pearlsLeft(), 2);
    assert.equal(boardOf(alice)[alice.sessionId], 5);
  });

  it("lets only the favoured wear or wield the trident", async () => {
    const { plugin, alice, offer } = await atShrine();
    const { inventory } = alice;
    const satchel = inventory.items(inventory.id).find(({ kind }) => kind === "bag/satchel");
    const trident = give(plugin, "weapon/trident", { parent: satchel.id });
    const attempts = async () => [
      (await inventory.wield(trident.id)).code,
      (await inventory.move(trident.id, { parent: inventory.id, container: "equipment", slot: "Hand" })).code,
    ];
    value(await offer());
    assert.deepEqual(await attempts(), ["vetoed", "vetoed"]);
    value(await offer());
    assert.deepEqual(await attempts(), [undefined, undefined]);
  });

  it("shows everybody the favour of those present, through an undo and a new login", async () => {
    const { store, room, alice, offer, pearlsLeft } = await atShrine();
    const bob = await join(room, { user: "bob" });
    value(await offer());
    store.rejectNextSave();
    assert.equal((await offer()).code, "store_unavailable");
    takeLogs();
    assert.equal(pearlsLeft(), 2);
    assert.deepEqual(boardOf(alice), { [alice.sessionId]: 5, [bob.sessionId]: 0 });

    const again = await join(room, { user: "alice" });
    await until(bob.inventory, () => again.sessionId in boardOf(bob));
    assert.deepEqual(boardOf(bob), { [again.sessionId]: 5, [bob.sessionId]: 0 });
  });
});
