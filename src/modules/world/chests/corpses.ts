import { CORPSE, LOOSE, MAIN } from "../../../catalog/built-in-templates.ts";
import { LIMITS } from "../../../catalog/limits.ts";
import type { ContainerPlace } from "../../../engine/records.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import { GAME } from "../world-data.ts";
import type { WorldState } from "../world-state.ts";

/** Of one owner's corpses that never despawn. A client can die as often as it likes. */
const MAX_CORPSES = 16;
/** The same of all actors together, as players can kill them as often as they respawn. */
const MAX_ACTOR_CORPSES = 1000;

/** The slot list of a corpse that takes anything. */
export function looseIn(tx: Transaction, corpse: string): ContainerPlace {
  return { parent: corpse, container: tx.inventoryOf(corpse)?.template === CORPSE ? MAIN : LOOSE };
}

/** Bounds the corpses that never despawn. It merges them, so no item is destroyed and no spill is refused. */
export class Corpses {
  /** When each was made, by owner and then inventory. */
  readonly #byOwner = new Map<string, Map<string, number>>();

  constructor(worldState: WorldState) {
    worldState.watch((inventory, before, after) => {
      const { spilledAt, placedBy, despawnAt } = after ?? before ?? {};
      if (spilledAt === undefined || placedBy === undefined || despawnAt !== undefined) return;
      const corpses = this.#byOwner.get(placedBy) ?? new Map<string, number>();
      if (after) this.#byOwner.set(placedBy, corpses.set(inventory, spilledAt));
      else if (corpses.delete(inventory) && corpses.size === 0) this.#byOwner.delete(placedBy);
    });
  }

  /**
   * If an owner has too many, empties one of the oldest into the one before it, and returns the emptied one. Items
   * move towards the oldest, so that a death does not move again all that earlier ones have gathered.
   */
  gather(tx: Transaction, owner: string): string | undefined {
    const [known, max] = [this.#byOwner.get(owner), owner === GAME ? MAX_ACTOR_CORPSES : MAX_CORPSES];
    if (!known || known.size < max) return undefined;
    const corpses = [...known].filter(([inventory]) => tx.inventoryOf(inventory));
    if (corpses.length < max) return undefined;
    let into: string | undefined;
    for (const [from] of corpses.sort((a, b) => a[1] - b[1])) {
      if (into !== undefined && tx.itemCount(into) + tx.itemCount(from) <= LIMITS.itemsInInventory) {
        tx.moveAll({ parent: from }, looseIn(tx, into));
        return from;
      }
      into = from;
    }
    return undefined;
  }
}
