import assert from "node:assert/strict";
import { matchMaker, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { dice } from "./dice.ts";
import { befall } from "./events.ts";
import { isExpected } from "./expected-logs.ts";
import { USERS, WORLDS } from "./game.ts";
import { Host } from "./host.ts";
import { join } from "./join.ts";
import { network } from "./network.ts";
import { request } from "./player-verbs.ts";
import { Run } from "./run.ts";
import { grant, serve } from "./server-verbs.ts";

const STEP_MS = 10;

let run: Run;
const quiet = () => {};
const error = (...parts) =>
  isExpected(parts) || run.fail(new Error(`Logged: ${parts.map((part) => part?.stack ?? part).join(" ")}`));
const transport = new WebSocketTransport({ noServer: true, pingInterval: 0 });
new Server({
  transport,
  greet: false,
  gracefullyShutdown: false,
  logger: { debug: quiet, info: quiet, warn: quiet, error },
});
await matchMaker.accept();
// The decoder reports corruption on the console.
console.warn = (...parts) => /closed unexpectedly/.test(parts[0]) || error(...parts);
console.info = quiet;
network.accept = (far, url) => transport.onConnection(far, { url, headers: {}, socket: {} });
network.inspect = (socket, bytes) => run.inspect(socket, bytes);
const publish = matchMaker.presence.publish.bind(matchMaker.presence);
matchMaker.presence.publish = (topic, message) => {
  const lost =
    topic.startsWith("inventory:") && run.hosts.some(({ deaf, address }) => deaf && topic.endsWith(`:${address}`));
  return lost || publish(topic, message);
};

function step(number) {
  run.hosts = run.hosts.filter(({ state }) => state !== "gone");
  for (const world of WORLDS) {
    if (!run.hosts.some((host) => host.world === world && host.state !== "crashed"))
      run.hosts.push(new Host(run, world));
  }
  const absent = USERS.filter((user) => !run.joining.has(user) && ![...run.players].some((each) => each.user === user));
  if (absent.length > 0 && dice.oneIn(10)) void join(run, dice.of(absent));
  if (run.ledger.grants.size < 40 && dice.oneIn(15)) grant(run, `${number}`).catch(run.fail);
  const player = dice.of([...run.players]);
  if (!player) return;
  request(run, player).catch(run.fail);
  if (dice.oneIn(4)) serve(run, player).catch(run.fail);
  befall(run, player);
}

/** One run from an empty store. Resolves with how often each thing happened, and a hash of their order. */
export async function simulate(steps, pass, countTimers) {
  run = new Run();
  const leftovers = () => ({ timers: countTimers(), topics: matchMaker.presence.subscriptions.eventNames() });
  const atStart = leftovers();
  const advance = async () => {
    network.pump();
    await pass(STEP_MS);
    if (run.failure) throw run.failure;
    run.afterStep();
  };
  const wait = async (ms) => {
    for (let left = ms; left > 0; left -= STEP_MS) await advance();
  };
  for (let number = 0; number < steps; number++) {
    step(number);
    await advance();
  }
  run.faulty = false;
  await wait(12_000);
  const waiting = [...run.players].flatMap(({ inventory }) => inventory.pending());
  assert.deepEqual(waiting, [], "requests were never answered");
  for (const { state, room } of run.hosts) if (state === "running") void room.disconnect();
  await wait(20_000);
  assert.deepEqual(leftovers(), atStart, "closed rooms left something behind");
  return { ...Object.fromEntries(Object.entries(run.counts).sort()), trace: run.trace.digest("hex").slice(0, 12) };
}
