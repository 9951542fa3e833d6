import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { InventoryPlugin, inventoryField, memoryStore } from "colyseus-inventory";
import { assertInSync, testPlayer } from "colyseus-inventory/testing";
import fc from "fast-check";
import { catalog } from "../support/catalog.ts";
import { joinPlain } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { createRoom } from "../support/server.ts";

/** Set SEEDS to play more games than the usual few. */
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 6) }, (_, index) => index + 1);
const PATCHES = 60;

const Point = schema({ x: t.number(), secret: t.number().view(), tagged: t.number().view(1) });
const Unit = schema({
  hp: t.number(),
  plan: t.number().view(),
  orders: t.number().view(2),
  aim: t.number().unreliable(),
  flash: t.number().patchOnly(),
  at: t.ref(Point),
  goal: t.ref(Point).view(),
  path: t.array("number").view(1),
});
const Bullet = schema({ x: t.number() });
const Input = schema({ x: t.number() });

const BEFORE = {
  round: t.number(),
  traitor: t.number().view(),
  code: t.number().view(1),
  wind: t.number().unreliable(),
  shout: t.number().patchOnly(),
  mapSeed: t.number().fullStateOnly(),
  angle: t.angle(),
  units: t.map(Unit),
};
const AFTER = {
  spies: t.map(Unit).view(),
  squad: t.map(Unit).view(2),
  boss: t.ref(Point).view(),
  log: t.array("number"),
  votes: t.map("number").view(),
  marks: t.set("number"),
  pile: t.collection(Bullet),
  bullets: t.stream(Bullet),
  sparks: t.map(Bullet).stream(),
};

/** One game, whose patches the test sends. */
async function startRoom(withPlugin: boolean, { timed, viewOnJoin }) {
  const State = schema({ ...BEFORE, ...(withPlugin && { inventory: inventoryField() }), ...AFTER });
  const inventory = () => new InventoryPlugin({ catalog, store: memoryStore(), template: "starter" });
  /** Views are kept, as one that is collected changes how streams are sent. */
  const views = [];
  const newView = () => views[views.push(new StateView(true)) - 1];
  const room = await createRoom(
    class extends Room {
      state = new State();
      patchRate = 1e9;
      autoDispose = false;
      plugins = definePlugins(withPlugin ? [inventory()] : []);
      onCreate() {
        if (timed) this.defineInput(Input);
      }
      onJoin(client) {
        this.onReconnect(client);
        if (viewOnJoin) client.view = newView().subscribe(this.state.bullets);
      }
      onReconnect(client) {
        // WebSockets have no channel for unreliable fields.
        client.rawUnreliable = (bytes) => client.raw(Buffer.from(bytes));
      }
      onDrop(client) {
        this.allowReconnection(client, 20).catch(() => {});
      }
    },
  );
  const players = [];
  const stateOf = ({ connection }) => new Promise((resolve) => connection.onStateChange.once(resolve));
  const online = () => players.filter(({ rejoin }) => !rejoin);
  const clientOf = (index) => room.clients.get(players[index]?.sessionId);
  return {
    room,
    State,
    views,
    newView,
    players,
    clientOf,
    async join() {
      const player = await joinPlain(room);
      players.push(player);
      await stateOf(player);
    },
    async dropOrRejoin(index) {
      const player = players[index];
      if (player.rejoin) {
        player.rejoin();
        player.rejoin = undefined;
        return void (await stateOf(player));
      }
      const noticed = new Promise((resolve) => clientOf(index).ref.once("close", resolve));
      const dropped = new Promise((resolve) => player.connection.onDrop.once(resolve));
      player.wire.barrier = new Promise((resolve) => Object.assign(player, { rejoin: resolve }));
      player.wire.cut();
      await Promise.all([noticed, dropped]);
    },
    /** Resolves with the game's state as each client has it when a message sent `afterNextPatch` arrives. */
    patch() {
      const states = online().map(
        ({ connection }) =>
          new Promise((resolve) => {
            const stop = connection.onMessage("patched", () => {
              stop();
              resolve({ ...connection.state.toJSON(), inventory: undefined });
            });
          }),
      );
      room.broadcast("patched", 0, { afterNextPatch: true });
      room.broadcastPatch();
      return Promise.all(states);
    },
  };
}

const pick = (list, number) => [...list][number % ([...list].length || 1)];
const unitsOf = ({ units, spies, squad }) => [...units.values(), ...spies.values(), ...squad.values()];
const bulletsOf = ({ bullets, sparks }) => [...bullets.toArray(), ...sparks.values()];

/** Each takes the state and two random numbers. */
const CHANGES = [
  ...Object.keys(BEFORE)
    .filter((name) => name !== "units")
    .map((name) => (state, a) => Reflect.set(state, name, a % 1000)),
  (state, a, b) => state[pick(["units", "spies", "squad"], a)].set(`u${b}`, new Unit({ hp: 1, plan: 2, orders: 3 })),
  (state, a, b) => {
    const map = state[pick(["units", "spies", "squad"], a)];
    if (map.size > 2) map.delete(pick(map.keys(), b));
  },
  (state, a, b) => pick(unitsOf(state), a)?.assign({ [pick(["hp", "plan", "orders", "aim", "flash"], b)]: b }),
  (state, a, b) => pick(unitsOf(state), a)?.[pick(["at", "goal"], b)].assign({ x: a, secret: b, tagged: a }),
  (state, a, b) => pick(unitsOf(state), a)?.path.push(b),
  ({ boss }, a, b) => boss.assign({ x: a, secret: b, tagged: b }),
  ({ log }, a) => (a % 3 ? log.push(a) : log.shift()),
  ({ votes }, a, b) => votes.set(`v${a % 4}`, b),
  ({ marks }, a) => marks.delete(a % 5) || marks.add(a % 5),
  ({ pile }, a) => pile.add(new Bullet({ x: a })),
  ({ bullets }, a) => Array.from({ length: a % 40 }, (_, x) => bullets.add(new Bullet({ x }))),
  ({ bullets }, a) => bullets.size > 0 && bullets.remove(pick(bullets.toArray(), a)),
  ({ sparks }, a) => sparks.set(`s${a}`, new Bullet({ x: a })),
  (state, a, b) => pick(bulletsOf(state), a)?.assign({ x: b }),
];

/** Each takes a client that has a view, the state and a random number. */
const VIEW_CHANGES = [
  ({ view }, state, a) => view.add(state, pick([undefined, 1, 2], a)),
  ({ view }, state, a) => view.has(state) && view.remove(state, pick([undefined, 1], a)),
  ({ view }, state, a) =>
    unitsOf(state).length > 0 && view.add(pick(unitsOf(state), a), pick([undefined, 1, 2], a >> 8)),
  ({ view }, { spies }, a) =>
    spies.size > 0 && view.has(pick(spies.values(), a)) && view.remove(pick(spies.values(), a)),
  ({ view }, { boss }) => view.add(boss),
  ({ view }, state, a) => view.subscribe(state[pick(["bullets", "sparks", "spies"], a)]),
  ({ view }, { bullets }) => view.unsubscribe(bullets),
  ({ view }) => view.clear(),
  (client) => {
    client.view.dispose();
    client.view = undefined;
  },
];

describe("the game's own state", () => {
  for (const seed of SEEDS) {
    const views = ["no views", "views from onJoin", "views assigned late"][seed % 3];
    it(`is the same on each client with and without the plugin (seed ${seed}, ${views})`, async () => {
      const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 5000 });
      const next = () => numbers.pop();
      const options = { timed: seed % 2 === 0, viewOnJoin: views === "views from onJoin" };
      const games = [await startRoom(false, options), await startRoom(true, options)];
      const [bare, ours] = games;
      // Colyseus has faults of its own, as in sending a late joiner changes to stream elements that it never had.
      const complaints = () => takeLogs().match(/^"refId" not found|^@colyseus\/schema.*|^\w*Error.*/gm);
      let unswept = false;
      const both = async (act, when = "on joining") => {
        const expected = [await act(bare), complaints()];
        assert.deepEqual([await act(ours), complaints()], expected, when);
        unswept ||= /sweep skipped/.test(`${expected[1]}`);
        return expected[0];
      };
      const plugin = ours.room.plugins.inventory;
      const filled = new Set();

      if (seed % 4 === 1) for (const { room, State } of games) room.state = new State({ round: 1 });
      await both((game) => game.join());
      for (let patch = 0; patch < PATCHES; patch++) {
        const who = next() % bare.players.length;
        const event = next() % 12;
        if (event === 0 && bare.players.length < 4) await both((game) => game.join());
        if (event === 1 || (event < 5 && bare.players[who].rejoin)) await both((game) => game.dropOrRejoin(who));

        for (let left = next() % 6; left > 0; left--) {
          const [change, a, b] = [pick(CHANGES, next()), next(), next()];
          for (const { room } of games) change(room.state, a, b);
        }
        if (views !== "no views" && patch > 10 && bare.clientOf(who) && next() % 2) {
          const [change, a] = [pick(VIEW_CHANGES, next()), next()];
          for (const { room, clientOf, newView } of games) {
            clientOf(who).view ??= newView();
            change(clientOf(who), room.state, a);
          }
        }
        if (next() % 2) {
          const parent = plugin.player(ours.players[who].sessionId).id;
          const items = plugin.items(parent);
          if (items.length > 5) plugin.remove(pick(items, next()).id);
          else plugin.add("gem", { parent }, { state: { patch } });
        }

        const states = await both((game) => game.patch(), `after patch ${patch}`);
        const [theirViews, ourViews] = games.map(({ room, views }) =>
          room.clients.map(({ view }) => view && [views.indexOf(view), view.items.length, view.has(room.state)]),
        );
        assert.deepEqual(ourViews, theirViews);
        assert.deepEqual(ours.room.state.toJSON(), bare.room.state.toJSON());
        for (const state of states) for (const name in state) filled.add(name);
      }

      assert.ok(filled.has("bullets") && filled.has("units"));
      for (const [index, { rejoin }] of ours.players.entries())
        if (rejoin) await both((game) => game.dropOrRejoin(index));
      // After a full state that it could not decode whole, a client keeps what was deleted until it gets another.
      for (const index of unswept ? ours.players.keys() : []) {
        for (const { clientOf } of games) clientOf(index).view = undefined;
        for (const step of ["on dropping", "on rejoining"]) await both((game) => game.dropOrRejoin(index), step);
      }
      for (let left = 10; left > 0; left--) await both((game) => game.patch(), "as the streams drain");
      ours.room.patchRate = 4;
      for (const { connection } of ours.players) await assertInSync(plugin, await testPlayer(connection));
    });
  }
});
