import { quote } from "../../../catalog/json.ts";
import { didYouMean } from "../../../catalog/suggest.ts";
import { isFixed } from "../../../engine/fixed.ts";
import type { ContainerPlace, Inventory, Item, PartialPlace } from "../../../engine/records.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import { syncAnswer } from "../../../server/sync-answer.ts";

/** The name of one of the inventory's containers or equipment slots, or a test of each item at any depth. */
export type Keep = string | ((item: Item) => boolean);

export interface SpillPlaces {
  readonly inventory: string;
  /** The corpse's unlimited slot list. */
  readonly corpse: ContainerPlace;
  /** An unlimited slot list for what is kept out of a dropped bag, and finds no room in the inventory. */
  readonly refuge: ContainerPlace;
  /** The corpse has the inventory's containers, and each item goes to the place that it had. */
  readonly keepsSlots: boolean;
  readonly dropsFixed: boolean;
}

/** Moves all of an inventory to a corpse, except what `keep` chooses and what may not leave. */
export function spill(tx: Transaction, places: SpillPlaces, keep: readonly Keep[]): void {
  const names = tx
    .containers(places.inventory)
    .flatMap((each) => [each.name, ...(each.type === "equipment" ? each.slots : [])]);
  const unknown = keep.find((name) => typeof name === "string" && !names.includes(name));
  if (unknown !== undefined) {
    throw new Error(`There is no container or slot ${quote(unknown)} to keep.${didYouMean(String(unknown), names)}`);
  }
  new Spill(tx, places, keep).run();
}

class Spill {
  readonly #tx: Transaction;
  readonly #places: SpillPlaces;
  readonly #keep: readonly Keep[];
  /** What `keep` chose, which stays with all its contents, and the bags around that. */
  readonly #chosen = new Set<string>();
  readonly #aroundChosen = new Set<string>();
  /** What waits in the refuge. */
  readonly #rescued: Item[] = [];
  /** No lower slot of the refuge is free. */
  #refugeSlot = 0;

  constructor(tx: Transaction, places: SpillPlaces, keep: readonly Keep[]) {
    this.#tx = tx;
    this.#places = places;
    this.#keep = keep;
  }

  run(): void {
    const { inventory, corpse, keepsSlots } = this.#places;
    const before = this.#tx.inventoryOf(inventory) as Inventory;
    if (keepsSlots) {
      for (const { name, type } of this.#tx.containers(inventory)) {
        const slots = before.unlockedSlots[name];
        if (type === "slots" && slots !== undefined) this.#tx.setSlots({ ...corpse, container: name }, slots);
      }
    }
    this.#choose(inventory);
    this.#dropContents(inventory);
    this.#returnRescued(before);
  }

  /** Asks `keep` once about each item, before anything has moved. Returns whether it chose any. */
  #choose(parent: string): boolean {
    const { inventory } = this.#places;
    const goesDeep = this.#keep.some((keep) => typeof keep !== "string");
    let found = false;
    for (const item of this.#tx.itemsIn({ parent })) {
      const { container, slot } = item.place;
      const chooses = (keep: Keep): boolean =>
        typeof keep === "string"
          ? parent === inventory && (keep === container || keep === slot)
          : !this.#isPart(item) && syncAnswer("keep", keep(item));
      if (this.#keep.some(chooses)) this.#chosen.add(item.id);
      else if (goesDeep && this.#choose(item.id)) this.#aroundChosen.add(item.id);
      else continue;
      found = true;
    }
    return found;
  }

  /** For a parent that stays. Its attached parts stay with it. */
  #dropContents(parent: string): void {
    for (const item of this.#tx.itemsIn({ parent })) {
      if (this.#chosen.has(item.id)) continue;
      if (this.#isPart(item) || this.#staysOn(item) || !this.#drop(item)) this.#dropContents(item.id);
    }
  }

  /** Moves an item to the corpse, after taking out of it what stays. Returns false if it cannot go. */
  #drop(item: Item): boolean {
    const staying = this.#stayingOf(item);
    if (staying[0] === item) return false;
    if (staying.length > 0) {
      const slot = this.#refugeSlot;
      const works = this.#canDrop(item, (trial) => this.#rescue(trial, staying));
      this.#refugeSlot = slot;
      // A game's `canLeave` can hold an item in its bag, which then stays too.
      if (!works) return false;
      this.#rescue(this.#tx, staying);
    }
    this.#tx.move(item.id, this.#placeFor(item));
    for (const each of staying) {
      this.#rescued.push(each);
      if (!this.#chosen.has(each.id)) this.#dropContents(each.id);
    }
    return true;
  }

  /** The outermost items that stay, of an item and its contents. */
  #stayingOf(item: Item): Item[] {
    if (this.#chosen.has(item.id)) return [item];
    if (!this.#aroundChosen.has(item.id) && this.#canDrop(item)) return [];
    const contents = this.#tx.itemsIn({ parent: item.id });
    const empty = (trial: Transaction): void => {
      for (const { id } of contents) trial.remove(id);
    };
    return this.#canDrop(item, empty) ? contents.flatMap((inside) => this.#stayingOf(inside)) : [item];
  }

  #canDrop({ id }: Item, prepare?: (trial: Transaction) => void): boolean {
    const outcome = this.#tx.can((trial) => {
      prepare?.(trial);
      trial.move(id, this.#places.corpse);
    });
    // Only a transaction for a player obeys locks. Skipping a locked item would let an action protect it from death.
    return outcome.ok || (outcome.code === "locked" && this.#tx.isLocked(id));
  }

  /** Each item gets a slot of its own, so that it does not merge with what the refuge had. */
  #rescue(tx: Transaction, items: readonly Item[]): void {
    const next = (): PartialPlace => ({ ...this.#places.refuge, slot: this.#refugeSlot });
    for (const { id } of items) {
      while (tx.itemAt(next())) this.#refugeSlot++;
      tx.move(id, next());
    }
  }

  #staysOn(item: Item): boolean {
    return !this.#places.dropsFixed && isFixed(this.#tx, item);
  }

  #placeFor({ id, place }: Item): PartialPlace {
    const { inventory, corpse, keepsSlots } = this.#places;
    if (!keepsSlots || place.parent !== inventory) return corpse;
    const same = { ...place, parent: corpse.parent };
    // Its slot may have been locked, or `maxUnits` lowered, since it was put there.
    const arrived = this.#tx.can((trial) => trial.move(id, same)[0]?.id);
    return arrived.ok && arrived.value === id ? same : corpse;
  }

  /** Leaving the inventory has cleared an item's quick slot and the hand, so those are set again. */
  #returnRescued({ id: parent, quickSlots, hand }: Inventory): void {
    const tx = this.#tx;
    const merged = new Map<string, string | undefined>();
    for (const { id } of this.#rescued) {
      if (tx.can((trial) => trial.move(id, { parent })).ok) merged.set(id, tx.move(id, { parent })[0]?.id);
    }
    const ownNow = (before: string | null): string | undefined => {
      const id = merged.get(before ?? "") ?? before ?? "";
      return tx.inventoryOf(id)?.id === parent ? id : undefined;
    };
    for (const [slot, before] of Object.entries(quickSlots)) {
      const id = ownNow(before);
      if (id !== undefined) tx.setQuickSlot(parent, Number(slot), id);
    }
    const held = ownNow(hand);
    if (held !== undefined) tx.setHand(parent, held);
  }

  #isPart({ place }: Item): boolean {
    return this.#tx.containers(place.parent).some((each) => each.name === place.container && each.attachment);
  }
}
