import type { Catalog } from "../catalog/catalog.ts";
import type { Bonuses, ContainerDefinition, Selector } from "../catalog/definitions.ts";
import { NO_BONUSES } from "../catalog/derive.ts";
import { deepFreeze, isRecord } from "../catalog/json.ts";
import type { Kind } from "../catalog/names.ts";
import { covers, footprint } from "../catalog/shape.ts";
import { assertReadPlace, containerOf } from "./arguments.ts";
import { bonusesIn } from "./bonuses.ts";
import { SlotList } from "./containers/slot-list.ts";
import { NestedView } from "./contents/nested-item.ts";
import { partsOf } from "./contents/parts.ts";
import { countKind, countSelected } from "./count.ts";
import { IngredientPool } from "./crafting/ingredient-pool.ts";
import { checkRecipe, type RecipeCheck } from "./crafting/plan.ts";
import { descendantsOf, type ItemNode, type Node, rootOf, weightOf } from "./nodes.ts";
import type { Cell, ContainerPlace, Inventory, Item, TargetPlace } from "./records.ts";
import { refuseSurplusArguments } from "./surplus-arguments.ts";
import type { Tree } from "./tree.ts";
import { toGrams } from "./weight.ts";

/** The reads, the same on engine, transaction, plugin and client. An unknown id or place reads as nothing. */
export class Reads {
  readonly #tree: () => Tree;
  readonly #sees: ((inventoryId: string) => boolean) | undefined;

  /** With `sees`, the other inventories read as nothing. */
  constructor(tree: () => Tree, sees?: (inventoryId: string) => boolean) {
    this.#tree = tree;
    this.#sees = sees;
  }

  get catalog(): Catalog {
    return this.#tree().catalog;
  }

  /** The server's time, in epoch milliseconds. It stands still during a transaction. */
  now(): number {
    return this.#tree().now;
  }

  item(id: string): Item | undefined {
    return this.#item(id)?.record;
  }

  /** Everything in an inventory or an item, at any depth: in reading order, each bag followed by its contents. */
  items(parent: string): readonly Item[] {
    return descendantsOf(this.#node(parent)?.containers ?? []).map(({ record }) => record);
  }

  /** What lies directly in a container, or in all of a parent's containers, in reading order. */
  itemsIn(area: ContainerPlace): readonly Item[] {
    return (this.#parentOf(area)?.containers ?? [])
      .filter(({ definition }) => (area.container ?? definition.name) === definition.name)
      .flatMap((each) => each.inOrder().map(({ record }) => record));
  }

  /** The item in a slot, or the one that covers a cell. */
  itemAt(place: TargetPlace): Item | undefined {
    const holder = this.#parentOf(place);
    return holder && containerOf(holder, place)?.at(place)?.record;
  }

  /** The units of a kind, or that a selector picks, in an inventory or an item, at any depth, worn ones included. */
  count(parent: string, what: Kind | Selector): number {
    const holder = this.#node(parent);
    if (typeof what === "object" && what !== null) return countSelected(this.#tree(), holder, what);
    return holder ? countKind(holder, what) : 0;
  }

  /** The number of items in an inventory or an item, at any depth, in constant time. A stack counts as one. */
  itemCount(parent: string): number {
    return this.#node(parent)?.count ?? 0;
  }

  /** The weight of the contents of an inventory or an item, in grams. */
  weight(parent: string): number {
    return toGrams(this.#node(parent)?.load ?? 0);
  }

  /** The limit on `weight`, in grams; null if there is none. */
  maxWeight(parent: string): number | null {
    const node = this.#node(parent);
    return (node?.traits ? node.traits.definition : node?.record)?.maxWeight ?? null;
  }

  /** The weight of a whole stack, or of a bag with its contents, in grams. */
  totalWeight(itemId: string): number {
    const node = this.#item(itemId);
    return node ? toGrams(weightOf(node)) : 0;
  }

  /** The cells of its grid that an item covers, in reading order. None if it is in a slot. */
  cellsOf(itemId: string): readonly Cell[] {
    const node = this.#item(itemId);
    if (node?.record.place.x === undefined) return [];
    const { x, y, rot } = node.record.place;
    const size = footprint(node.traits.size, rot);
    return Array.from({ length: size.w * size.h }, (_, cell) => ({ x: cell % size.w, y: Math.floor(cell / size.w) }))
      .filter((cell) => covers(size, cell.x, cell.y))
      .map((cell) => ({ x: x + cell.x, y: y + cell.y }));
  }

  /** What is attached to an item, at any depth of attachment containers, each part before its own. */
  partsOf(itemId: string): readonly Item[] {
    const node = this.#item(itemId);
    return node ? partsOf(node).map(({ record }) => record) : [];
  }

  /** The sum of what an inventory's worn items and its item in hand give, with their parts and their sets. */
  bonuses(inventoryId: string): Bonuses {
    const root = this.#node(inventoryId);
    return root && !root.traits ? deepFreeze(bonusesIn(this.#tree(), root)) : NO_BONUSES;
  }

  /** What one item gives with its parts, while it is worn or in hand. */
  bonusesOf(itemId: string): Bonuses {
    const node = this.#item(itemId);
    return node ? deepFreeze(new NestedView(this.catalog, node).bonuses) : NO_BONUSES;
  }

  /** Every recipe, with what a place lacks for it. It does not ask for a station, or whether the outputs would fit. */
  checkRecipes(place: ContainerPlace): readonly RecipeCheck[] {
    const tree = this.#tree();
    const holder = this.#parentOf(place);
    const container = holder?.containers.find(({ definition }) => definition.name === place.container);
    if (!holder || (!container && place.container !== undefined)) return [];
    const pool = new IngredientPool(tree, { holder, container });
    return tree.catalog.recipes.map((recipe) => checkRecipe(tree.catalog, recipe, pool));
  }

  /** Whether an action is under way on an item, or on one inside it. */
  isLocked(itemId: string): boolean {
    return this.#item(itemId) !== undefined && this.#tree().locks.has(itemId);
  }

  /** The containers of an inventory or an item, slot lists with the number of slots that they have now. */
  containers(parent: string): readonly ContainerDefinition[] {
    return (this.#node(parent)?.containers ?? []).map((container) =>
      container instanceof SlotList && container.slots !== container.definition.slots
        ? Object.freeze({ ...container.definition, slots: container.slots })
        : container.definition,
    );
  }

  /** The inventory with this id, or the one that holds the item with this id. */
  inventoryOf(id: string): Inventory | undefined {
    const node = this.#node(id);
    return node && rootOf(node).record;
  }

  /** Some reads take an id and some a place. The wrong one throws, or it would read as an empty inventory. */
  #node(id: string): Node | undefined {
    if (isRecord(id)) throw new TypeError("This read takes an id, not an object. Pass its `parent` or its `id`.");
    const node = this.#tree().node(id);
    return node && this.#sees?.(rootOf(node).record.id) === false ? undefined : node;
  }

  #item(id: string): ItemNode | undefined {
    const node = this.#node(id);
    return node?.traits && node;
  }

  #parentOf(place: ContainerPlace): Node | undefined {
    assertReadPlace(place);
    return this.#node(place?.parent);
  }
}

/** Anything that has the reads, such as a plugin, which is not of this class. */
export type InventoryReads = Pick<Reads, keyof Reads>;

refuseSurplusArguments(Reads);
