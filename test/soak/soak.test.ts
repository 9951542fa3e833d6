import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { matchMaker, Room } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { connectInventory } from "colyseus-inventory/client";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { gameRoom, HERE, value } from "../support/game.ts";
import { afterRooms, createRoom, testServer } from "../support/server.ts";
import { collectGarbage, liveBytes, watchTimers } from "./leftovers.ts";

const [WARM_UP, VISITS, AT_ONCE] = [1000, 10_000, 16];
/** For each visit. One id that stayed in a map would take more than this. */
const NOISE_BYTES = 16;

class BareRoom extends Room {
  state = new (schema({ notes: t.map("string").view() }))();
  patchRate = 4;
  autoDispose = false;

  onJoin(client) {
    client.view = new StateView();
  }
}

/** Its store is a file, and so no part of the heap. */
function createGame() {
  const folder = mkdtempSync(join(tmpdir(), "soak-"));
  const store = sqliteStore(join(folder, "inventory.db"));
  afterRooms(() => store.close().then(() => rmSync(folder, { recursive: true })));
  const Game = gameRoom({ store, template: "starter", trade: {}, world: { save: "soak" } });
  return createRoom(
    class extends Game {
      onCreate() {
        value(this.plugins.inventory.world.addChest({ id: "box", template: "crate", position: HERE }));
      }
    },
  );
}

/** Leaves with a chest open and a trade asked for, and with the world as it was. */
async function play(connection, room) {
  const inventory = await connectInventory(connection);
  const [coins] = inventory.items(inventory.id);
  const partner = room.clients.find(({ sessionId }) => sessionId !== connection.sessionId)?.sessionId ?? "";
  const [opened, dropped, taken] = await Promise.all([
    inventory.open("box"),
    inventory.drop(coins.id),
    inventory.pickUp(coins.id),
    inventory.trade.request(partner),
  ]);
  for (const outcome of [opened, dropped, taken]) value(outcome);
}

let users = 0;

/** Each visitor is a new owner, on a socket of their own. */
async function visit(room, count, act) {
  const { sdk } = await testServer();
  const last = users + count;
  const visitors = async () => {
    while (users < last) {
      const seat = await matchMaker.joinById(room.roomId, { user: `user${users++}` });
      const connection = await sdk.consumeSeatReservation(seat);
      await act(connection, room);
      await connection.leave();
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, visitors));
  await room.plugins?.inventory?.saved();
}

async function growthPerVisit(room, act) {
  await visit(room, WARM_UP, act);
  const before = await liveBytes();
  await visit(room, VISITS, act);
  const after = await liveBytes();
  await room.disconnect();
  return (after - before) / VISITS;
}

describe("a long-lived process", () => {
  it("keeps no more of 10,000 joins and leaves than a bare room does", async () => {
    const bare = await growthPerVisit(await createRoom(BareRoom), () => {});
    const ours = await growthPerVisit(await createGame(), play);
    const figures = `${ours.toFixed(1)} bytes a visit, and ${bare.toFixed(1)} in a bare room`;
    console.log(`    ${figures}`);
    assert.ok(ours <= Math.max(0, bare) + NOISE_BYTES, figures);
  });

  it("keeps no timer, subscription or memory of a disposed room", async () => {
    await testServer();
    const topics = () => matchMaker.presence.subscriptions.eventNames();
    const [atStart, stopWatching] = [topics(), watchTimers()];
    const use = async (room) => {
      await visit(room, 100, play);
      assert.ok(topics().some((topic) => topic.startsWith("inventory:")));
      await room.disconnect();
      return new WeakRef(room.plugins.inventory);
    };
    const plugin = await createGame().then(use);
    const { started, running } = await stopWatching();
    assert.ok(started > 0);
    assert.deepEqual(running, []);
    assert.deepEqual(topics(), atStart);
    await collectGarbage();
    assert.ok(plugin.deref() === undefined, "the plugin is still referred to");
  });
});
