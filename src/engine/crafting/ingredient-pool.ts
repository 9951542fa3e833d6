import type { Ingredient } from "../../catalog/definitions.ts";
import type { Scope } from "../arguments.ts";
import { rootOf } from "../nodes.ts";
import { anyOf } from "../placement/queries.ts";
import { isEquipment, reachableLots } from "../placement/reach.ts";
import { spendableIn } from "../spendable.ts";
import type { Stock } from "../stock.ts";
import type { Tree } from "../tree.ts";

/** Units of one kind, any of which is as good as another to a recipe. */
export interface Supply {
  readonly kind: string;
  readonly units: number;
}

interface Holding {
  readonly spendable: Supply;
  /** The rest, which can still be tools: what is worn or locked, and bags that hold something. */
  readonly spared: Supply;
}

/** What a place has to craft with. It counts a kind when first asked, so it is good only until something changes. */
export class IngredientPool {
  readonly #tree: Tree;
  readonly #scope: Scope;
  readonly #maxNeeded: (kind: string) => number;
  readonly #holdings = new Map<string, Holding>();
  readonly #heldKinds = new Map<string, readonly string[]>();

  /** Counting a kind stops at `maxNeeded` spendable units, which serves every input and tool by itself. */
  constructor(tree: Tree, scope: Scope, maxNeeded: (kind: string) => number = () => Number.POSITIVE_INFINITY) {
    this.#tree = tree;
    this.#scope = scope;
    this.#maxNeeded = maxNeeded;
  }

  /** What can serve as an ingredient, kinds in the catalog's order, until that comes to `enough` units. */
  suppliesFor(ingredient: Ingredient, tool: boolean, enough: number): Supply[] {
    const supplies: Supply[] = [];
    let units = 0;
    for (const kind of ingredient.filter === undefined ? [ingredient.kind] : this.#kindsHeld(ingredient.filter)) {
      const { spendable, spared } = this.#holding(kind);
      if (tool && spared.units > 0) supplies.push(spared);
      if (spendable.units > 0) supplies.push(spendable);
      units += spendable.units + (tool ? spared.units : 0);
      if (units >= enough) break;
    }
    return supplies;
  }

  #kindsHeld(filter: string): readonly string[] {
    const { byKind } = rootOf(this.#scope.holder).stocks;
    const kinds =
      this.#heldKinds.get(filter) ?? this.#tree.catalog.kindsMatching(filter).filter((kind) => byKind.has(kind));
    this.#heldKinds.set(filter, kinds);
    return kinds;
  }

  #holding(kind: string): Holding {
    const known = this.#holdings.get(kind);
    if (known) return known;
    const max = this.#maxNeeded(kind);
    let [all, units] = [0, 0];
    const stock = rootOf(this.#scope.holder).stocks.byKind.get(kind);
    // A plain walk is the quicker way to visit every lot.
    const query = Number.isFinite(max) ? (many: Stock) => anyOf(this.#tree, kind, many) : undefined;
    for (const lot of reachableLots(stock, this.#scope, undefined, query)) {
      all += lot.units;
      if (isEquipment(lot.container)) continue;
      for (const { record } of spendableIn(this.#tree, lot, max - units)) units += record.quantity;
      if (units >= max) break;
    }
    const holding = { spendable: { kind, units }, spared: { kind, units: all - units } };
    this.#holdings.set(kind, holding);
    return holding;
  }
}
