import type { MapSchema } from "@colyseus/schema";
import { ItemSchema, TradeSchema } from "../../../schema/index.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Offer, TradeState } from "../../protocol/trade-verbs.ts";
import type { Writer } from "./shelf.ts";
import { writeMap, writePlace, writeSpecimen } from "./write-items.ts";

const NOWHERE = { parent: "", container: "" };

export function tradeWriter(catalog: Catalog, stateOf: (sessionId: string) => TradeState): Writer<TradeSchema> {
  const shown = new WeakMap<MapSchema<ItemSchema>, Offer["items"]>();
  const writeOffer = (map: MapSchema<ItemSchema>, { items }: Offer): void => {
    if (shown.get(map) === items) return;
    shown.set(map, items);
    const entries = items.map((item) => {
      const entry = map.get(item.id) ?? new ItemSchema();
      writeSpecimen(catalog, entry, item);
      writePlace(entry, item.place ?? NOWHERE);
      return [item.id, entry] as const;
    });
    writeMap(map, entries);
  };
  return {
    create: () => new TradeSchema(),
    mapsOf: ({ mine, theirs, askedBy }) => [mine, theirs, askedBy],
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
