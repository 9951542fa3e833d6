import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { definePlugins, RoomPlugin } from "@colyseus/core";
import { UniqueSessionPlugin } from "colyseus/plugins/unique-session";
import { CLOSED_BY_NEWER_LOGIN, memoryStore } from "colyseus-inventory";
import { closeOf, force, savedItems } from "../saving/support.ts";
import { catalogWith } from "../support/catalog.ts";
import { assertInSync, give, join, joinPlain, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";

const kinds = ({ inventory }) => inventory.items(inventory.id).map(({ kind }) => kind);

/** A raid, which it is death to leave. `calls` lists its hooks as they run. */
async function startRaid(options = {}, hooks = {}) {
  const calls = [];
  const game = await startGame(options, (Game) => {
    class Raid extends Game {
      die(client, code) {
        const { ok } = this.plugins.inventory.world.spill(client);
        calls.push(["onLeave", code, ok, this.clients.includes(client)]);
      }
      onReconnect() {
        calls.push(["onReconnect"]);
      }
      onLeave(client, code) {
        this.die(client, code);
      }
    }
    Object.assign(Raid.prototype, hooks);
    return Raid;
  });
  return { ...game, calls };
}

describe("a second login", () => {
  const DIED = ["onLeave", CLOSED_BY_NEWER_LOGIN, true, false];

  for (const where of ["another room", "the same room"]) {
    it(`in ${where} gets the inventory only after the first one's onLeave`, async () => {
      const store = memoryStore();
      const raid = await startRaid({ store });
      const next = where === "the same room" ? raid : await startGame({ store });
      const older = await join(raid.room, { user: "alice" });
      give(raid.plugin, "gem", older.own);
      const closed = closeOf(older);

      const newer = await join(next.room, { user: "alice" });
      assert.deepEqual([raid.calls, kinds(newer)], [[DIED], []]);
      assert.equal(raid.plugin.count(raid.world.chests()[0].inventory, "gem"), 1);
      assert.equal((await closed)[0], CLOSED_BY_NEWER_LOGIN);
      assert.equal(raid.room.clients.length, next === raid ? 1 : 0);
      await assertInSync(next.plugin, newer);
    });
  }

  it("does not wait for a first client that has stopped answering", async () => {
    const store = memoryStore();
    const raid = await startRaid({ store });
    const older = await join(raid.room, { user: "alice" });
    give(raid.plugin, "gem", older.own);
    const { ref } = raid.room.clients[0];
    ref.pause();
    assert.deepEqual(
      [kinds(await join((await startGame({ store })).room, { user: "alice" })), raid.calls],
      [[], [DIED]],
    );
    ref.resume();
  });

  const waysToWait = {
    "calls allowReconnection in onDrop": {},
    "awaits it in onDrop, with no time limit": {
      async onDrop(client) {
        await this.allowReconnection(client, "manual").catch(() => {});
      },
    },
    "awaits it in onLeave": {
      onDrop: undefined,
      async onLeave(client) {
        await this.allowReconnection(client, 20).catch(({ code }) => this.die(client, code));
      },
    },
    "calls it in onLeave without awaiting": {
      onDrop: undefined,
      onLeave(client) {
        this.allowReconnection(client, 20).catch(({ code }) => this.die(client, code));
      },
    },
  };
  for (const [name, hooks] of Object.entries(waysToWait)) {
    for (const dropped of [true, false]) {
      it(`ends a ${dropped ? "dropped" : "connected"} first one, once, in a room that ${name}`, async () => {
        const store = memoryStore();
        const raid = await startRaid({ store }, hooks);
        const older = await join(raid.room, { user: "alice" });
        give(raid.plugin, "gem", older.own);
        const [reconnect, closed] = [dropped && (await older.drop()), closeOf(older)];
        const left = new Promise((done) => raid.room._events.once("leave", done));

        assert.deepEqual(kinds(await join((await startGame({ store })).room, { user: "alice" })), []);
        if (reconnect) await reconnect();
        assert.equal((await closed)[0], CLOSED_BY_NEWER_LOGIN);
        await left;
        assert.deepEqual([raid.calls, raid.room._listing.clients], [[DIED], 0]);
      });
    }
  }

  it("waits for an onLeave that is under way, in which the player's own verbs work", async () => {
    const store = memoryStore();
    const [leaving, asked] = [Promise.withResolvers(), Promise.withResolvers()];
    const raid = await startRaid(
      { store },
      {
        async onLeave(client) {
          leaving.resolve();
          await asked.promise;
          const player = this.plugins.inventory.player(client);
          value(await player.discard(player.items(player.id)[0].id));
        },
      },
    );
    const older = await join(raid.room, { user: "alice" });
    give(raid.plugin, "gem", older.own);
    void older.connection.leave();
    await leaving.promise;
    const findHold = (key) => store.findHold(key).finally(() => setImmediate(asked.resolve));
    assert.deepEqual(
      kinds(await join((await startGame({ store: { ...store, findHold } })).room, { user: "alice" })),
      [],
    );
  });

  it("waits for the first one's onJoin, and then runs its onLeave", async () => {
    const store = memoryStore();
    const [joining, asked] = [Promise.withResolvers(), Promise.withResolvers()];
    const raid = await startRaid(
      { store, canTakeOver: () => asked.resolve() ?? true },
      {
        async onJoin(client) {
          joining.resolve();
          await asked.promise;
          give(this.plugins.inventory, "gem", { parent: this.plugins.inventory.player(client).id });
        },
      },
    );
    const older = joinPlain(raid.room, { user: "alice" }).then(closeOf);
    await joining.promise;
    assert.deepEqual(
      [kinds(await join((await startGame({ store })).room, { user: "alice" })), raid.calls],
      [[], [DIED]],
    );
    assert.equal((await older)[0], CLOSED_BY_NEWER_LOGIN);
  });

  it("goes ahead when onLeave outlasts leaveMs, or throws", async () => {
    const store = memoryStore();
    const slow = Promise.withResolvers();
    for (const [onLeave, logged] of [
      [() => slow.promise, /outlasted saving.leaveMs/],
      [() => assert.fail("onLeave's bug"), /onLeave's bug/],
    ]) {
      const raid = await startRaid({ store, template: "starter", saving: { leaveMs: 30 } }, { onLeave });
      await join(raid.room, { user: "alice" });
      assert.deepEqual(kinds(await join((await startGame({ store, template: "starter" })).room, { user: "alice" })), [
        "coin",
      ]);
      assert.match(takeLogs(), logged);
    }
    slow.resolve();
  });

  it("is refused in the game's words by canTakeOver, and the first plays on", async () => {
    const store = memoryStore();
    let answer = (client) => `${client.auth.id} is in a raid.`;
    const raid = await startRaid({ store, canTakeOver: (client) => answer(client) });
    const lobby = await startGame({ store });
    const older = await join(raid.room, { user: "alice" });
    for (const { room } of [lobby, raid])
      await assert.rejects(join(room, { user: "alice" }), { message: "alice is in a raid." });
    for (answer of [() => false, () => assert.fail("A bug."), async () => true]) {
      await assert.rejects(join(lobby.room, { user: "alice" }), {
        message: "This player is logged in somewhere else.",
      });
    }
    assert.match(takeLogs(), /A bug.*cannot be async/s);
    value(await older.inventory.discard(give(raid.plugin, "gem", older.own).id));
    assert.deepEqual(raid.calls, []);

    answer = () => true;
    await join(lobby.room, { user: "alice" });
    assert.deepEqual(raid.calls, [DIED]);
  });

  it("is refused by canTakeOver while the first one's onLeave runs, too", async () => {
    const [store, leaving, loggedOut] = [memoryStore(), Promise.withResolvers(), Promise.withResolvers()];
    const raid = await startRaid(
      { store, canTakeOver: () => "In a raid." },
      {
        async onLeave(client, code) {
          leaving.resolve();
          await loggedOut.promise;
          this.die(client, code);
        },
      },
    );
    const [lobby, older] = [await startGame({ store }), await join(raid.room, { user: "alice" })];
    give(raid.plugin, "gem", older.own);
    const left = older.connection.leave();
    await leaving.promise;
    await assert.rejects(join(lobby.room, { user: "alice" }), { message: "In a raid." });
    loggedOut.resolve();
    await left;
    assert.deepEqual(kinds(await join(lobby.room, { user: "alice" })), []);
  });

  it("frees the seat of a dropped first one, if its room is full", async () => {
    const store = memoryStore();
    const full = await startGame({ store });
    await full.room.setMatchmaking({ maxClients: 1 });
    await (await join(full.room, { user: "alice" })).drop();
    await join((await startGame({ store })).room, { user: "alice" });
    await joinPlain(full.room, { user: "bob" });
  });

  describe("during a handler that the first one paid for", () => {
    const catalog = catalogWith({
      items: [{ kind: "box", name: "Box", tags: { "item/consumable": { effect: "unbox" } } }],
    });

    /** The handler takes longer than a login would wait for a room that was only saving. */
    async function startUnboxing() {
      const [store, started] = [memoryStore(), Promise.withResolvers()];
      const saving = { takeoverMs: 150, timeoutMs: 150, leaveMs: 1 };
      const unbox = async () => {
        started.resolve();
        await sleep(500);
        for (const parent of [older.own.parent, stash.id]) give(first.plugin, "gem", { parent });
      };
      const start = () => startGame({ store, catalog, saving, effects: { unbox } });
      const [first, second] = [await start(), await start()];
      const older = await join(first.room, { user: "alice" });
      const account = { name: "stash", template: "crate", owner: "account" };
      const stash = value(await first.plugin.loadInventory(older.sessionId, account));
      void older.inventory.use(give(first.plugin, "box", older.own).id);
      await started.promise;
      return { first, second, account };
    }

    for (const where of ["first", "second"]) {
      it(`waits for it, in the ${where} room`, async () => {
        assert.deepEqual(kinds(await join((await startUnboxing())[where].room, { user: "alice" })), ["gem"]);
      });
    }

    it("gets an account's stash only after it", async () => {
      const { second, account } = await startUnboxing();
      const { sessionId } = await join(second.room, { user: "alice's thief" });
      assert.equal(second.plugin.count(value(await second.plugin.loadInventory(sessionId, account)).id, "gem"), 1);
    });
  });

  it("that took the inventory by force still has the first one's onLeave run", async () => {
    const store = memoryStore();
    const raid = await startRaid({ store });
    const older = await join(raid.room, { user: "alice" });
    const closed = closeOf(older);
    await force(store, "player:alice");
    give(raid.plugin, "gem", older.own);
    assert.equal((await closed)[0], CLOSED_BY_NEWER_LOGIN);
    assert.deepEqual(raid.calls, [["onLeave", CLOSED_BY_NEWER_LOGIN, false, false]]);
  });
});

describe("two logins with one session id", () => {
  const sharingIds = (Game) =>
    class extends Game {
      static async onAuth(_token, { user, tab = "shared" }) {
        return { id: user, sessionId: tab };
      }
      onJoin({ sessionId, auth }) {
        this.state.notes.set(sessionId, auth.id);
      }
      onLeave(client) {
        give(this.plugins.inventory, "gem", { parent: this.plugins.inventory.player(client).id });
        this.state.notes.delete(client.sessionId);
      }
    };

  for (const user of ["alice", "her other character"]) {
    it(`leave the newer playing, as ${user}`, async () => {
      const store = memoryStore();
      const { room, plugin } = await startGame({ store }, sharingIds);
      const bob = await join(room, { user: "bob", tab: "bob" });
      const older = await join(room, { user: "alice" });
      give(plugin, "helmet", { ...older.own, container: "equipment" });
      const closed = closeOf(older);
      const newer = await join(room, { user });

      assert.equal((await closed)[0], CLOSED_BY_NEWER_LOGIN);
      assert.deepEqual(await savedItems(store, { owner: "alice" }), [
        ["gem", 1],
        ["helmet", 1],
      ]);
      value(await newer.inventory.discard(give(plugin, "sword", newer.own).id));
      await assertInSync(plugin, newer);
      await bob.caughtUp();
      assert.equal(bob.inventory.equipmentOf("shared").length, user === "alice" ? 1 : 0);
      assert.deepEqual([room.state.notes.get("shared"), room.clients.get("shared").auth.id], [user, user]);
    });
  }

  it("leave the older playing if the newer is refused", async () => {
    const { room, plugin } = await startGame({ canTakeOver: () => "No." }, sharingIds);
    const older = await join(room, { user: "alice" });
    await assert.rejects(join(room, { user: "alice" }), /No\./);
    value(await older.inventory.discard(give(plugin, "sword", older.own).id));
    assert.deepEqual([room.state.notes.get("shared"), room.clients.get("shared")], ["alice", room.clients[0]]);
    takeLogs();
  });
});

describe("another plugin", () => {
  const withPlugins = (list) => (Game) =>
    class extends Game {
      plugins = definePlugins(list(this.plugins.inventory));
    };

  for (const [place, list] of Object.entries({
    before: (inventory) => [new UniqueSessionPlugin(), inventory],
    after: (inventory) => [inventory, new UniqueSessionPlugin()],
  })) {
    it(`that is listed ${place} it and refuses a join does not close the player who is playing`, async () => {
      const store = memoryStore();
      const { room, plugin } = await startGame({ store }, withPlugins(list));
      const older = await join(room, { user: "alice" });
      await assert.rejects(join(room, { user: "alice" }), /already_in_room/);
      value(await older.inventory.discard(give(plugin, "gem", older.own).id));
      assert.equal((await store.findHold("player:alice")).epoch, 1);
      takeLogs();
    });
  }

  it("has each hook called once, hears of a join that is refused after its own, and can wait for the inventory", async () => {
    const calls = [];
    class Early extends RoomPlugin {
      pluginName = "early";
      onJoin(client) {
        assert.throws(() => this.room.plugins.inventory.player(client), /order = \{ onJoin: "after" \}/);
        calls.push(`early ${client.auth.id}`);
      }
      onLeave(client) {
        calls.push(`left ${client.auth.id}`);
      }
    }
    class Late extends RoomPlugin {
      pluginName = "late";
      order = { onJoin: "after" };
      onJoin(client) {
        calls.push(`late ${this.room.plugins.inventory.player(client).inbox().items.length}`);
      }
    }
    const owner = ({ auth }) => (auth.id === "banned" ? assert.fail("Banned.") : auth.id);
    const { room } = await startGame(
      { owner },
      withPlugins((inventory) => [inventory, new Late(), new Early()]),
    );
    await assert.rejects(join(room, { user: "banned" }), /Banned/);
    await (await join(room, { user: "alice" })).connection.leave();
    assert.deepEqual(calls, ["early banned", "left banned", "early alice", "late 0", "left alice"]);
    takeLogs();
  });
});
