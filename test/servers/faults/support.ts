import { on } from "node:events";
import { Client } from "@colyseus/sdk";
import { connectInventory } from "colyseus-inventory/client";
import fc from "fast-check";
import { value } from "../../support/game.ts";
import { runScript } from "../../support/process.ts";
import { afterTest } from "../../support/server.ts";
import { openStore } from "../support/stores.ts";

export const USERS = ["alice", "bob", "carol"];

/** Three players' starting coins, two chests' and those on the ground, and one bag. */
export const ALL_UNITS = { coin: 3 * 10 + 2 * 10 + 250, bag: 1 };

export async function startProcess(settings) {
  const script = runScript(new URL("game-server.ts", import.meta.url), { env: { GAME: JSON.stringify(settings) } });
  const { port, rooms, processId } = JSON.parse((await script.printed(/^\{"ready".*\}$/m))[0]).ready;
  return {
    ...script,
    processId,
    lines: () => (script.output().match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line)),
    async command(name) {
      script.child.send(name);
      // Colyseus sends messages of its own on this channel.
      for await (const [message] of on(script.child, "message")) if (message.answers === name) return message.result;
    },
    async join(user, room = "game") {
      const connection = await new Client(`ws://127.0.0.1:${port}`).joinById(rooms[room], { user });
      connection.reconnection.enabled = false;
      const closed = new Promise((resolve) => connection.onLeave(resolve));
      const inventory = await connectInventory(connection);
      return { user, connection, inventory, closed, own: { parent: inventory.id }, answered: 0 };
    },
  };
}

/** The store as a tool opens it, beside the game's processes. */
export async function inspect(config) {
  const { store, close } = await openStore({ ...config, rooms: false });
  afterTest(close);
  return store;
}

/** Counted from the raw rows, so that nothing which a load would repair can hide. */
export async function storedUnits(store, keys = ["world:island", ...USERS.map((user) => `player:${user}`)]) {
  const units = {};
  for (const key of keys)
    for (const { kind, quantity } of (await store.load(key)).items) units[kind] = (units[kind] ?? 0) + quantity;
  return units;
}

export function seeded(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 10_007 });
  let next = 0;
  return (count) => numbers[next++ % numbers.length] % count;
}

/**
 * Passes items between the player, the chests and the ground, one request at a time, until told to stop or cut off.
 * Each of these verbs changes something if it succeeds, and `player.answered` counts the successes.
 */
export async function play(player, below, goOn = () => true) {
  const { inventory } = player;
  const pick = (list) => list[below(list.length || 1)];
  const parents = [inventory.id, value(await inventory.open("left")), value(await inventory.open("right"))];
  player.playing = (async () => {
    while (goOn()) {
      const from = pick(parents);
      const { id = "none", quantity = 1 } = pick(inventory.items(from)) ?? {};
      const to = { parent: pick(parents.filter((parent) => parent !== from)) };
      const outcome = await pick([
        () => inventory.move(id, to),
        () => inventory.move(id, to, { quantity: 1 + below(quantity) }),
        () => inventory.split(id, { quantity: 1 + below(quantity) }),
        () => inventory.drop(id, { quantity: 1 + below(quantity) }),
        () => inventory.pickUp(pick(inventory.worldItems())?.id ?? "none"),
        () => inventory.pickUp(pick(inventory.worldItems())?.id ?? "none", { to }),
      ])();
      if (outcome.ok) {
        player.answered++;
        player.onAnswer?.();
      }
      if (outcome.code === "disconnected") return;
    }
  })();
}

/** Resolves when the players have had this many more successes between them. */
export function successes(players, count) {
  let left = count;
  return new Promise((resolve) => {
    for (const player of players) player.onAnswer = () => --left === 0 && resolve();
  });
}
