import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { matchMaker, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { neverHappened } from "./coverage.ts";
import { dice } from "./dice.ts";
import { befall } from "./events.ts";
import { isExpected } from "./expected-logs.ts";
import { USERS, WORLDS } from "./game.ts";
import { Host } from "./host.ts";
import { join } from "./join.ts";
import { network } from "./network.ts";
import { request } from "./player-verbs.ts";
import { Run } from "./run.ts";
import { serve } from "./server-verbs.ts";

const STEP_MS = 10;
/** Grants come only at the start, so that inventories do not fill up. */
const GRANT_STEPS = 600;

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
  if (!topic.startsWith("inventory:")) return publish(topic, message);
  const lost = run.lines.get(topic.slice("inventory:".length))?.deaf;
  return lost || (run.strikes("lost message", 60) && run.count("lost message")) || publish(topic, message);
};

/** Opens a room for each world that has none, and brings back those who have left. */
function populate() {
  run.hosts = run.hosts.filter(({ state }) => state !== "gone");
  for (const world of WORLDS) {
    if (!run.hosts.some((host) => host.world === world && host.state !== "crashed"))
      run.hosts.push(new Host(run, world));
  }
  const absent = USERS.filter((user) => !run.joining.has(user) && ![...run.players].some((each) => each.user === user));
  if (absent.length > 0 && dice.oneIn(10)) void join(run, dice.of(absent));
}

function step(number) {
  populate();
  if (number < GRANT_STEPS && dice.oneIn(15)) run.outside.begin("grant", `${number}`);
  if (dice.oneIn(run.wants("edit") ? 15 : 40)) run.outside.begin(dice.oneIn(4) ? "signBank" : "edit", `${number}`);
  const player = dice.of([...run.players]);
  if (!player) return;
  request(run, player).catch(run.fail);
  if (dice.oneIn(3)) serve(run, player).catch(run.fail);
  befall(run, player);
}

/**
 * One run from an empty store. Past `steps` it goes on, up to `mostSteps`, until everything has happened once.
 * Resolves with how often each thing happened, and a hash of their order.
 */
export async function simulate({ steps, mostSteps }, pass, countTimers) {
  run = new Run();
  const leftovers = () => ({ timers: countTimers(), topics: matchMaker.presence.subscriptions.eventNames() });
  const atStart = leftovers();
  const advance = async () => {
    network.pump();
    await pass(STEP_MS);
    if (run.failure) throw run.failure;
    run.afterStep();
  };
  const wait = async (ms, until = () => false) => {
    for (let left = ms; left > 0 && !until(); left -= STEP_MS) await advance();
  };
  const closeRooms = () => {
    for (const host of run.hosts) if (host.state === "running") host.close();
  };
  for (let number = 0; number < mostSteps; number++) {
    if (number >= steps && number % 100 === 0 && neverHappened(run.counts).length === 0) break;
    step(number);
    await advance();
  }
  run.faulty = false;
  const waiting = () => [...run.players].flatMap(({ inventory }) => inventory.pending());
  const isQuiet = () => waiting().length + run.outside.busy + run.joining.size === 0;
  await wait(20_000, () => isQuiet() && run.hosts.every(({ state, line }) => state !== "starting" && !line.deaf));
  assert.deepEqual([waiting(), run.outside.busy], [[], 0], "requests were never answered");

  // In new rooms, every parcel and deposit must reach a player.
  closeRooms();
  const { underWay } = run.ledger.parcels;
  await wait(30_000, () => underWay.size === 0 || void populate());
  assert.deepEqual([...underWay.keys()], [], "parcels or deposits never came");
  await wait(20_000, () => isQuiet() && run.hosts.every(({ state }) => state !== "starting"));
  closeRooms();
  await wait(20_000, () => isDeepStrictEqual(leftovers(), atStart));
  assert.deepEqual(leftovers(), atStart, "closed rooms left something behind");
  return { ...Object.fromEntries(Object.entries(run.counts).sort()), trace: run.trace.digest("hex").slice(0, 12) };
}
