import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { ClientState, matchMaker, Protocol, Server } from "@colyseus/core";
import { StateView } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { memoryStore } from "colyseus-inventory";
import { assertInvariants, testPlayer } from "colyseus-inventory/testing";
import { randomRequests } from "../../src/testing/random-requests.ts";
import { dice } from "./dice.ts";
import { USERS, WORLDS, WORTH } from "./game.ts";
import { HOOK_ERROR, Host } from "./host.ts";
import { Ledger } from "./ledger.ts";
import { network } from "./network.ts";
import { allowedView, clientView, marksIn } from "./sight.ts";

const STEP_MS = 10;
/** What the injected faults make a server say. Anything else in its log fails the run. */
const EXPECTED_ERRORS = new RegExp(
  `${HOOK_ERROR}|The store is down|No answer came|Inventory: |seat reservation expired|taken this room's world|cannot be opened|could not be saved|disposing|reconnection`,
  "i",
);

let run: Run;
const quiet = () => {};
const error = (...parts) =>
  EXPECTED_ERRORS.test(parts.join(" ")) ||
  run.fail(new Error(`Logged: ${parts.map((part) => part?.stack ?? part).join(" ")}`));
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

class Run {
  store = memoryStore();
  ledger = new Ledger(this.store);
  hosts = [];
  players = new Set();
  joining = new Set();
  faulty = true;
  failure;
  counts = {};
  trace = createHash("sha256");
  #writing = Promise.resolve();
  /** By session id: the marks in what it was last allowed to see, and those in state frames since. */
  #marks = new Map();

  count(name) {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
    this.trace.update(name);
    return true;
  }

  fail = (error) => {
    this.failure ??= error;
  };

  /** One write at a time, each followed by the ledger's check. */
  write(call, keys) {
    const result = this.#writing.then(call);
    this.#writing = result.then(() => this.ledger.checkStore(keys)).catch(this.fail);
    return this.#writing.then(() => result);
  }

  inspect({ sessionId }, bytes) {
    const text = Buffer.from(bytes).toString("latin1");
    if (text.includes("SERVER-ONLY")) this.fail(new Error("A frame has a server-only field."));
    const marks = this.#marksOf(sessionId);
    if (bytes[0] === Protocol.ROOM_STATE_PATCH) marks.sent.push(...marksIn(text));
    if (bytes[0] === Protocol.ROOM_STATE && marksIn(text).some((mark) => !marks.allowed.has(mark))) {
      this.fail(new Error("A full state has an item that the client may not see."));
    }
  }

  /** What each client may see now travels behind the patch, and is compared when it arrives. */
  afterPatch(room) {
    const plugin = room.plugins.inventory;
    // A player whom a newer login has replaced can be shown nothing, not even their own inventory.
    const active = [...room.playing].filter((id) => plugin.show(id, plugin.player(id).id).ok);
    for (const sessionId of active) {
      const allowed = allowedView(room, sessionId, active);
      const marks = this.#marksOf(sessionId);
      marks.allowed = new Set(marksIn(allowed));
      assert.deepEqual(
        marks.sent.splice(0).filter((mark) => !marks.allowed.has(mark)),
        [],
        "a patch has what the client may not see",
      );
      if (room.clients.get(sessionId)?.state !== ClientState.JOINED) continue;
      network.socketOf(sessionId)?.later("down", () => {
        const player = [...this.players].find((each) => each.sessionId === sessionId);
        if (!player || (player.predict && player.inventory.pending().length > 0)) return;
        const seen = clientView(player, active);
        if (seen !== allowed) assert.deepEqual(JSON.parse(seen), JSON.parse(allowed));
        this.count("view");
      });
    }
    for (const { sessionId } of room.clients.filter((client) => !active.includes(client.sessionId))) {
      assert.deepEqual(this.#marksOf(sessionId).sent, [], "a client that is not playing was sent items");
    }
    const players = active.map((id) => plugin.player(id));
    if (dice.oneIn(4))
      assertInvariants(plugin, new Set(players.flatMap((each) => [each, ...each.opened()].map(({ id }) => id))));
  }

  #marksOf(sessionId) {
    if (!this.#marks.has(sessionId)) this.#marks.set(sessionId, { allowed: new Set(), sent: [] });
    return this.#marks.get(sessionId);
  }
}

async function join(user) {
  const host = dice.of(run.hosts.filter(({ state }) => state === "running"));
  if (!host) return;
  const [own, predict] = [run, dice.oneIn(2)];
  own.joining.add(user);
  try {
    const seat = await matchMaker.joinById(host.room.roomId, { user });
    const connection = await new Client("ws://127.0.0.1").consumeSeatReservation(seat);
    Object.assign(connection.reconnection, { minUptime: 0, minDelay: 50, maxDelay: 400, maxRetries: 3 });
    connection.onError(quiet);
    const player = {
      user,
      host,
      predict,
      connection,
      ...(await testPlayer(connection, {
        predict,
        onError: (error) => /logged in|left the room/.test(error) || own.fail(error),
      })),
    };
    connection.onLeave(() => own.players.delete(player));
    own.players.add(player);
    own.count("join");
  } catch {
    own.count("refused join");
  }
  own.joining.delete(user);
}

async function grant(key) {
  const kind = dice.of(["coin", "coin", "sword", "helmet", "bag", "bag"]);
  const item = kind === "coin" ? { kind, quantity: 50 } : { kind, state: { mark: `MARK${key}` } };
  const [owner, { ledger }] = [dice.of(USERS), run];
  const once = async () => {
    assert.ok((await ledger.outside.grant(owner, [item], { key })).ok);
    ledger.grants.set(key, WORTH[kind] * (item.quantity ?? 1));
  };
  await run.write(once, []);
  await run.write(once, []);
}

async function request(player) {
  const { inventory, user } = player;
  const { ledger } = run;
  const some = (kind) => dice.of(inventory.items(inventory.id).filter((item) => item.kind === kind))?.id ?? "";
  const others = [...run.players].filter((each) => each !== player && each.host === player.host);
  const { trade: _, ...moves } = randomRequests(player, others, dice);
  const receipts = ledger.receipts.get(user);
  const trade = () => {
    const { status, askedBy, mine } = inventory.trade.state();
    const asker = others.find(({ sessionId }) => askedBy.includes(sessionId));
    if (status !== "open") return inventory.trade.request((asker ?? dice.of(others))?.sessionId ?? "");
    if (dice.oneIn(20)) return inventory.trade.cancel();
    return mine.items.length === 0 && dice.oneIn(2)
      ? inventory.trade.offer([some(dice.of(["coin", "bag", "sword"]))])
      : inventory.trade.accept();
  };
  const verbs = {
    ...moves,
    trade,
    use: () => inventory.use(some("berry")),
    discard: () => inventory.discard(some("berry")),
    examine: () => inventory.examine(some("helmet")),
    act: () => inventory.act(some("bag"), "ponder"),
    cancel: () => inventory.cancel(),
    craft: () => inventory.craft(dice.of(["melt", "mint"])),
    claim: () => inventory.moveAll({ parent: inventory.inbox().id }, player.own),
    async receipt() {
      receipts.most++;
      const outcome = await inventory.craft("receipt");
      if (outcome.ok) receipts.least++;
      else if (outcome.code !== "disconnected") receipts.most--;
      ledger.checkReceipts(user);
      return outcome;
    },
  };
  const verb = dice.of([...Object.keys(verbs), "move", "move", "open", "pickUp", "trade", "trade", "receipt"]);
  const own = run;
  const { ok, code } = await verbs[verb]();
  own.count(ok ? verb : `refused`);
  own.trace.update(`${code}`);
}

/** Each has its chance at every step, as one in so many. */
const EVENTS = {
  walk: [15, ({ host, sessionId }) => host.room.positions.set(sessionId, dice.of([0, 0, 1, 1, 2, 3, 7]))],
  delay: [200, ({ sessionId }) => Object.assign(network.socketOf(sessionId) ?? {}, { delayMs: dice.of([0, 20, 300]) })],
  "cut line": [150, ({ sessionId }) => network.socketOf(sessionId)?.cut()],
  leave: [400, ({ connection }) => connection.connection.isOpen && void connection.leave()],
  "second login": [400, ({ user }) => void join(user)],
  "replaced view": [
    100,
    ({ host, sessionId }) => Object.assign(host.room.clients.get(sessionId) ?? {}, { view: new StateView() }),
  ],
  death: [
    600,
    ({ host, sessionId }) => host.room.playing.has(sessionId) && host.room.plugins.inventory.world.spill(sessionId),
  ],
  freeze: [
    500,
    ({ host, user }) => {
      host.frozenUntil = Date.now() + dice.of([300, 1500, 3000]);
      if (dice.oneIn(4)) run.hosts.push(new Host(run, host.world));
      else void join(user);
    },
  ],
  crash: [1500, ({ host }) => host.crash()],
};

function step(number) {
  run.hosts = run.hosts.filter(({ state }) => state !== "gone");
  for (const world of WORLDS) {
    if (!run.hosts.some((host) => host.world === world && host.state !== "crashed"))
      run.hosts.push(new Host(run, world));
  }
  const absent = USERS.filter((user) => !run.joining.has(user) && ![...run.players].some((each) => each.user === user));
  if (absent.length > 0 && dice.oneIn(10)) void join(dice.of(absent));
  if (run.ledger.grants.size < 40 && dice.oneIn(30)) grant(`${number}`).catch(run.fail);
  const player = dice.of([...run.players]);
  if (!player) return;
  request(player).catch(run.fail);
  for (const [name, [odds, happen]] of Object.entries(EVENTS)) {
    if (player.host.state === "running" && dice.oneIn(odds) && run.count(name)) happen(player);
  }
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
