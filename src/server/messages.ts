import type { Client, Room } from "@colyseus/core";
import { type Refusal, refusal } from "../engine/outcome.ts";
import { CATALOG, GZIP, HELLO, REQUEST, type Welcome } from "../protocol/messages.ts";
import { chargeFullStates } from "./full-states.ts";
import { Connection, GONE } from "./limits/connection.ts";
import type { Session } from "./players/session.ts";
import { packCatalog } from "./replication/pack-catalog.ts";
import { BYTES_PER_REQUEST } from "./requests/costs.ts";
import { TOO_FAST, toRefusal } from "./requests/pipeline.ts";
import type { Runtime } from "./runtime.ts";

/** A connection needs the welcome and the catalog once each. So many times, it gets them even past its rate. */
const MAX_GREETINGS = 3;

/** Never rejects. Returns a plain refusal for a message that did nothing, and was not paid for. */
type Handler = (
  runtime: Runtime,
  session: Session,
  connection: Connection,
  message: unknown,
) => Promise<object> | Refusal;

/**
 * Registers the plugin's messages. They are parsed inside the handlers, which never throw: in Colyseus a failed
 * `validate()` disconnects the client, and a throw can end the process.
 */
export function registerHandlers(room: Room, getRuntime: () => Runtime): void {
  const connections = new WeakMap<Client, Connection>();
  const connect = (client: Client, { budget }: Session): Connection => {
    const connection = new Connection(client, budget);
    connections.set(client, connection);
    return connection;
  };

  const hello: Handler = ({ engine, replicator }, session, connection) => {
    if (++connection.hellos > MAX_GREETINGS && !session.budget.admit()) return TOO_FAST;
    return session.replies.unnumbered(connection, async () => {
      await replicator.nextPatch(session.client);
      const { maxMessagesPerSecond } = room;
      const welcome: Welcome = {
        field: replicator.field,
        token: session.token,
        nextSeq: session.replies.nextSeq,
        now: engine.now(),
        catalogHash: packCatalog(engine.catalog).hash,
        ...(room.onDrop && { reconnects: true }),
        ...(Number.isFinite(maxMessagesPerSecond) && { maxMessagesPerSecond }),
      };
      return { body: session.ended ?? { ok: true, value: welcome }, cost: 0 };
    });
  };

  const catalog: Handler = ({ engine }, _, connection, message) => {
    if (++connection.catalogs > MAX_GREETINGS) return refusal("rate_limited", "This connection has had the catalog.");
    const packed = packCatalog(engine.catalog);
    return Promise.resolve(message === GZIP ? packed.gzip() : packed.text)
      .then(async (value) => {
        const wanted = await connection.budget.catalogs.pace(value.length / BYTES_PER_REQUEST, connection.isOpen);
        return wanted ? { ok: true, value } : GONE;
      })
      .catch(toRefusal);
  };

  const request: Handler = ({ pipeline }, session, connection, message) =>
    pipeline.handle(session, message, connection);

  for (const [type, handler] of Object.entries({ [HELLO]: hello, [CATALOG]: catalog, [REQUEST]: request })) {
    room.onMessage(type, (client: Client, message: unknown) => {
      try {
        const runtime = getRuntime();
        const session = runtime.players.sessionOf(client);
        if (!session) return GONE;
        const connection = connections.get(client) ?? connect(client, session);
        // Any answer would be queued for good.
        if (!connection.receive()) return new Promise<never>(() => {});
        const answer = handler(runtime, session, connection, message);
        if ("ok" in answer) session.budget.refusals.add(1);
        return answer;
      } catch (error) {
        return toRefusal(error);
      }
    });
  }
  chargeFullStates(room, getRuntime);
}

/** The plugin's handlers come first and would answer, leaving the game's own with no say. */
export function checkMessageNames(room: Room): void {
  const taken = [HELLO, CATALOG, REQUEST].find((type) => room.messages?.[type]);
  if (taken) throw new Error(`The message "${taken}" belongs to InventoryPlugin. Rename the room's own.`);
}
