import { watchedStore } from "../support/watched-store.ts";
import { definitionsSuite } from "./definitions.suite.ts";
import { depositsSuite } from "./deposits.suite.ts";
import { editsSuite } from "./edits.suite.ts";
import { failuresSuite } from "./failures.suite.ts";
import { holdingSuite } from "./holding.suite.ts";
import { marketSuite } from "./market.suite.ts";
import { outsideSuite } from "./outside.suite.ts";
import { parcelsSuite } from "./parcels.suite.ts";
import { sharedSuite } from "./shared.suite.ts";
import { timersSuite } from "./timers.suite.ts";
import { transferSuite } from "./transfer.suite.ts";

/** The saving protocol through real rooms and clients, on one kind of store. */
export function savingSuites(name, openStore) {
  const newStore = async () => watchedStore(await openStore());
  describe(`saving on ${name}`, () => {
    for (const suite of [holdingSuite, failuresSuite, definitionsSuite, outsideSuite]) suite(newStore);
  });
  const beyond = {
    "edits from outside": editsSuite,
    "export, import and granted trees": transferSuite,
    parcels: parcelsSuite,
    "the market": marketSuite,
    deposits: depositsSuite,
    timers: timersSuite,
    "shared inventories": sharedSuite,
  };
  for (const [title, suite] of Object.entries(beyond)) describe(`${title} on ${name}`, () => suite(newStore));
}
