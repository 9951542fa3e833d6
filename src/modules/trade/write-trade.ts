import type { MapSchema } from "@colyseus/schema";
import { ItemSchema, TradeSchema } from "../../../schema/index.ts";
import type { Host } from "../../server/host/module.ts";
import type { Writer } from "../../server/replication/replicated-map.ts";
import type { Offer, TradeState } from "./trade-verbs.ts";

export function tradeWriter(host: Host, stateOf: (sessionId: string) => TradeState): Writer<TradeSchema> {
  const shown = new WeakMap<MapSchema<ItemSchema>, Offer["items"]>();
  const writeOffer = (map: MapSchema<ItemSchema>, { items }: Offer): void => {
    const before = shown.get(map) ?? [];
    if (before === items) return;
    shown.set(map, items);
    // Both lists are sorted by id, and an item that has not changed is the same object in both.
    let next = 0;
    for (const item of items) {
      let old = before[next];
      for (; old && old !== item && old.id < item.id; old = before[++next]) map.delete(old.id);
      if (old?.id === item.id) next++;
      if (old === item) continue;
      const entry = map.get(item.id) ?? new ItemSchema();
      host.writeItem(entry, item);
      map.set(item.id, entry);
    }
    for (const { id } of before.slice(next)) map.delete(id);
  };
  return {
    create: () => new TradeSchema(),
    write(entry, sessionId) {
      const {
        status,
        partner,
        revision,
        refusal = "",
        refusalSide = "",
        refusalDetails,
        askedBy,
        mine,
        theirs,
      } = stateOf(sessionId);
      entry.assign({ refusalSide, refusalDetails: refusalDetails ? JSON.stringify(refusalDetails) : "" });
      entry.assign({ status, partner, revision, refusal, accepted: mine.accepted, partnerAccepted: theirs.accepted });
      const asking = new Set(askedBy);
      for (const id of [...entry.askedBy.keys()]) if (!asking.has(id)) entry.askedBy.delete(id);
      for (const id of asking) entry.askedBy.set(id, true);
      writeOffer(entry.mine, mine);
      writeOffer(entry.theirs, theirs);
    },
  };
}
