import { SortedList } from "../../engine/sorted-list.ts";
import type { Facts } from "./world-state.ts";

interface Deadline {
  readonly at: number;
  readonly inventory: string;
}

/** Deadlines that passed while a saved world was closed are spread over patches. */
const MAX_AT_ONCE = 200;

/** The inventories that have a time in one of their facts, soonest first. */
export class Deadlines {
  readonly #list = new SortedList<Deadline>(
    (a, b) => a.at - b.at || Number(a.inventory > b.inventory) - Number(a.inventory < b.inventory),
  );
  readonly #byInventory = new Map<string, Deadline>();

  constructor(facts: Facts, field: "refillAt" | "despawnAt") {
    facts.watch((inventory, _, after) => {
      const [known, at] = [this.#byInventory.get(inventory), after?.[field]];
      if (known?.at === at) return;
      if (known) this.#list.delete(known);
      this.#byInventory.delete(inventory);
      if (at === undefined) return;
      const deadline = { at, inventory };
      this.#list.add(deadline);
      this.#byInventory.set(inventory, deadline);
    });
  }

  get size(): number {
    return this.#byInventory.size;
  }

  has(inventory: string): boolean {
    return this.#byInventory.has(inventory);
  }

  /** Each stays due until its fact is changed. Those that must wait do not hold up the others. */
  due(now: number, mustWait: (inventory: string) => boolean): string[] {
    const found: string[] = [];
    for (const { at, inventory } of this.#list) {
      if (at > now || found.length === MAX_AT_ONCE) break;
      if (!mustWait(inventory)) found.push(inventory);
    }
    return found;
  }
}
