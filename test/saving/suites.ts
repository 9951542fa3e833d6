import { watchedStore } from "../support/watched-store.ts";
import { definitionsSuite } from "./definitions.suite.ts";
import { failuresSuite } from "./failures.suite.ts";
import { holdingSuite } from "./holding.suite.ts";
import { outsideSuite } from "./outside.suite.ts";

/** The saving protocol through real rooms and clients, on one kind of store. */
export function savingSuites(name, openStore) {
  const newStore = async () => watchedStore(await openStore());
  describe(`saving on ${name}`, () => {
    for (const suite of [holdingSuite, failuresSuite, definitionsSuite, outsideSuite]) suite(newStore);
  });
}
