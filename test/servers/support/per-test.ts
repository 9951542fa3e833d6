import type { InventoryStore } from "colyseus-inventory";
import { openStore, type StoreConfig } from "./stores.ts";

export interface PerTest {
  /** Runs when the test ends, newest first. */
  later(step: () => unknown): void;
  open(config: StoreConfig): Promise<InventoryStore>;
}

/** Call it inside `describe`. */
export function perTest(): PerTest {
  const steps: (() => unknown)[] = [];
  afterEach(async () => {
    for (const step of steps.splice(0).reverse()) await step();
  });
  return {
    later: (step) => void steps.push(step),
    async open(config) {
      const { store, close } = await openStore(config);
      steps.push(close);
      return store;
    },
  };
}
