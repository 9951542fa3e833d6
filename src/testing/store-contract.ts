import type { InventoryStore } from "../stores/store.ts";
import { eraseChecks } from "./contract/erase.ts";
import { grantChecks } from "./contract/grants.ts";
import { historyChecks } from "./contract/history.ts";
import { holdChecks } from "./contract/holds.ts";
import { indexChecks } from "./contract/indexes.ts";
import { keyChecks } from "./contract/keys.ts";
import { raceChecks } from "./contract/races.ts";
import { rowChecks } from "./contract/rows.ts";
import { saveChecks } from "./contract/saves.ts";

export interface ContractTest {
  readonly name: string;
  /** Rejects if the store breaks the promise. */
  run(): Promise<void>;
}

/**
 * The promises of `InventoryStore` as tests, for any test runner. Each test calls `createStore` for an empty store of
 * its own, and `closeStore` when it ends. What survives a crash or a frozen process is not covered.
 *
 * ```ts
 * for (const { name, run } of storeContract(() => myStore())) it(name, run);
 * ```
 */
export function storeContract<Store extends InventoryStore>(
  createStore: () => Store | Promise<Store>,
  closeStore?: (store: Store) => unknown,
): ContractTest[] {
  const checks = [
    holdChecks,
    rowChecks,
    keyChecks,
    saveChecks,
    grantChecks,
    indexChecks,
    historyChecks,
    eraseChecks,
    raceChecks,
  ].flatMap(Object.entries);
  return checks.map(([name, check]) => ({
    name,
    async run() {
      const store = await createStore();
      try {
        // A store that lacks a method fails the tests that call it, and passes the rest.
        await check(store);
      } finally {
        await closeStore?.(store);
      }
    },
  }));
}
