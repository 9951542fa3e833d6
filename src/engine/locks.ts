import type { Catalog } from "../catalog/catalog.ts";
import type { Change } from "./changes.ts";
import { type Refusal, refusal } from "./outcome.ts";
import { isSecretChange } from "./secret-change.ts";
import { isUpkeep } from "./time/upkeep.ts";

export const LOCKED = Object.freeze(refusal("locked", "An action is under way on that item, or on one inside it."));

/** The items that players may not touch for now. Two actions can lock one bag, so locks are counted. */
export class Locks {
  readonly #counts = new Map<string, number>();
  #ignored = false;

  has(itemId: string): boolean {
    return !this.#ignored && this.#counts.has(itemId);
  }

  /** Runs work that nothing may put off, as if no item were locked. */
  ignoring(work: () => void): void {
    const outer = this.#ignored;
    this.#ignored = true;
    try {
      work();
    } finally {
      this.#ignored = outer;
    }
  }

  add(itemId: string): void {
    this.#counts.set(itemId, (this.#counts.get(itemId) ?? 0) + 1);
  }

  delete(itemId: string): void {
    const left = (this.#counts.get(itemId) ?? 0) - 1;
    if (left > 0) this.#counts.set(itemId, left);
    else this.#counts.delete(itemId);
  }

  check(catalog: Catalog, changes: readonly Change[]): Refusal | undefined {
    const touched =
      this.#counts.size > 0 &&
      changes.some(
        (each) =>
          each.type !== "inventory" && this.has(each.item.id) && !isSecretChange(catalog, each) && !isUpkeep(each),
      );
    return touched ? LOCKED : undefined;
  }
}
