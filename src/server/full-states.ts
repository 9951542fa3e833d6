// A join and a reconnection each send the client all that it sees, whether or not it ever sends a message.

import type { Room } from "@colyseus/core";
import { isPresent } from "./colyseus/client-state.ts";
import { itemsOf, settleJoin } from "./players/join-cost.ts";
import type { Session } from "./players/session.ts";
import type { Runtime } from "./runtime.ts";

function itemsSeen({ engine, replicator }: Runtime, session: Session, extra: readonly string[] = []): number {
  return itemsOf(engine.tree, session, extra) + replicator.entriesSeenBy(session);
}

/** Extra inventories are known once the room's `onJoin` has loaded them, and what is in sight at the next patch. */
async function settleRest(runtime: Runtime, session: Session): Promise<void> {
  const loads = await Promise.allSettled(session.extra.values());
  const extra = loads.flatMap((load) =>
    load.status === "fulfilled" && load.value.ok ? (load.value.value.main ?? []) : [],
  );
  settleJoin(session, itemsSeen(runtime, session, extra));
  await runtime.replicator.nextPatch(session.client);
  settleJoin(session, itemsSeen(runtime, session, extra));
}

/** Charges for what the room's `onJoin` loads or shows, and has a reconnection wait for its turn. */
export function chargeFullStates(room: Room, getRuntime: () => Runtime): void {
  const { onJoin, onReconnect } = room;
  room.onJoin = async (client, ...rest) => {
    try {
      await onJoin?.call(room, client, ...rest);
    } finally {
      const session = getRuntime().players.sessionOf(client);
      if (session) void settleRest(getRuntime(), session);
    }
  };
  room.onReconnect = async (client) => {
    await onReconnect?.call(room, client);
    const session = getRuntime().players.sessionOf(client);
    const settle = await session?.budget.connect(() => !session.ended && isPresent(client));
    if (session) settle?.(itemsSeen(getRuntime(), session));
  };
}
