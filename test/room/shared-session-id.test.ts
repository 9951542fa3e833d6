import assert from "node:assert/strict";
import { assertInSync, give, join, startGame, value } from "../support/game.ts";

const sharingIds = (Game) =>
  class extends Game {
    static async onAuth(_token, { user, tab }) {
      return { id: user, sessionId: tab };
    }
    onJoin(client) {
      this.afterJoin?.(client);
    }
  };

describe("a player who takes over another's session id between two patches", () => {
  it("is shown, and shown to others, with nothing of the earlier one's", async () => {
    const { room, plugin } = await startGame({ trade: {} }, sharingIds);
    const bob = await join(room, { user: "bob", tab: "bob" });
    const older = await join(room, { user: "alice", tab: "shared" }, { predict: true });
    const helmet = give(plugin, "helmet", { ...older.own, container: "equipment" }, { state: { mark: "OF-ALICE" } });
    value(await older.inventory.move(give(plugin, "gem", older.own).id, older.own));
    value(await older.inventory.trade.request(bob.sessionId));
    await bob.caughtUp();
    assert.deepEqual(
      bob.inventory.equipmentOf("shared").map(({ id }) => id),
      [helmet.id],
    );

    room.patchRate = 1e9;
    let worn: { id: string };
    room.afterJoin = (client) => {
      worn = give(plugin, "helmet", { parent: plugin.player(client).id, container: "equipment" });
      setImmediate(() => Object.assign(room, { patchRate: 4 }));
    };
    const newer = await join(room, { user: "carol", tab: "shared" });
    give(plugin, "gem", newer.own, { state: { mark: "OF-CAROL" } });
    for (const player of [newer, bob]) await assertInSync(plugin, player);
    assert.deepEqual(
      bob.inventory.equipmentOf("shared").map(({ id }) => id),
      [worn.id],
    );
    assert.equal(newer.connection.state.inventory.players.get("shared").handled ?? 0, 0);
    assert.ok(!newer.wire.received().includes("OF-ALICE") && !older.wire.received().includes("OF-CAROL"));
  });
});

describe("an inventory that is named after a session id", () => {
  it("loses an item for its viewers in the patch in which that session joins", async () => {
    const { room, plugin } = await startGame({}, sharingIds);
    const bob = await join(room, { user: "bob", tab: "bob" });
    value(plugin.createInventory("stall", "crate"));
    value(plugin.show("bob", "stall"));
    const gem = give(plugin, "gem", { parent: "stall" });
    await assertInSync(plugin, bob, ["stall"]);
    room.afterJoin = () => value(plugin.remove(gem.id));
    await join(room, { user: "alice", tab: "stall" });
    await assertInSync(plugin, bob, ["stall"]);
  });
});
