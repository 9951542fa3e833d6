// What can happen to a player, their line or their room.
import { StateView } from "@colyseus/schema";
import { dice } from "./dice.ts";
import { WORTH } from "./game.ts";
import { Host } from "./host.ts";
import { join } from "./join.ts";
import { network } from "./network.ts";

function freeze({ line }, ms) {
  line.frozenUntil = Math.max(line.frozenUntil, Date.now() + ms);
  return true;
}

/** Each has its chance at every step, as one in so many, and is counted only if it returns that it took effect. */
const EVENTS = {
  walk: [15, (_, { host, sessionId }) => host.room.positions.set(sessionId, dice.of([0, 0, 1, 1, 2, 3, 7]))],
  delay: [
    200,
    (_, { sessionId }) => Object.assign(network.socketOf(sessionId) ?? {}, { delayMs: dice.of([0, 20, 300]) }).far,
  ],
  "cut line": [
    150,
    (_, { sessionId }) => {
      const socket = network.socketOf(sessionId);
      socket?.cut();
      return socket;
    },
  ],
  leave: [400, (_, { connection }) => connection.connection.isOpen && connection.leave()],
  "second login": [400, (run, { user }) => join(run, user)],
  "replaced view": [
    100,
    (_, { host, sessionId }) =>
      Object.assign(host.room.clients.get(sessionId) ?? {}, { view: new StateView() }).sessionId,
  ],
  freeze: [650, (run, { host, user }) => freeze(host, dice.of([300, 1500, 3000])) && join(run, user)],
  "rival room": [
    2000,
    (run, { host }) => freeze(host, dice.of([300, 1500, 3000])) && run.hosts.push(new Host(run, host.world)),
  ],
  "freeze outside": [1500, ({ outside }) => outside.busy > 0 && freeze(outside, dice.of([300, 1500, 3000]))],
  "crash outside": [1000, ({ outside }) => outside.busy > 0 && (outside.crash() ?? true)],
  "closed room": [3000, (_, { host }) => host.close() ?? true],
  "closed room with deposits": [
    1000,
    (run, { host }) =>
      run.wants("returned deposit") &&
      host.room.plugins.inventory.items("depot").some(({ kind }) => WORTH[kind] > 0) &&
      (host.close() ?? true),
  ],
  crash: [1500, (_, { host }) => host.crash() ?? true],
};

export function befall(run, player) {
  for (const [name, [odds, happen]] of Object.entries(EVENTS)) {
    if (player.host.state === "running" && run.strikes(name, odds) && happen(run, player)) run.count(name);
  }
}
