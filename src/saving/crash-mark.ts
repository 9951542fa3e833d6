// A script may be the one to force a dead room's lease, and a join may fail. So that a room crashed is saved with the
// player's inventory, until a join has been told.
import { setReservedState } from "../engine/inventory-state.ts";
import type { Lease } from "./lease.ts";
import type { SavingEngine } from "./saving-engine.ts";

const CRASH_FIELD = "$crashed";

/** Call it when a player's lease has been loaded. Returns whether their last room ended without releasing it. */
export function markCrash(engine: SavingEngine, { main = "", forced }: Lease): boolean {
  if (forced) engine.transact(() => setReservedState(engine.tree, main, CRASH_FIELD, true));
  return forced || engine.inventoryOf(main)?.state[CRASH_FIELD] === true;
}

export function clearCrashMark(engine: SavingEngine, { main = "" }: Lease): void {
  engine.transact(() => setReservedState(engine.tree, main, CRASH_FIELD, undefined));
}
