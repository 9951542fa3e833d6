import type { MapSchema } from "@colyseus/schema";
import { ItemSchema, TradeSchema } from "../../../schema/index.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Writer } from "../../server/replication/replicated-map.ts";
import { writeItemFields, writeMap, writePlace } from "../../server/replication/write-items.ts";
import type { Offer, TradeState } from "./trade-verbs.ts";

const NOWHERE = { parent: "", container: "" };

export function tradeWriter(catalog: Catalog, stateOf: (sessionId: string) => TradeState): Writer<TradeSchema> {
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
      writeItemFields(catalog, entry, item);
      writePlace(entry, item.place ?? NOWHERE);
      map.set(item.id, entry);
    }
    for (const { id } of before.slice(next)) map.delete(id);
  };
  return {
    create: () => new TradeSchema(),
    write(entry, sessionId) {
      const { status, partner, revision, refusal = "", askedBy, mine, theirs } = stateOf(sessionId);
      entry.assign({ status, partner, revision, refusal, accepted: mine.accepted, partnerAccepted: theirs.accepted });
      writeMap(
        entry.askedBy,
        askedBy.map((id) => [id, true]),
      );
      writeOffer(entry.mine, mine);
      writeOffer(entry.theirs, theirs);
    },
  };
}
