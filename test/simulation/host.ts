// One room, as if in a process of its own that can freeze or crash, with an unreliable line to the store.
import { setTimeout as sleep } from "node:timers/promises";
import { definePlugins, matchMaker, Room } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { CLOSED_BY_NEWER_LOGIN, InventoryPlugin, inventoryField } from "colyseus-inventory";
import { controlledStore } from "colyseus-inventory/testing";
import { dice } from "./dice.ts";
import { HOOK_ERROR, STILL_PLAYING } from "./expected-logs.ts";
import { build, catalog, REACH, SIGHT, tithe } from "./game.ts";
import { Model } from "./model.ts";
import { network } from "./network.ts";

const State = schema({ inventory: inventoryField() });

export class Host {
  room;
  model;
  /** Its address on the presence, once it has taken something. */
  address;
  state = "starting";
  /** Until then it hears no other room, and its calls do not reach the store. */
  frozenUntil = 0;
  #run;

  constructor(run, world) {
    [this.#run, this.world] = [run, world];
    const name = `${world}${dice.below(2 ** 31)}`;
    matchMaker.defineRoomType(name, this.#roomClass());
    matchMaker.createRoom(name, {}).then(
      () => (this.state = "running"),
      () => (this.state = "gone"),
    );
  }

  get deaf() {
    return this.state === "crashed" || Date.now() < this.frozenUntil;
  }

  /** Nothing more reaches the store or a client. The room is closed only to free its memory. */
  crash() {
    this.state = "crashed";
    for (const socket of [...network.sockets]) if (socket.roomId === this.room.roomId) socket.cut();
    void this.room.disconnect();
  }

  #store() {
    const run = this.#run;
    const store = controlledStore(run.store);
    const reach = async (method) => {
      if (run.faulty && dice.oneIn(6) && run.count(`slow ${method}`)) await sleep(dice.of([10, 100, 700]));
      while (this.state !== "crashed" && Date.now() < this.frozenUntil) await sleep(50);
    };
    const fails = (name) => run.strikes(name, 60) && run.count(name);
    const sent = new WeakSet();
    store.intercept("save", async (call, save) => {
      // A store never rejects a save that it may have already.
      const again = sent.has(save);
      sent.add(save);
      await reach("save");
      if (this.state === "crashed") return { status: "lost", keys: save.holds.map(({ key }) => key) };
      if (fails("failed save")) throw new Error("The store is down.");
      if (!again && fails("rejected save")) return { status: "rejected", reason: "The store is down." };
      // A new parcel is written without a hold.
      const result = await run.write(call, new Set([...save.holds, ...save.inventories.put].map(({ key }) => key)));
      if (result.status === "lost") run.count("lost save");
      if (fails("unacknowledged save")) throw new Error("The store is down.");
      return result;
    });
    store.intercept("take", async (call, key, _epoch, holder) => {
      this.address = holder;
      await reach("take");
      if (this.state === "crashed") throw new Error("The store is down.");
      const before = await run.store.findHold(key);
      const taken = await call();
      if (taken && before.holder && before.holder !== holder) run.count(`takeover of a ${key.split(":")[0]}`);
      return taken;
    });
    store.intercept("load", async (call) => {
      const stored = await reach("load").then(call);
      this.model?.forget(stored.inventories.map(({ id }) => id));
      return stored;
    });
    return store;
  }

  #roomClass() {
    const [host, run] = [this, this.#run];
    const hook = (name, odds, answer?) => () => {
      if (run.strikes(`throwing ${name}`, odds) && run.count(`throwing ${name}`)) throw new Error(HOOK_ERROR);
      return answer;
    };
    return class extends Room {
      state = new State();
      autoDispose = false;
      positions = new Map();
      /** Session ids, from onJoin to onLeave. */
      playing = new Set();
      /** What the game has shown to whom, as a session id and an inventory's. */
      shown = new Set();
      plugins = definePlugins([
        new InventoryPlugin({
          catalog,
          store: host.#store(),
          template: "player",
          verbs: [tithe, build],
          rules: [hook("rule", 100)],
          trade: { reach: SIGHT },
          parcels: { recipient: (_, to) => to },
          saving: { takeoverMs: 600, timeoutMs: 2000, grantPollMs: 1000 },
          world: {
            save: host.world,
            reach: REACH,
            sight: SIGHT,
            canOpen: hook("canOpen", 300, true),
            position: ({ sessionId }) => this.positionOf(sessionId),
          },
          canTakeOver: () => !(run.strikes("refused takeover", 6) && run.count("refused takeover")) || STILL_PLAYING,
          effects: {
            eat: {
              transact: (tx, { item }) => void (item.quantity > 2 && tx.remove(item.id, { quantity: 1 })),
              handler: hook("effect", 10),
            },
          },
          actions: [{ id: "ponder", label: "Ponder", wait: () => sleep(80), handler: hook("action", 20) }],
          veto: (_, { client }) => run.beforeRequest(this, client.sessionId) ?? hook("veto", 100)(),
        }),
      ]);

      positionOf(sessionId) {
        return { x: this.positions.get(sessionId) ?? 0, y: 0 };
      }

      onCreate() {
        host.room = this;
        const { inventory } = this.plugins;
        host.model = new Model(inventory, run.fail);
        inventory.on("undone", () => run.count("undo"));
        inventory.on("moved", hook("listener", 100));
        inventory.on("commit", (changes) => {
          if (changes.some(({ reason }) => reason === "trade")) run.count("exchange");
        });
        inventory.world.addChest({ id: "box", template: "crate", position: { x: 1, y: 0 } });
        inventory.world.addChest({ id: "own", template: "crate", position: { x: 2, y: 0 }, personal: true });
        inventory.world.addChest({ id: "vault", template: "crate", position: { x: 0, y: 0 }, save: true });
      }

      broadcastPatch() {
        const result = super.broadcastPatch();
        if (host.state === "running") run.afterPatch(this);
        return result;
      }

      onAuth(_client, { user }) {
        return { id: user };
      }

      onJoin({ sessionId }) {
        if (this.playing.size > 0) run.count("late join");
        this.playing.add(sessionId);
      }

      onDrop(client) {
        this.allowReconnection(client, 2).catch(() => {});
      }

      onLeave({ sessionId }, code) {
        const { inventory } = this.plugins;
        const { ok } = inventory.clear({ parent: inventory.player(sessionId).id, container: "basket" });
        if (ok && code === CLOSED_BY_NEWER_LOGIN) run.count("verb in a replaced login's onLeave");
        this.playing.delete(sessionId);
        this.positions.delete(sessionId);
      }

      onDispose() {
        if (host.state !== "crashed") host.state = "gone";
      }
    };
  }
}
