// Two rooms that differ only in secrets get the same requests, and must send their clients the same bytes.

import assert from "node:assert/strict";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createCatalog } from "colyseus-inventory";
import { Choices, randomRequests } from "../../src/testing/random-requests.ts";
import { give, HERE, join, openTrade, startGame, value } from "../support/game.ts";
import { PAUSED } from "../support/paused.ts";
import { curse, effects, release } from "./secret-game.ts";

const STEPS = 150;
const KINDS = ["potion", "dust", "dust", "wand", "bag"];
const catalog = release(curse);
const start = (options = {}) => startGame({ catalog, template: "hero", effects, trade: {}, ...options });

/** Returns all that the clients received, step by step. `secret` gives an item's next secret fields. */
async function play(seed, secret) {
  const { room, plugin, world } = await start({ limits: { requestsPerSecond: Infinity } });
  const connect = (options) => join(room, {}, { catalogCache: new Map(), ...options });
  const players = [await connect({}), await connect({ fragments: [curse], predict: true })];
  const chest = value(world.addChest({ id: "box", template: "crate", position: HERE })).inventory;
  await Promise.all(players.map(({ caughtUp }) => caughtUp()));
  room.patchRate = PAUSED;
  const choices = new Choices(seed);
  const log = [];
  const worked = new Set();
  for (const { wire } of players) wire.forget();
  for (let step = 0; step < STEPS; step++) {
    const roots = [chest, ...players.map(({ own }) => own.parent)];
    const held = [...roots.flatMap((id) => plugin.items(id)), ...players[0].inventory.worldItems()];
    for (const { id, kind } of held.toReversed()) if (kind !== "bag") value(plugin.setState(id, secret()));
    if (step < 12 || step % 6 === 0) {
      const kind = choices.of(KINDS);
      const state = kind === "bag" ? {} : secret();
      plugin.add(kind, { parent: choices.of(roots) }, { quantity: 1 + choices.below(3), state });
    }

    const player = choices.of(players);
    const { inventory, own } = player;
    const pick = (kind) => choices.of(inventory.items(own.parent).filter((item) => item.kind === kind))?.id ?? "";
    const requests = randomRequests(
      player,
      players.filter((other) => other !== player),
      choices,
    );
    const [verb, send] = choices.of([
      ...Object.entries(requests),
      ...Array(3).fill(["trade", requests.trade]),
      ["craft", () => inventory.craft("brew", own)],
      ["use", () => inventory.use(pick("potion"))],
      ["stack", () => inventory.move(pick("dust"), inventory.item(pick("dust"))?.place ?? own)],
    ]);
    const outcome = send();
    // The server has the request when the ping returns, so patches fall in the same places in both rooms.
    await ping(player);
    for (let patch = 0; patch < 4; patch++) {
      await nextTurn();
      room.broadcastPatch();
    }
    if ((await outcome).ok) worked.add(verb);
    await Promise.all(players.map(ping));
    log.push({ step, verb, received: players.map(({ wire }) => comparable(wire.received(), players)) });
    for (const { wire } of players) wire.forget();
  }
  return { log, worked };
}

/** Without what is random: session ids, and the transport's keep-alive frames. */
function comparable(bytes, players) {
  const text = bytes.toString("latin1").replaceAll("\x89\x00", "");
  return players.reduce((rest, { sessionId }, index) => rest.replaceAll(sessionId, index), text);
}

function ping({ connection }) {
  return new Promise((done) => connection.ping(done));
}

describe("a serverOnly field", () => {
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 2); seed++) {
    it(`changes no byte that a client receives in random play (seed ${seed})`, async () => {
      const secrets = new Choices(`secrets ${seed}`);
      const plain = await play(seed, () => ({}));
      const cursed = await play(seed, () => secrets.of([{}, { curse: undefined }, { curse: "a" }, { curse: "bb" }]));
      for (const [step, seen] of plain.log.entries()) assert.deepEqual(cursed.log[step], seen);
      assert.ok(plain.worked.size >= 8, `only ${[...plain.worked]} worked`);
    });
  }

  it("voids no acceptance of a trade, and goes with the item", async () => {
    const { room, plugin } = await start();
    const [alice, bob] = [await join(room), await join(room)];
    const wand = give(plugin, "wand", alice.own);
    await openTrade(alice, bob, [wand]);
    value(await bob.inventory.trade.accept());
    value(plugin.setState(wand.id, { curse: "hex" }));
    assert.deepEqual(plugin.player(bob.sessionId).trade.state().theirs.items[0].state, { curse: "hex" });
    value(await alice.inventory.trade.accept());
    assert.deepEqual(plugin.items(bob.own.parent)[0].state, { curse: "hex" });
  });

  it("aborts no action, which then gets the item as it is", async () => {
    const [asked, decided] = [Promise.withResolvers(), Promise.withResolvers()];
    const read = { wait: () => asked.resolve() ?? decided.promise, handler: ({ item }) => item.state.curse };
    const { room, plugin } = await start({ effects: { ...effects, read } });
    const { inventory, own } = await join(room);
    const scroll = give(plugin, "scroll", own);
    const used = inventory.use(scroll.id);
    await asked.promise;
    value(plugin.setState(scroll.id, { curse: "hex" }));
    decided.resolve();
    assert.equal(value(await used), "hex");
  });

  it("is in no state that a handler returns, however it is wrapped", async () => {
    const handler = ({ item }) => ({
      ...item,
      copies: [item, item.state, { id: item.id, state: item.state }],
      curse: "told",
    });
    const { room, plugin } = await start({ actions: [{ id: "look", label: "Look", handler }] });
    const { inventory, own } = await join(room);
    const wand = give(plugin, "wand", own, { state: { curse: "hex", name: "Ash" } });
    const state = { name: "Ash" };
    assert.deepEqual(value(await inventory.act(wand.id, "look")), {
      ...wand,
      state,
      copies: [{ ...wand, state }, state, { id: wand.id, state }],
      curse: "told",
    });
  });

  it("is neither quoted nor measured by a refusal", async () => {
    const actions = [
      {
        id: "boost",
        label: "",
        transact: (tx, { item }) => tx.setState(item.id, { strength: item.state.strength + 70 }),
      },
      {
        id: "name",
        label: "",
        transact: (tx, { item, params }) => tx.setState(item.id, { name: "x".repeat(params.n) }),
      },
    ].map((action) => ({ ...action, label: action.id }));
    const { room, plugin } = await start({ actions });
    const { inventory, own } = await join(room);
    const answers = [];
    for (const state of [{ strength: 1 }, { strength: 8, curse: "x".repeat(3000) }]) {
      const { id } = give(plugin, "wand", own, { state });
      const named = [await inventory.act(id, "name", { n: 4000 }), await inventory.act(id, "name", { n: 4090 })];
      answers.push([await inventory.act(id, "boost"), ...named]);
    }
    assert.deepEqual(answers[1], answers[0]);
    assert.deepEqual(
      answers[0].map(({ code }) => code),
      ["bad_request", undefined, "bad_request"],
    );
  });

  it("of a recipe's output leaves the catalog and its hash as they are", async () => {
    const seen = [];
    for (const state of [undefined, { curse: "hex" }]) {
      const files = {
        items: [{ kind: "wand", name: "Wand", tags: { "game/curse": {} } }],
        inventories: [{ id: "hero", containers: { main: { slots: 1 } } }],
        recipes: [{ id: "carve", inputs: [], outputs: [{ kind: "wand", state }] }],
      };
      const { room } = await start({ catalog: createCatalog(files, { fragments: [curse] }), effects: {} });
      const { inventory, connection } = await join(room);
      seen.push([connection.state.inventory.catalog.hash, inventory.catalog.recipes]);
    }
    assert.deepEqual(seen[1], seen[0]);
  });

  it("lets a client without the fragment foresee that stacks stay apart", async () => {
    const { room, plugin } = await start();
    const { inventory, own, caughtUp } = await join(room);
    const [first, second] = [give(plugin, "dust", own), give(plugin, "dust", own)];
    await caughtUp();
    const foreseen = inventory.can((tx) => tx.move(first.id, second.place));
    assert.equal(foreseen.code, "occupied");
    assert.deepEqual(await inventory.move(first.id, second.place), foreseen);
  });
});
