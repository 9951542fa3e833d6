import assert from "node:assert/strict";
import "@colyseus/monitor";
import { $refId, schema, t } from "@colyseus/schema";
import { inventoryField } from "colyseus-inventory";
import { assertInSync, give, HERE, join, Marker, startGame, value } from "../support/game.ts";

const viaJson = (data) => JSON.parse(JSON.stringify(data));

function pathsOf(data, path) {
  const inner = typeof data === "object" ? Object.entries(data) : [];
  return [path, ...inner.flatMap(([key, each]) => pathsOf(each, [...path, key]))];
}

describe("@colyseus/monitor", () => {
  it("shows the plugin's field, in which no edit or deletion changes anything", async () => {
    const { room, plugin, world } = await startGame({ trade: {} });
    const alice = await join(room);
    const gem = give(plugin, "gem", alice.own, { state: { cut: "oval" } });
    value(world.addItem({ kind: "gem", position: HERE }));
    value(world.addChest({ id: "box", template: "crate", position: HERE }));
    await alice.caughtUp();
    const shown = async () => viaJson(await room.getInspectData()).state.inventory;
    const before = await shown();
    assert.equal(before.inventories[alice.own.parent].items[gem.id].state.cut.json, '"oval"');
    assert.deepEqual(viaJson(room.getInspectorView()).state.inventory, before);
    const onClient = alice.connection.state.inventory.toJSON();

    for (const path of pathsOf(before, ["inventory"])) {
      for (const edited of [400, "text", null, {}]) await room._editStateProperty(path, edited);
      await room._editStateProperty([...path, "new"], 1);
      await room._deleteStateProperty(path);
      room.broadcastPatch();
    }
    await room._editStateProperty(["notes", "motd"], "hello");
    await assertInSync(plugin, alice);
    assert.deepEqual([await shown(), alice.connection.state.inventory.toJSON()], [before, onClient]);
    assert.equal(alice.connection.state.notes.get("motd"), "hello");
    value(plugin.remove(gem.id));
    for (const player of [alice, await join(room)]) await assertInSync(plugin, player);
  });
});

describe("the state that devMode caches", () => {
  const State = schema({ inventory: inventoryField(), markers: t.map(Marker), round: t.number() });
  const start = () =>
    startGame(
      {},
      (Game) =>
        class extends Game {
          state = new State();
        },
    );
  const GAME = { markers: { a: { text: "a" } }, round: 3 };

  async function play() {
    const { room, plugin } = await start();
    const alice = await join(room);
    give(plugin, "gem", alice.own, { state: { mark: "OF-ALICE" } });
    room.state.restore(GAME);
    await alice.caughtUp();
    return { room, alice };
  }

  it("has no inventory, and is restored under refIds that no client has", async () => {
    const { room, alice } = await play();
    room.onCacheRoom();
    const cached = JSON.stringify(room.state);
    assert.doesNotMatch(cached, /OF-ALICE|inventories/);

    const restored = await start();
    restored.room.broadcastPatch();
    const { state } = restored.room;
    state.restore(JSON.parse(cached));
    assert.deepEqual(state.toJSON(), GAME);
    const bob = await join(restored.room);
    const highest = Math.max(...alice.connection.serializer.decoder.root.refs.keys());
    for (const object of [state.markers.get("a"), bob.connection.state.inventory]) assert.ok(object[$refId] > highest);
    await assertInSync(restored.plugin, bob);
  });

  it("is restored past a field that is full of items", async () => {
    const { room } = await play();
    const restored = await start();
    restored.room.state.restore(viaJson(await room.getInspectData()).state);
    assert.deepEqual(restored.room.state.toJSON(), GAME);
    const bob = await join(restored.room);
    assert.equal(bob.connection.state.inventory.inventories.size, 2);
  });
});
