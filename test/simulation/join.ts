import { matchMaker } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { testPlayer } from "colyseus-inventory/testing";
import { writePublicCatalog } from "../../src/catalog/public-catalog.ts";
import { dice } from "./dice.ts";
import { catalog } from "./game.ts";
import { network } from "./network.ts";
import { Placement } from "./placement.ts";

/** Always hits: compression runs on threads, whose timing no seed decides. */
const catalogCache = { get: () => writePublicCatalog(catalog), set() {} };

/** Counts the requests that are late or are sent again after a drop, and sends some twice. */
function meddle(run, connection) {
  const request = connection.request.bind(connection);
  let lastSeq = 0;
  connection.request = (type, payload, options) => {
    if (!Array.isArray(payload)) return request(type, payload, options);
    const [seq] = payload;
    if (seq <= lastSeq) run.count("resent request");
    lastSeq = Math.max(lastSeq, seq);
    if (network.socketOf(connection.sessionId)?.delayMs > 0) run.count("delayed request");
    if (run.strikes("repeated request", 30) && run.count("repeated request")) {
      request(type, payload, options).catch(() => {});
    }
    return request(type, payload, options);
  };
}

export async function join(run, user) {
  const host = dice.of(run.hosts.filter(({ state }) => state === "running"));
  if (!host) return;
  const predict = dice.oneIn(2);
  run.joining.add(user);
  try {
    const seat = await matchMaker.joinById(host.room.roomId, { user });
    const connection = await new Client("ws://127.0.0.1").consumeSeatReservation(seat);
    Object.assign(connection.reconnection, { minUptime: 0, minDelay: 50, maxDelay: 400, maxRetries: 3 });
    connection.onError(() => {});
    connection.onReconnect(() => run.count("reconnection"));
    meddle(run, connection);
    const onError = (error) => /logged in|left the room/.test(error) || run.fail(error);
    const tested = await testPlayer(connection, { predict, onError, catalogCache });
    const player = { user, host, predict, connection, placement: new Placement(tested.inventory), ...tested };
    connection.onLeave(() => run.players.delete(player));
    run.players.add(player);
    run.count("join");
  } catch {
    run.count("refused join");
  }
  run.joining.delete(user);
}
