import type { Change } from "../../../engine/changes.ts";
import type { Host } from "../../../server/host/module.ts";
import { drainSlice } from "../../../slices.ts";
import type { Entities } from "../space/entities.ts";
import type { WorldState } from "../world-state.ts";

/** Gives a restocking chest a deadline when something has been taken from it, or there is nothing to take. */
export class Restocking {
  readonly #worldState: WorldState;
  /** Inventories that need a deadline. */
  readonly #waiting = new Set<string>();

  constructor(host: Host, worldState: WorldState, entities: Entities) {
    this.#worldState = worldState;
    worldState.watch((inventory, before, after) => {
      if (!after?.chest?.restockMs) return;
      const rolledOrLoaded = !before || before.rolls !== after.rolls;
      const empty = host.reads.itemCount(inventory) === 0;
      // Without a roll, only an undo takes a deadline away.
      if (rolledOrLoaded ? empty : before.refillAt !== undefined && after.refillAt === undefined)
        this.#waiting.add(inventory);
    });
    const restocks = (inventory: string): boolean => Boolean(entities.byInventory.get(inventory)?.chest?.restockMs);
    host.on("changes", (changes, cause) => {
      const undo = cause === "undo";
      for (const [inventory, { left, gained }] of flows(changes, restocks)) {
        if (undo && gained > 0) this.#waiting.delete(inventory);
        else if (!undo && (left || gained < 0)) this.#waiting.add(inventory);
      }
    });
  }

  schedule(now: number): void {
    drainSlice(this.#waiting, (inventory) => {
      const { chest, refillAt, rolls } = this.#worldState.of(inventory) ?? {};
      const wait = rolls && refillAt === undefined ? chest?.restockMs : undefined;
      return wait === undefined || this.#worldState.commit(inventory, { refillAt: now + wait });
    });
  }
}

/** For some inventories: whether an item left, and the net units gained, so that a split or a sort does not count as taking. */
function flows(
  changes: readonly Change[],
  wanted: (inventory: string) => boolean,
): Map<string, { left: boolean; gained: number }> {
  const found = new Map<string, { left: boolean; gained: number }>();
  const note = (inventory: string, units: number, left = false): void => {
    if (!wanted(inventory)) return;
    const last = found.get(inventory) ?? { left, gained: 0 };
    found.set(inventory, { left: last.left || left, gained: last.gained + units });
  };
  for (const change of changes) {
    if (change.type === "added") note(change.inventory, change.item.quantity);
    else if (change.type === "removed") note(change.inventory, -change.item.quantity);
    else if (change.type === "changed") note(change.inventory, change.item.quantity - change.before.quantity);
    else if (change.type === "moved" && change.from !== change.inventory) {
      note(change.from, -change.before.quantity, true);
      note(change.inventory, change.before.quantity);
    }
  }
  return found;
}
