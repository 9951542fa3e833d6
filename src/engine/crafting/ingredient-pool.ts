import { isBroken } from "../../catalog/broken.ts";
import type { ItemLike } from "../../catalog/catalog.ts";
import type { Ingredient } from "../../catalog/definitions.ts";
import { stateTestsOf } from "../../catalog/recipes.ts";
import { matches } from "../../catalog/selector.ts";
import type { Scope } from "../arguments.ts";
import { rootOf } from "../nodes.ts";
import { reachableLots } from "../placement/reach.ts";
import { isSpendable } from "../spendable.ts";
import { hasEnded } from "../time/ended.ts";
import type { Tree } from "../tree.ts";
import type { Pool } from "./plan.ts";

/** Units of one kind that no recipe can tell apart. */
export interface Supply {
  readonly sample: ItemLike;
  /** False for what can only be a tool: it is worn or locked, or holds something. */
  readonly spendable: boolean;
  readonly broken: boolean;
  units: number;
}

/** A kind's supplies, by a key that stays the same from one count to the next. */
export type Holding = ReadonlyMap<string, Supply>;

/** What a place has to craft with. It counts a kind when first asked, so it is good only until something changes. */
export class IngredientPool implements Pool<Supply> {
  readonly #tree: Tree;
  readonly #scope: Scope;
  readonly #holdings = new Map<string, Holding>();
  readonly #heldKinds = new Map<string, readonly string[]>();

  constructor(tree: Tree, scope: Scope) {
    this.#tree = tree;
    this.#scope = scope;
  }

  suppliesFor(ingredient: Ingredient, tool: boolean, enough: number): Supply[] {
    const supplies: Supply[] = [];
    let units = 0;
    for (const kind of ingredient.filter === undefined ? [ingredient.kind] : this.#kindsHeld(ingredient.filter)) {
      for (const supply of this.holding(kind).values()) {
        if (tool ? supply.broken : !supply.spendable) continue;
        if (ingredient.state && !matches(this.#tree.catalog, ingredient, supply.sample)) continue;
        supplies.push(supply);
        units += supply.units;
      }
      if (units >= enough) break;
    }
    return supplies;
  }

  holding(kind: string): Holding {
    const known = this.#holdings.get(kind);
    if (known) return known;
    const { catalog } = this.#tree;
    const holding = new Map<string, Supply>();
    const stock = rootOf(this.#scope.holder).stocks.byKind.get(kind);
    const tests = stock ? stateTestsOf(catalog, kind) : [];
    for (const lot of reachableLots(stock, this.#scope, undefined, undefined)) {
      for (const stack of lot.stacks) {
        const sample = stack.record;
        const spendable = isSpendable(this.#tree, stack);
        const broken = isBroken(catalog, sample) || hasEnded(this.#tree, stack);
        let key = `${Number(spendable) + 2 * Number(broken)}`;
        for (const test of tests) key += Number(matches(catalog, test, sample));
        const supply = holding.get(key) ?? { sample, spendable, broken, units: 0 };
        supply.units += sample.quantity;
        holding.set(key, supply);
      }
    }
    this.#holdings.set(kind, holding);
    return holding;
  }

  #kindsHeld(filter: string): readonly string[] {
    const { byKind } = rootOf(this.#scope.holder).stocks;
    const kinds =
      this.#heldKinds.get(filter) ?? this.#tree.catalog.kindsMatching(filter).filter((kind) => byKind.has(kind));
    this.#heldKinds.set(filter, kinds);
    return kinds;
  }
}
