import type { WithReason } from "./arguments.ts";
import type { Outcome } from "./outcome.ts";
import { Reads } from "./reads.ts";
import type { ContainerPlace, Inventory, Item, PartialPlace, SlotCount } from "./records.ts";
import type { Transaction } from "./transaction.ts";
import type { AddOptions } from "./verbs/add.ts";
import type { CreateInventoryOptions } from "./verbs/create-inventory.ts";
import type { MoveOptions } from "./verbs/move.ts";
import type { RemoveOptions } from "./verbs/remove.ts";
import type { StatePatch } from "./verbs/set-state.ts";
import type { SpendOptions } from "./verbs/spend.ts";
import type { SplitOptions } from "./verbs/split.ts";

/** Each verb of `Transaction` as a transaction of its own, which returns an outcome. */
export abstract class VerbRunner extends Reads {
  /** Runs verbs that all happen, or none does. A throw rolls back and is rethrown. A verb's own `reason` wins. */
  abstract transact<T>(steps: (tx: Transaction) => T, options?: WithReason): Outcome<T>;

  /** A dry run: returns what `transact` would, and changes nothing. */
  abstract can<T>(steps: (tx: Transaction) => T): Outcome<T>;

  add(kind: string, to: PartialPlace, options?: AddOptions): Outcome<Item[]> {
    return this.transact((tx) => tx.add(kind, to, options));
  }

  remove(itemId: string, options?: RemoveOptions): Outcome<void> {
    return this.transact((tx) => tx.remove(itemId, options));
  }

  spend(kind: string, from: ContainerPlace, options?: SpendOptions): Outcome<void> {
    return this.transact((tx) => tx.spend(kind, from, options));
  }

  craft(recipeId: string, place: ContainerPlace): Outcome<Item[]> {
    return this.transact((tx) => tx.craft(recipeId, place));
  }

  move(itemId: string, to: PartialPlace, options?: MoveOptions): Outcome<Item[]> {
    return this.transact((tx) => tx.move(itemId, to, options));
  }

  split(itemId: string, options: SplitOptions): Outcome<Item> {
    return this.transact((tx) => tx.split(itemId, options));
  }

  swap(firstId: string, secondId: string): Outcome<void> {
    return this.transact((tx) => tx.swap(firstId, secondId));
  }

  moveAll(from: ContainerPlace, to: ContainerPlace): Outcome<Item[]> {
    return this.transact((tx) => tx.moveAll(from, to));
  }

  sort(area: ContainerPlace): Outcome<void> {
    return this.transact((tx) => tx.sort(area));
  }

  clear(area: ContainerPlace): Outcome<void> {
    return this.transact((tx) => tx.clear(area));
  }

  createInventory(id: string, template: string, options?: CreateInventoryOptions): Outcome<Inventory> {
    return this.transact((tx) => tx.createInventory(id, template, options));
  }

  deleteInventory(id: string): Outcome<void> {
    return this.transact((tx) => tx.deleteInventory(id));
  }

  setInventoryState(inventoryId: string, fields: StatePatch): Outcome<Inventory> {
    return this.transact((tx) => tx.setInventoryState(inventoryId, fields));
  }

  setMaxWeight(inventoryId: string, grams: number | null): Outcome<void> {
    return this.transact((tx) => tx.setMaxWeight(inventoryId, grams));
  }

  setSlots(area: ContainerPlace, slots: SlotCount): Outcome<void> {
    return this.transact((tx) => tx.setSlots(area, slots));
  }

  setState(itemId: string, patch: StatePatch, options?: WithReason): Outcome<Item> {
    return this.transact((tx) => tx.setState(itemId, patch, options));
  }

  fold(itemId: string, folded: boolean): Outcome<Item> {
    return this.transact((tx) => tx.fold(itemId, folded));
  }

  consume(itemId: string): Outcome<void> {
    return this.transact((tx) => tx.consume(itemId));
  }

  damage(itemId: string, amount: number): Outcome<number> {
    return this.transact((tx) => tx.damage(itemId, amount));
  }

  repair(itemId: string, amount?: number): Outcome<number> {
    return this.transact((tx) => tx.repair(itemId, amount));
  }

  setQuickSlot(inventoryId: string, slot: number, itemId: string | null): Outcome<void> {
    return this.transact((tx) => tx.setQuickSlot(inventoryId, slot, itemId));
  }

  setHand(inventoryId: string, itemId: string | null): Outcome<void> {
    return this.transact((tx) => tx.setHand(inventoryId, itemId));
  }

  setExamined(inventoryId: string, kind: string): Outcome<void> {
    return this.transact((tx) => tx.setExamined(inventoryId, kind));
  }

  setCooldowns(inventoryId: string, cooldowns: Inventory["cooldowns"]): Outcome<void> {
    return this.transact((tx) => tx.setCooldowns(inventoryId, cooldowns));
  }
}
