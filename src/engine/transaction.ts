import { checkFields, checkReason, type WithReason } from "./arguments.ts";
import type { Change } from "./changes.ts";
import { type Outcome, type Refusal, type RefusalCode, RefusalSignal, refuse } from "./outcome.ts";
import { Reads } from "./reads.ts";
import type { ContainerPlace, Inventory, Item, PartialPlace, SlotCount } from "./records.ts";
import type { Tree } from "./tree.ts";
import { type AddOptions, add } from "./verbs/add.ts";
import { clear } from "./verbs/clear.ts";
import { consume } from "./verbs/consume.ts";
import { craft } from "./verbs/craft.ts";
import { type CreateInventoryOptions, createInventory } from "./verbs/create-inventory.ts";
import { deleteInventory } from "./verbs/delete-inventory.ts";
import { damage, repair } from "./verbs/durability.ts";
import { fold } from "./verbs/fold.ts";
import { type MoveOptions, move } from "./verbs/move.ts";
import { moveAll } from "./verbs/move-all.ts";
import { type RemoveOptions, remove } from "./verbs/remove.ts";
import { setCooldowns } from "./verbs/set-cooldowns.ts";
import { setExamined } from "./verbs/set-examined.ts";
import { setInventoryState } from "./verbs/set-inventory-state.ts";
import { setMaxWeight } from "./verbs/set-max-weight.ts";
import { setHand, setQuickSlot } from "./verbs/set-shortcuts.ts";
import { setSlots } from "./verbs/set-slots.ts";
import { type StatePatch, setState } from "./verbs/set-state.ts";
import { sort } from "./verbs/sort.ts";
import { type SpendOptions, spend } from "./verbs/spend.ts";
import { type SplitOptions, split } from "./verbs/split.ts";
import { swap } from "./verbs/swap.ts";

interface Status {
  open: boolean;
  readonly reason: string | undefined;
  /** What a verb threw. It ends the transaction even if the caller catches it, as the verb may be half done. */
  failure?: { readonly thrown: unknown };
}

/** Verbs that all happen, or none does. Each returns its value; a refusal ends the transaction. */
export class Transaction extends Reads {
  readonly #tree: Tree;
  readonly #status: Status;

  constructor(tree: Tree, status: Status) {
    super(() => {
      if (status.open && status.failure) throw status.failure.thrown;
      return tree;
    });
    this.#tree = tree;
    this.#status = status;
  }

  /** Makes items, all or none. Returns the items made or topped up. */
  add(kind: string, to: PartialPlace, options?: AddOptions): Item[] {
    return this.#run("add", (tree) => add(tree, kind, to, options));
  }

  /** Destroys an item with its contents, or part of a stack. */
  remove(itemId: string, options?: RemoveOptions): void {
    this.#run("remove", (tree) => remove(tree, itemId, options));
  }

  /** Destroys by kind, across stacks and bags. It spares worn items and bags that hold something. */
  spend(kind: string, from: ContainerPlace, options?: SpendOptions): void {
    this.#run("spend", (tree) => spend(tree, kind, from, options));
  }

  /** Turns a recipe's inputs in a place into its outputs there, whatever its station. Returns the items made or topped up. */
  craft(recipeId: string, place: ContainerPlace): Item[] {
    return this.#run("craft", (tree) => craft(tree, recipeId, place));
  }

  /**
   * Moves, rotates or equips. Onto a matching stack it merges what fits and leaves the rest.
   * Returns the items that arrived or were topped up.
   */
  move(itemId: string, to: PartialPlace, options?: MoveOptions): Item[] {
    return this.#run("move", (tree) => move(tree, itemId, to, options));
  }

  /** Makes a second stack, and returns it. */
  split(itemId: string, options: SplitOptions): Item {
    return this.#run("split", (tree) => split(tree, itemId, options));
  }

  /** Puts each of two items where the other is. */
  swap(firstId: string, secondId: string): void {
    this.#run("swap", (tree) => swap(tree, firstId, secondId));
  }

  /** Takes all: packs well, and moves what fits. Returns the items left. */
  moveAll(from: ContainerPlace, to: ContainerPlace): Item[] {
    return this.#run("moveAll", (tree) => moveAll(tree, from, to));
  }

  /** Merges, groups and packs, each container by itself. */
  sort(area: ContainerPlace): void {
    this.#run("sort", (tree) => sort(tree, area));
  }

  /** Destroys everything in a container, or in all of a parent's. */
  clear(area: ContainerPlace): void {
    this.#run("clear", (tree) => clear(tree, area));
  }

  /** Makes an inventory from a template, with its starting items. */
  createInventory(id: string, template: string, options?: CreateInventoryOptions): Inventory {
    return this.#run("createInventory", (tree) => createInventory(tree, id, template, options));
  }

  /** Destroys an inventory with its contents. */
  deleteInventory(id: string): void {
    this.#run("deleteInventory", (tree) => deleteInventory(tree, id));
  }

  /**
   * Writes fields of the game's own data on an inventory, such as XP. It is saved with the items, and stays on the
   * server. A field that is undefined is deleted, and names that start with `$` are reserved.
   */
  setInventoryState(inventoryId: string, fields: StatePatch): Inventory {
    return this.#run("setInventoryState", (tree) => setInventoryState(tree, inventoryId, fields));
  }

  /** Sets an inventory's weight limit, in grams; null lifts it. What is over a lowered limit stays. */
  setMaxWeight(inventoryId: string, grams: number | null): void {
    this.#run("setMaxWeight", (tree) => setMaxWeight(tree, inventoryId, grams));
  }

  /** Sets how many slots of a slot list are unlocked. Items in slots that this locks stay, and can be taken out. */
  setSlots(area: ContainerPlace, slots: SlotCount): void {
    this.#run("setSlots", (tree) => setSlots(tree, area, slots));
  }

  /** Writes fields of an item's state, wherever it is. A change of size or weight obeys every limit. */
  setState(itemId: string, patch: StatePatch, options?: WithReason): Item {
    return this.#run("setState", (tree) => setState(tree, itemId, patch, options));
  }

  /** Folds or unfolds an item where it lies. */
  fold(itemId: string, folded: boolean): Item {
    return this.#run("fold", (tree) => fold(tree, itemId, folded));
  }

  /** Spends one use of a consumable. It runs no effect. */
  consume(itemId: string): void {
    this.#run("consume", (tree) => consume(tree, itemId));
  }

  /** Lowers the durability of one unit, and returns what is left. At 0 it breaks. */
  damage(itemId: string, amount: number): number {
    return this.#run("damage", (tree) => damage(tree, itemId, amount));
  }

  /** Raises the durability of one unit, by default to its most, and returns it. */
  repair(itemId: string, amount?: number): number {
    return this.#run("repair", (tree) => repair(tree, itemId, amount));
  }

  /** Points a quick slot, counted from 1, at an item in the inventory, or at nothing. */
  setQuickSlot(inventoryId: string, slot: number, itemId: string | null): void {
    this.#run("setQuickSlot", (tree) => setQuickSlot(tree, inventoryId, slot, itemId));
  }

  /** Puts a carriable item of the inventory in hand, or nothing. */
  setHand(inventoryId: string, itemId: string | null): void {
    this.#run("setHand", (tree) => setHand(tree, inventoryId, itemId));
  }

  /** Records that the inventory's player knows a kind. */
  setExamined(inventoryId: string, kind: string): void {
    this.#run("setExamined", (tree) => setExamined(tree, inventoryId, kind));
  }

  /** Replaces all of an inventory's cooldowns. */
  setCooldowns(inventoryId: string, cooldowns: Inventory["cooldowns"]): void {
    this.#run("setCooldowns", (tree) => setCooldowns(tree, inventoryId, cooldowns));
  }

  /** A dry run from where this transaction has got to. Its refusal does not end this transaction. */
  can<T>(steps: (tx: Transaction) => T): Outcome<T> {
    return this.#run("can", (tree) => runTransaction(tree, steps, { dryRun: true }).outcome);
  }

  /** Ends the transaction with a refusal of the game's own. */
  refuse(code: RefusalCode, message: string): never {
    return this.#run("refuse", () => refuse(code, message));
  }

  #run<T>(name: string, verb: (tree: Tree) => T): T {
    const status = this.#status;
    if (!status.open) throw new Error("This transaction has ended. Use `tx` only inside its callback, with no await.");
    if (status.failure) throw status.failure.thrown;
    try {
      this.#tree.reason = status.reason ?? name;
      return verb(this.#tree);
    } catch (thrown) {
      status.failure = { thrown };
      throw thrown;
    }
  }
}

export interface TransactionOptions {
  /** Roll back even on success. */
  readonly dryRun?: boolean;
  /** The reason on its changes, in place of each verb's name. */
  readonly reason?: string;
  /** It may not touch locked items. */
  readonly byPlayer?: boolean;
  /** Has the last word on a transaction that broke no rule. */
  guard?(changes: readonly Change[]): Refusal | undefined;
}

/** Has a transaction start by checking the options that a game gave it. */
export function afterChecking<T>(options: WithReason | undefined, steps: (tx: Transaction) => T): typeof steps {
  if (options === undefined) return steps;
  return (tx) => {
    checkFields(options, "The options of transact", ["reason"]);
    checkReason(options.reason);
    return steps(tx);
  };
}

export function runTransaction<T>(
  tree: Tree,
  steps: (tx: Transaction) => T,
  { dryRun = false, reason, byPlayer = tree.byPlayer, guard }: TransactionOptions = {},
): { outcome: Outcome<T>; changes: readonly Change[] } {
  if (tree.inTransaction && !dryRun) {
    throw new Error("A transaction is already open. Inside its callback, call verbs on `tx`.");
  }
  const status: Status = { open: true, reason };
  let changes: readonly Change[] = [];
  const run = (): T => {
    const value = steps(new Transaction(tree, status));
    if (typeof (value as Partial<Promise<unknown>> | undefined)?.then === "function") {
      // Its next verb will throw, which must not end the process as an unhandled rejection.
      Promise.resolve(value).catch(() => {});
      throw new TypeError("A transaction is synchronous, so its callback cannot be async. Await before it starts.");
    }
    if (status.failure) throw status.failure.thrown;
    return value;
  };
  const outerByPlayer = tree.byPlayer;
  tree.byPlayer = byPlayer;
  try {
    const value = tree.attempt(run, (_, journaled) => {
      changes = journaled();
      const refused = (byPlayer ? tree.locks.check(tree.catalog, changes) : undefined) ?? guard?.(changes);
      if (refused) throw new RefusalSignal(refused);
      return !dryRun;
    });
    return { outcome: { ok: true, value }, changes };
  } catch (thrown) {
    if (thrown instanceof RefusalSignal) return { outcome: thrown.refusal, changes: [] };
    throw thrown;
  } finally {
    status.open = false;
    tree.byPlayer = outerByPlayer;
  }
}
