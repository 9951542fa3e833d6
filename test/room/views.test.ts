import assert from "node:assert/strict";
import { $changes, Encoder, Schema, StateView, schema, t, type, view } from "@colyseus/schema";
import { INVENTORY_VIEW_TAG, InventoryState, inventoryField } from "colyseus-inventory";
import { assertInSync, GameState, give, HERE, join, Marker, startGame, value } from "../support/game.ts";
import { afterTest } from "../support/server.ts";

const withViews = (Game) =>
  class extends Game {
    onJoin(client) {
      client.view = new StateView(true);
    }
  };

/** Returns a function that gives the encoder which last encoded a view. In a game without views that is the plugin's. */
function watchEncoders() {
  const { encodeView } = Encoder.prototype;
  let last: Encoder;
  Encoder.prototype.encodeView = function (...args) {
    last = this;
    return encodeView.apply(this, args);
  };
  afterTest(() => Object.assign(Encoder.prototype, { encodeView }));
  return () => last;
}

describe("a game with views of its own", () => {
  const meddling = {
    "replaces a view": (client) => {
      client.view = new StateView();
    },
    "unsets a view": (client) => {
      client.view = undefined;
    },
    "clears a view": (client) => client.view.clear(),
    "disposes a view and leaves it assigned": (client) => client.view.dispose(),
    "adds the whole state to a view": (client, room) => client.view.add(room.state),
    "adds the whole state with every tag": (client, room) => client.view.add(room.state, 2 ** 31 - 1),
    "removes the whole state from a view": ({ view }, room) => view.remove(room.state),
    "adds the whole state and then clears": (client, room) => {
      client.view.add(room.state);
      client.view.clear();
    },
    "adds the whole state and then disposes": ({ view }, room) => [view.add(room.state), view.dispose()],
    "assigns its state again": (_client, room) => {
      room.state = new GameState();
    },
    "swaps two clients' views": (client, room) => {
      const other = room.clients.find((each) => each !== client);
      [client.view, other.view] = [other.view, client.view];
    },
  };

  for (const [name, meddle] of Object.entries(meddling)) {
    for (const when of ["between patches", "in onBeforePatch", "in onReconnect"]) {
      it(`loses and leaks nothing when it ${name} ${when}`, async () => {
        const { room, plugin, world } = await startGame({}, withViews);
        const [alice, bob] = [await join(room), await join(room)];
        const gone = give(plugin, "gem", alice.own);
        const [lying] = value(world.addItem({ kind: "gem", position: HERE }));
        value(plugin.createInventory("shop", "starter"));
        value(plugin.show(alice.sessionId, "shop"));
        give(plugin, "sword", bob.own, { state: { mark: "OF-BOB" } });
        await alice.caughtUp();

        const reconnect = when === "in onReconnect" && (await alice.drop());
        value(plugin.remove(gone.id));
        value(plugin.remove(lying.id));
        plugin.hide(alice.sessionId, "shop");
        give(plugin, "gem", alice.own, { state: { mark: "OF-ALICE" } });
        give(plugin, "gem", bob.own, { state: { mark: "OF-BOB" } });
        const act = () => {
          room.onBeforePatch = undefined;
          if (room.clients.length > 1) meddle(room.clients.get(alice.sessionId), room);
        };
        if (when === "between patches") act();
        else room[reconnect ? "onReconnect" : "onBeforePatch"] = act;
        if (reconnect) await bob.caughtUp().then(reconnect);

        const carol = await join(room);
        give(plugin, "gem", carol.own, { state: { mark: "OF-CAROL" } });
        for (const player of [alice, bob, carol]) await assertInSync(plugin, player);
        assert.deepEqual(alice.inventory.worldItems(), []);
        const marks = ({ wire }) => [
          ...new Set(
            wire
              .received()
              .toString("latin1")
              .match(/OF-(ALICE|BOB|CAROL)/g),
          ),
        ];
        assert.deepEqual([alice, bob, carol].map(marks), [["OF-ALICE"], ["OF-BOB"], ["OF-CAROL"]]);
      });
    }
  }

  it("keeps the view that onJoin assigns, with only the game's things in its items", async () => {
    const { room, plugin } = await startGame(
      {},
      (Game) =>
        class extends Game {
          onJoin(client) {
            const marker = new Marker({ text: client.sessionId });
            this.state.markers.set(client.sessionId, marker);
            client.view = new StateView(true);
            client.view.add(marker);
          }
        },
    );
    const [alice] = [await join(room), await join(room)];
    give(plugin, "gem", alice.own);
    await assertInSync(plugin, alice);
    assert.deepEqual([...alice.connection.state.markers.keys()], [alice.sessionId]);
    assert.deepEqual(room.clients.get(alice.sessionId).view.items, [room.state.markers.get(alice.sessionId)]);
  });

  it("may give one view to several clients, and hand it on from one that left", async () => {
    const shared = new StateView();
    const { room, plugin } = await startGame(
      {},
      (Game) =>
        class extends Game {
          onJoin(client, { mark }) {
            client.view = shared;
            give(
              this.plugins.inventory,
              "gem",
              { parent: this.plugins.inventory.player(client).id },
              { state: { mark } },
            );
          }
        },
    );
    const [alice, bob] = [await join(room, { mark: "OF-ALICE" }), await join(room, { mark: "OF-BOB" })];
    assert.ok(room.clients.every((client) => client.view === shared));
    await assertInSync(plugin, alice);
    await alice.connection.leave();
    const carol = await join(room, { mark: "OF-CAROL" });
    for (const player of [bob, carol]) await assertInSync(plugin, player);
    assert.ok(![bob, carol].some(({ wire }) => wire.received().includes("OF-ALICE")));
    assert.ok(![alice, carol].some(({ wire }) => wire.received().includes("OF-BOB")));
  });

  it("keeps its root's view fields from clients that it gives no view", async () => {
    const State = schema({ untagged: t.string().view(), tagged: t.string().view(1), bags: inventoryField() });
    const { room } = await startGame(
      {},
      (Game) =>
        class extends Game {
          state = new State({ untagged: "hidden", tagged: "hidden" });
        },
    );
    const { connection, inventory } = await join(room);
    assert.deepEqual([connection.state.untagged, connection.state.tagged], [undefined, undefined]);
    assert.ok(connection.state.bags.inventories.has(inventory.id), "the field may have any name");
  });

  for (const when of ["connected", "dropped"]) {
    it(`may assign a state with many objects while a player is ${when}`, async () => {
      const State = schema({ markers: t.map(Marker), inventory: inventoryField() });
      const { room, plugin } = await startGame(
        { template: "starter" },
        (Game) =>
          class extends Game {
            state = new State();
          },
      );
      const alice = await join(room);
      const reconnect = when === "dropped" && (await alice.drop());
      const next = new State();
      for (let index = 0; index < 50; index++) next.markers.set(`m${index}`, new Marker({ text: `${index}` }));
      room.state = next;
      give(plugin, "gem", alice.own);
      if (reconnect) await reconnect();
      await assertInSync(plugin, alice);
      assert.deepEqual(alice.connection.state.markers.toJSON(), next.markers.toJSON());
    });
  }

  it("may declare its state with decorators", async () => {
    class State extends Schema {}
    type(InventoryState)(State.prototype, "inventory");
    view(INVENTORY_VIEW_TAG)(State.prototype, "inventory");
    const { room, plugin } = await startGame(
      { template: "starter" },
      (Game) =>
        class extends Game {
          state = new State();
        },
    );
    await assertInSync(plugin, await join(room));
  });
});

describe("the plugin's encoder", () => {
  it("does not walk through other players' items for a join", async () => {
    const encoder = watchEncoders();
    const { room, plugin } = await startGame();
    const alice = await join(room);
    const gem = give(plugin, "gem", alice.own);
    await alice.caughtUp();
    const item = encoder().state.field.inventories.get(alice.own.parent).items.get(gem.id);
    const stamp = () => item[$changes]._fullSyncGen;
    const before = stamp();
    await assertInSync(plugin, await join(room));
    assert.equal(stamp(), before);
    await (await alice.drop())();
    await assertInSync(plugin, alice);
    assert.ok(stamp() > before, "the walk for her own reconnection meets it");
  });

  it("keeps nothing of world items as they come and go from sight", async () => {
    const encoder = watchEncoders();
    const { room, plugin, world } = await startGame();
    const alice = await join(room);
    give(plugin, "gem", alice.own);
    value(world.addItem({ kind: "gem", quantity: 5, state: { cut: "oval" }, position: { x: 50, y: 0 } }));
    const counted = [];
    for (const x of [0, 50, 0, 50, 0]) {
      room.positions.set(alice.sessionId, { x, y: 0 });
      await alice.caughtUp();
      counted.push(Object.keys(encoder().root.refCount).length);
    }
    assert.deepEqual(
      counted.map((count) => count - counted[0]),
      [0, 15, 0, 15, 0],
    );
  });

  it("gives Colyseus no cause to walk every item when a player leaves or the room closes", async () => {
    const encoder = watchEncoders();
    const { room, plugin } = await startGame();
    const alice = await join(room);
    for (const mark of ["OF-BOB", "OF-CAROL"]) {
      const guest = await join(room);
      give(plugin, "gem", guest.own, { state: { mark } });
      await assertInSync(plugin, guest);
      assert.equal(guest.wire.received().includes("OF-BOB"), mark === "OF-BOB");
      await guest.connection.leave();
      while (alice.connection.state.inventory.equipment.size > 1) await alice.caughtUp();
      await alice.caughtUp();
    }
    assert.equal(encoder().root.activeViews.size, 2, "the second guest has the view of the first");
    await room.disconnect();
    assert.deepEqual(encoder().root.changeTrees, {});
  });

  it("sends its changes in one message with the game's, and none to those who cannot see them", async () => {
    const { room, plugin } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    await alice.caughtUp();
    const seen = new Map([alice, bob].map((player) => [player, []]));
    for (const [{ connection, inventory }, patches] of seen) {
      connection.onStateChange(({ notes }) => patches.push([notes.size, inventory.items(inventory.id).length]));
    }
    give(plugin, "gem", alice.own);
    room.broadcastPatch();
    give(plugin, "sword", alice.own);
    room.state.notes.set("smith", "paid");
    await Promise.all([alice.caughtUp(), bob.caughtUp()]);
    assert.deepEqual(
      [...seen.values()],
      [
        [
          [0, 1],
          [1, 2],
        ],
        [[1, 0]],
      ],
    );
  });

  it("does not let a patch of the game's be overwritten while it waits in a socket", async () => {
    const { room } = await startGame();
    const alice = await join(room);
    const socket = room.clients[0].ref._socket;
    socket.cork();
    for (const key of ["a", "b"]) {
      room.state.notes.set(key, key);
      room.broadcastPatch();
    }
    socket.uncork();
    await alice.caughtUp();
    assert.deepEqual(alice.connection.state.notes.toJSON(), { a: "a", b: "b" });
  });
});

describe("states larger than the encoder's buffer", () => {
  const fill = (plugin, parent, count) => {
    value(
      plugin.transact((tx) => {
        for (let index = 0; index < count / 3; index++) {
          const [bag] = tx.add("bag", { parent, container: "main" });
          tx.add("sword", { parent: bag.id, rot: (index % 4) * 90 });
          tx.add("coin", { parent: bag.id }, { quantity: 1 + (index % 100), state: { index, text: "né à 東京 🗡" } });
        }
      }),
    );
  };

  it("replicates 3,000 items exactly, on joining and on reconnecting", async () => {
    const { room, plugin } = await startGame(
      { template: "warehouse" },
      (Game) =>
        class extends Game {
          onJoin(client) {
            fill(this.plugins.inventory, this.plugins.inventory.player(client).id, 3000);
          }
        },
    );
    const alice = await join(room);
    assert.equal(alice.inventory.items(alice.inventory.id).length, 3000);
    await assertInSync(plugin, alice);
    const reconnect = await alice.drop();
    value(plugin.sort(alice.own));
    await reconnect();
    await assertInSync(plugin, alice);
    assert.equal(Encoder.BUFFER_SIZE, 16 * 1024);
  });

  it("shows a large inventory that is already in the state to ten clients in one patch", async () => {
    const { room, plugin } = await startGame();
    const [first, ...others] = await Promise.all(Array.from({ length: 11 }, () => join(room)));
    value(plugin.createInventory("depot", "warehouse"));
    fill(plugin, "depot", 2400);
    value(plugin.show(first.sessionId, "depot"));
    await first.caughtUp();
    for (const { sessionId } of others) value(plugin.show(sessionId, "depot"));
    for (const player of others) await assertInSync(plugin, player, ["depot"]);
  });

  it("does not corrupt the large public state of a game that has views", async () => {
    const { room, plugin } = await startGame({ template: "starter" }, withViews);
    for (let index = 0; index < 2000; index++) room.state.notes.set(`note ${index}`, `text of note ${index}`);
    for (const player of [await join(room), await join(room)]) {
      assert.deepEqual(player.connection.state.notes.toJSON(), room.state.notes.toJSON());
      await assertInSync(plugin, player);
    }
  });
});
