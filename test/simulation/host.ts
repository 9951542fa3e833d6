// One room, as if in a process of its own that can freeze or crash, with an unreliable line to the store.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { definePlugins, matchMaker, Room } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { CLOSED_BY_NEWER_LOGIN, InventoryPlugin, inventoryField } from "colyseus-inventory";
import { followPlayers } from "./conduct.ts";
import { dice } from "./dice.ts";
import { HOOK_ERROR, STILL_PLAYING } from "./expected-logs.ts";
import { build, catalog, endorse, PENDING_PARCELS, REACH, RETURN_MS, SAVING, SIGHT, tithe } from "./game.ts";
import { Line } from "./line.ts";
import { MARKET } from "./market.ts";
import { Model } from "./model.ts";
import { network } from "./network.ts";

const State = schema({ inventory: inventoryField() });

export class Host {
  room;
  model;
  state = "starting";
  line;
  #run;

  constructor(run, world) {
    [this.#run, this.world, this.line] = [run, world, new Line(run)];
    this.line.onLoad = ({ inventories }) => this.model?.forget(inventories.map(({ id }) => id));
    const name = `${world}${dice.below(2 ** 31)}`;
    matchMaker.defineRoomType(name, this.#roomClass());
    matchMaker.createRoom(name, {}).then(
      () => (this.state = "running"),
      () => (this.state = "gone"),
    );
  }

  /** Nothing more reaches the store or a client. The room is closed only to free its memory. */
  crash() {
    [this.state, this.line.crashed] = ["crashed", true];
    for (const socket of [...network.sockets]) if (socket.roomId === this.room.roomId) socket.cut();
    void this.room.disconnect();
  }

  close() {
    this.state = "closing";
    void this.room.disconnect();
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
      /** The name of each bank that has been opened here, by its inventory's id. */
      banks = new Map();
      plugins = definePlugins([
        new InventoryPlugin({
          catalog,
          store: host.line.store,
          template: "player",
          verbs: [tithe, build, endorse],
          rules: [hook("rule", 100)],
          trade: { reach: SIGHT },
          parcels: { recipient: (_, to) => to, returnAfterMs: RETURN_MS },
          market: MARKET,
          limits: { pendingParcels: PENDING_PARCELS },
          saving: SAVING,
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
        followPlayers(run, inventory);
        // Unsaved, so what players put there is a deposit.
        assert.ok(inventory.createInventory("depot", "crate").ok);
        inventory.on("inventoryTaken", () => run.count("extra inventory taken"));
        inventory.on("undone", () => run.count("undo"));
        inventory.on("moved", hook("listener", 100));
        inventory.on("commit", (changes) => {
          if (changes.some(({ reason }) => reason === "trade")) run.count("exchange");
          for (const { reason, item, inventory: id } of changes) {
            if (reason === "spoiled" || reason === "expired") run.count(reason);
            if (reason === "station" && item.kind === "ingot")
              run.count(item.place.parent === id ? "smelted in a chest" : "smelted");
          }
        });
        inventory.world.addChest({ id: "box", template: "crate", position: { x: 1, y: 0 } });
        inventory.world.addChest({ id: "kiln", template: "kiln", position: { x: 1, y: 0 } });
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
        void this.plugins.inventory.shops.open(sessionId, "mint");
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
