import { Server } from "@colyseus/core";
import { ColyseusTestServer } from "@colyseus/testing";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { logger } from "./logs.ts";

let starting: Promise<ColyseusTestServer> | undefined;
let roomTypes = 0;
const cleanups: (() => unknown)[] = [];
const lastCleanups: (() => unknown)[] = [];

/** The one server of the test process: Colyseus's matchmaker is process-wide. */
export function testServer() {
  starting ??= (async () => {
    const server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false, logger });
    await server.listen(0, "127.0.0.1");
    server.port = server.transport.server.address().port;
    return new ColyseusTestServer(server);
  })();
  return starting;
}

export async function createRoom(RoomClass, options = {}) {
  const colyseus = await testServer();
  const name = `room${roomTypes++}`;
  colyseus.server.define(name, RoomClass);
  return colyseus.createRoom(name, options);
}

/** Runs when the test ends, before its rooms are closed. */
export function afterTest(cleanup: () => unknown) {
  cleanups.push(cleanup);
}

/** Runs when the test's rooms have made their last saves. */
export function afterRooms(cleanup: () => unknown) {
  lastCleanups.push(cleanup);
}

export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  await (await starting)?.cleanup();
  for (const cleanup of lastCleanups.splice(0)) await cleanup();
}

export async function stopServer() {
  await (await starting)?.shutdown();
}
