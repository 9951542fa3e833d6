// Colyseus and its SDK take the clock and WebSocket as they load, so those are replaced before they are imported.
import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import FakeTimers from "@sinonjs/fake-timers";
import { dice } from "./dice.ts";
import { ClientSocket } from "./network.ts";

const [seed, steps, mostSteps = steps] = process.argv.slice(2).map(Number);
dice.reseed(seed);

const nextTurn = setImmediate;
const toFake = ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "setImmediate", "Date", "performance"];
const clock = FakeTimers.install({ now: Date.parse("2030-01-01"), toFake });
// In fake-timers 15.5, `refresh` on a pending timer disorders the queue, and other timers then never fire.
globalThis.setTimeout = (...args) => {
  const timer = clock.setTimeout(...args);
  const { refresh } = timer;
  timer.refresh = () => {
    clearTimeout(timer);
    return refresh.call(timer);
  };
  return timer;
};
crypto.randomUUID = () => `${dice.below(2 ** 31)}-${dice.below(2 ** 31)}`;
Math.random = () => dice.below(2 ** 31) / 2 ** 31;
syncBuiltinESMExports();
globalThis.WebSocket = ClientSocket;
const { simulate } = await import("./simulation.ts");

let escaped: unknown;
for (const name of ["uncaughtException", "unhandledRejection"]) process.on(name, (error) => (escaped ??= error));
async function pass(ms) {
  await new Promise(nextTurn);
  clock.tick(ms);
  await new Promise(nextTurn);
  if (escaped) throw escaped;
}

try {
  console.log(JSON.stringify({ seed, ...(await simulate({ steps, mostSteps }, pass, () => clock.countTimers())) }));
  process.exit(0);
} catch (error) {
  console.error(error);
  process.exit(1);
}
