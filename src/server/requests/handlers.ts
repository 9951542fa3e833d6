import type { Client, Room } from "@colyseus/core";
import { publicValue } from "../../catalog/public-state.ts";
import { type Outcome, type Refusal, refusal } from "../../engine/outcome.ts";
import { CATALOG, HELLO, REQUEST, type Welcome } from "../../protocol/messages.ts";
import { parseNumbering } from "../../protocol/parse.ts";
import { logError } from "../log.ts";
import type { Session } from "../players/session.ts";
import { packCatalog } from "../replication/pack-catalog.ts";
import type { Runtime } from "../runtime.ts";
import { SERVER_ERROR } from "./requests.ts";

/** A client needs the catalog once. It can be megabytes, so asking again and again must not be free. */
const MOST_CATALOGS = 3;

const TOO_FAST = Object.freeze(refusal("rate_limited", "The client is asking for too much. Try again soon."));

/** MessagePack has no `undefined`, and decoders in other languages refuse the extension that stands in for it. */
const NO_VALUE = Object.freeze({ ok: true }) as Outcome<undefined>;

type Handler = (runtime: Runtime, session: Session, message: unknown) => Promise<Outcome<unknown>> | Refusal;

/**
 * Registers the plugin's messages. They are parsed inside the handlers, which never throw: in Colyseus a failed
 * `validate()` disconnects the client, and a throw can end the process.
 */
export function registerHandlers(room: Room, getRuntime: () => Runtime): void {
  const catalogsSent = new WeakMap<Client, number>();

  const greet = async ({ engine, replicator }: Runtime, session: Session): Promise<Outcome<Welcome>> => {
    await replicator.nextPatch(session.client);
    const { maxMessagesPerSecond } = room;
    const welcome: Welcome = {
      field: replicator.field,
      token: session.token,
      nextSeq: session.ledger.nextSeq,
      catalogHash: packCatalog(engine.catalog).hash,
      ...(Number.isFinite(maxMessagesPerSecond) && { maxMessagesPerSecond }),
    };
    return session.ended ?? { ok: true, value: welcome };
  };

  const hello: Handler = (runtime, session) => session.ledger.unnumbered(() => greet(runtime, session));

  const catalog: Handler = async ({ engine }, { client, budget }) => {
    const sent = catalogsSent.get(client) ?? 0;
    if (sent >= MOST_CATALOGS) return refusal("rate_limited", "This connection has had the catalog.");
    catalogsSent.set(client, sent + 1);
    // The first is part of joining, and must leave the player able to act.
    if (sent > 0) budget.charge(engine.catalog.items.length);
    return { ok: true, value: packCatalog(engine.catalog).text };
  };

  const request: Handler = ({ engine, requests, replicator, counters }, session, message) => {
    const numbering = parseNumbering(message);
    // A reply would overtake the patch that shows its result, so it waits for that patch.
    const perform = async (): Promise<Outcome<unknown>> => {
      if (!session.budget.admit()) return counters.answered(session.sessionId, message, TOO_FAST);
      if (numbering?.predicted) session.setHandled(numbering.seq);
      let shown: Promise<void> | undefined;
      const onApplied = (): void => {
        shown = replicator.nextPatch(session.client);
      };
      const outcome = await requests.perform(session, message, { budget: session.budget, onApplied });
      // That patch may have gone while the store was at work. An undoing shows only in a later one.
      await ((outcome.ok && shown) || replicator.nextPatch(session.client));
      if (!outcome.ok) return outcome;
      return outcome.value === undefined ? NO_VALUE : { ok: true, value: publicValue(engine.catalog, outcome.value) };
    };
    const answer = numbering ? session.ledger.once(numbering, perform) : session.ledger.unnumbered(perform);
    return "ok" in answer ? counters.answered(session.sessionId, message, answer) : answer;
  };

  for (const [type, handler] of Object.entries({ [HELLO]: hello, [CATALOG]: catalog, [REQUEST]: request })) {
    room.onMessage(type, async (client: Client, message: unknown) => {
      try {
        const runtime = getRuntime();
        const session = runtime.players.sessions.get(client.sessionId);
        if (!session) return refusal("disconnected", "The player has left the room.");
        session.client = client;
        return await handler(runtime, session, message);
      } catch (error) {
        logError("A message failed.", error);
        return SERVER_ERROR;
      }
    });
  }
}

/** The plugin's handlers come first and would answer, leaving the game's own with no say. */
export function checkMessageNames(room: Room): void {
  const taken = [HELLO, CATALOG, REQUEST].find((type) => room.messages?.[type]);
  if (taken) throw new Error(`The message "${taken}" belongs to InventoryPlugin. Rename the room's own.`);
}
