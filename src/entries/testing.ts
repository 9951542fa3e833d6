// colyseus-inventory/testing: what games use in their own tests.
export { type ControlledStore, controlledStore, type Interceptor } from "../testing/controlled-store.ts";
export { assertInvariants } from "../testing/invariants.ts";
export { type PlayOptions, playRandomly } from "../testing/play-randomly.ts";
export { assertInSync, type TestPlayer, testPlayer } from "../testing/players.ts";
export { type Stock, stock } from "../testing/stock.ts";
export { type ContractTest, storeContract } from "../testing/store-contract.ts";
