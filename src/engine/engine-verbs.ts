import type { ItemTree, Selector } from "../catalog/definitions.ts";
import type { Fragment } from "../catalog/fragment.ts";
import type { JsonFields } from "../catalog/json.ts";
import type { Kind, RecipeId, TemplateId } from "../catalog/names.ts";
import type { WithReason } from "./arguments.ts";
import { checkFields, useReason } from "./arguments.ts";
import { type Outcome, refuseIf } from "./outcome.ts";
import { Reads } from "./reads.ts";
import type { ContainerPlace, Inventory, Item, SlotCount, TargetPlace } from "./records.ts";
import { refuseSurplusArguments } from "./surplus-arguments.ts";
import type { Tree } from "./tree.ts";
import { type AddOptions, type AddTreesOptions, add, addTrees } from "./verbs/add.ts";
import { clear } from "./verbs/clear.ts";
import { consume } from "./verbs/consume.ts";
import { type CraftOptions, craft } from "./verbs/craft.ts";
import { type CreateInventoryOptions, createInventory } from "./verbs/create-inventory.ts";
import { deleteInventory } from "./verbs/delete-inventory.ts";
import { damage, repair } from "./verbs/durability.ts";
import { type EquipOptions, equip } from "./verbs/equip.ts";
import { fold } from "./verbs/fold.ts";
import { type MoveOptions, move } from "./verbs/move.ts";
import { moveAll } from "./verbs/move-all.ts";
import { type RemoveOptions, remove } from "./verbs/remove.ts";
import { type SendOptions, send } from "./verbs/send.ts";
import { setCooldowns } from "./verbs/set-cooldowns.ts";
import { setExamined } from "./verbs/set-examined.ts";
import { setInventoryState } from "./verbs/set-inventory-state.ts";
import { setMaxWeight } from "./verbs/set-max-weight.ts";
import { setHand, setQuickSlot } from "./verbs/set-shortcuts.ts";
import { setSlots } from "./verbs/set-slots.ts";
import { type PatchFor, type StatePatch, setState } from "./verbs/set-state.ts";
import { sort } from "./verbs/sort.ts";
import { type SpendOptions, spend } from "./verbs/spend.ts";
import { type SplitOptions, split } from "./verbs/split.ts";
import { swap } from "./verbs/swap.ts";
import { type TransformOptions, transform } from "./verbs/transform.ts";

/** The key of the method that runs a verb. A symbol keeps it apart from the verbs' names. */
export const RUN = Symbol("run");

type Result<Standalone extends boolean, T> = Standalone extends true ? Outcome<T> : T;

/**
 * The one list of the engine's verbs. On a `Transaction` each returns its value. On an engine or a plugin it is
 * standalone: a transaction of its own, which returns an outcome.
 */
export abstract class EngineVerbs<Standalone extends boolean> extends Reads {
  /** `name` is the default reason for the verb's changes. */
  protected abstract [RUN]<T>(name: string, verb: (tree: Tree) => T): Result<Standalone, T>;

  /** Makes items, all or none. Returns the items made or topped up. */
  add(kind: Kind, to: TargetPlace, options?: AddOptions): Result<Standalone, Item[]>;
  /** Makes items with their contents, all or none. Returns the outermost ones made or topped up. */
  add(items: ItemTree | readonly ItemTree[], to: TargetPlace, options?: AddTreesOptions): Result<Standalone, Item[]>;
  add(what: Kind | ItemTree | readonly ItemTree[], to: TargetPlace, options?: AddOptions): Result<Standalone, Item[]> {
    return this[RUN]("add", (tree) =>
      typeof what === "object" ? addTrees(tree, what, to, options) : add(tree, what, to, options),
    );
  }

  /** Destroys an item with its contents, or part of a stack. */
  remove(itemId: string, options?: RemoveOptions): Result<Standalone, void> {
    return this[RUN]("remove", (tree) => remove(tree, itemId, options));
  }

  /** Destroys by kind or selector, across stacks and bags, the least valuable first. It skips worn items and bags that hold something. */
  spend(what: Kind | Selector, from: ContainerPlace, options?: SpendOptions): Result<Standalone, void> {
    return this[RUN]("spend", (tree) => spend(tree, what, from, options));
  }

  /** Turns a recipe's inputs in a place into its outputs there, whatever its station. Returns the items made or topped up. */
  craft(recipeId: RecipeId, place: ContainerPlace, options?: CraftOptions): Result<Standalone, Item[]> {
    return this[RUN]("craft", (tree) => craft(tree, recipeId, place, options));
  }

  /**
   * Moves, rotates or equips. Onto a matching stack it merges what fits and leaves the rest.
   * Returns the items that arrived or were topped up.
   */
  move(itemId: string, to: TargetPlace, options?: MoveOptions): Result<Standalone, Item[]> {
    return this[RUN]("move", (tree) => move(tree, itemId, to, options));
  }

  /** Wears an item, and puts away what is in its slot or blocks it. Returns the worn item. */
  equip(itemId: string, options?: EquipOptions): Result<Standalone, Item> {
    return this[RUN]("equip", (tree) => equip(tree, itemId, options));
  }

  /** Makes a second stack, and returns it. */
  split(itemId: string, options: SplitOptions): Result<Standalone, Item> {
    return this[RUN]("split", (tree) => split(tree, itemId, options));
  }

  /** Puts each of two items where the other is. */
  swap(firstId: string, secondId: string, options?: WithReason): Result<Standalone, void> {
    return this.#runWithReason("swap", options, (tree) => swap(tree, firstId, secondId));
  }

  /** Takes all: packs well, and moves what fits. Returns the items left. */
  moveAll(from: ContainerPlace, to: ContainerPlace, options?: WithReason): Result<Standalone, Item[]> {
    return this.#runWithReason("moveAll", options, (tree) => moveAll(tree, from, to));
  }

  /** Merges, groups and packs, each container by itself. */
  sort(area: ContainerPlace, options?: WithReason): Result<Standalone, void> {
    return this.#runWithReason("sort", options, (tree) => sort(tree, area));
  }

  /** Destroys everything in a container, or in all of a parent's. */
  clear(area: ContainerPlace, options?: WithReason): Result<Standalone, void> {
    return this.#runWithReason("clear", options, (tree) => clear(tree, area));
  }

  /**
   * Sends items to an owner's inbox, wherever that owner is, with their ids, contents and state. They leave with this
   * transaction's save. Returns the parcel's id.
   */
  send(itemIds: readonly string[], owner: string | number, options?: SendOptions): Result<Standalone, string> {
    return this[RUN]("send", (tree) => send(tree, itemIds, owner, options));
  }

  /** Makes an inventory from a template, with its starting items. */
  createInventory(id: string, template: TemplateId, options?: CreateInventoryOptions): Result<Standalone, Inventory> {
    return this[RUN]("createInventory", (tree) => createInventory(tree, id, template, options));
  }

  /** Destroys an inventory with its contents. */
  deleteInventory(id: string, options?: WithReason): Result<Standalone, void> {
    return this.#runWithReason("deleteInventory", options, (tree) => deleteInventory(tree, id));
  }

  /**
   * Writes fields of the game's own data on an inventory, such as XP. It is saved with the items, and stays on the
   * server. A field that is undefined is deleted, and names that start with `$` are reserved.
   */
  setInventoryState(inventoryId: string, fields: JsonFields, options?: WithReason): Result<Standalone, Inventory> {
    return this.#runWithReason("setInventoryState", options, (tree) => setInventoryState(tree, inventoryId, fields));
  }

  /** Sets an inventory's weight limit, in grams; null lifts it. What is over a lowered limit stays. */
  setMaxWeight(inventoryId: string, grams: number | null, options?: WithReason): Result<Standalone, void> {
    return this.#runWithReason("setMaxWeight", options, (tree) => setMaxWeight(tree, inventoryId, grams));
  }

  /** Sets how many slots of a slot list are unlocked. Items in slots that this locks stay, and can be taken out. */
  setSlots(area: ContainerPlace, slots: SlotCount, options?: WithReason): Result<Standalone, void> {
    return this.#runWithReason("setSlots", options, (tree) => setSlots(tree, area, slots));
  }

  /**
   * Writes fields of an item's state, wherever it is. A change of size or weight obeys every limit.
   * With `setState<typeof fragment>(...)`, only that fragment's fields compile.
   */
  setState<F extends Fragment = never>(
    itemId: string,
    patch: PatchFor<F>,
    options?: WithReason,
  ): Result<Standalone, Item> {
    return this[RUN]("setState", (tree) => setState(tree, itemId, patch as StatePatch, options));
  }

  /**
   * Changes an item's kind, and keeps its id. What then has no room where it is, be it the item, part of its stack or its
   * contents, goes to the nearest place that takes it.
   */
  transform(itemId: string, kind: Kind, options?: TransformOptions): Result<Standalone, Item> {
    return this[RUN]("transform", (tree) => transform(tree, itemId, kind, options));
  }

  /** Folds or unfolds an item where it lies. */
  fold(itemId: string, folded: boolean, options?: WithReason): Result<Standalone, Item> {
    return this.#runWithReason("fold", options, (tree) => fold(tree, itemId, folded));
  }

  /** Spends one use of a consumable. It runs no effect. */
  consume(itemId: string, options?: WithReason): Result<Standalone, void> {
    return this.#runWithReason("consume", options, (tree) => consume(tree, itemId));
  }

  /** Lowers the durability of one unit, and returns what is left. At 0 it breaks. */
  damage(itemId: string, amount: number, options?: WithReason): Result<Standalone, number> {
    return this.#runWithReason("damage", options, (tree) => damage(tree, itemId, amount));
  }

  /** Raises the durability of one unit, by default to its `max`, and returns it. */
  repair(itemId: string, amount?: number, options?: WithReason): Result<Standalone, number> {
    return this.#runWithReason("repair", options, (tree) => repair(tree, itemId, amount));
  }

  /** Points a quick slot, counted from 1, at an item in the inventory, or at nothing. */
  setQuickSlot(
    inventoryId: string,
    slot: number,
    itemId: string | null,
    options?: WithReason,
  ): Result<Standalone, void> {
    return this.#runWithReason("setQuickSlot", options, (tree) => setQuickSlot(tree, inventoryId, slot, itemId));
  }

  /** Puts a carriable item of the inventory in hand, or nothing. */
  setHand(inventoryId: string, itemId: string | null, options?: WithReason): Result<Standalone, void> {
    return this.#runWithReason("setHand", options, (tree) => setHand(tree, inventoryId, itemId));
  }

  /** Records that the inventory's player knows a kind. */
  setExamined(inventoryId: string, kind: Kind, options?: WithReason): Result<Standalone, void> {
    return this.#runWithReason("setExamined", options, (tree) => setExamined(tree, inventoryId, kind));
  }

  /** Replaces all of an inventory's cooldowns. */
  setCooldowns(inventoryId: string, cooldowns: Inventory["cooldowns"], options?: WithReason): Result<Standalone, void> {
    return this.#runWithReason("setCooldowns", options, (tree) => setCooldowns(tree, inventoryId, cooldowns));
  }

  /** For a verb whose only option is its reason. */
  #runWithReason<T>(name: string, options: WithReason | undefined, verb: (tree: Tree) => T): Result<Standalone, T> {
    if (options === undefined) return this[RUN](name, verb);
    return this[RUN](name, (tree) => {
      checkFields(options, `The options of ${name}`, ["reason"]);
      useReason(tree, options);
      return verb(tree);
    });
  }
}

refuseSurplusArguments<EngineVerbs<boolean>>(EngineVerbs, {
  answer: (refused, verb, self) => Reflect.get(self, RUN).call(self, verb, () => refuseIf(refused)),
});
