// Which stacks one craft uses up. It visits only as many as it could need.

import { isBroken } from "../../catalog/broken.ts";
import type { Ingredient, Recipe } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { describeSelector, kindsOf, matches } from "../../catalog/selector.ts";
import { findItem, type Scope } from "../arguments.ts";
import { type ItemNode, isInside, rootOf } from "../nodes.ts";
import { refuse, refuseIf } from "../outcome.ts";
import { anyOf } from "../placement/queries.ts";
import { reachableLots } from "../placement/reach.ts";
import { isSpendable, spendingOrder, type Withdrawal, wantedIn } from "../spendable.ts";
import { worthOfNode } from "../stock.ts";
import { ENDED, hasEnded } from "../time/ended.ts";
import type { Tree } from "../tree.ts";
import { assign, type Round, type Share } from "./assign.ts";
import { type MissingIngredient, missingFrom, narrowestFirst, type Pool, rowsOf } from "./plan.ts";

interface Supply extends Withdrawal {
  /** The player chose these units, so they must be used up. */
  readonly chosen: boolean;
}

/** Refuses with `not_enough` unless the scope has all inputs and tools. `using` are ids of items that go before any other. */
export function chooseInputs(
  tree: Tree,
  recipe: Recipe,
  scope: Scope,
  times: number,
  using: readonly string[] = [],
): Withdrawal[] {
  const chosen = unitsUsed(tree, recipe, findChosen(tree, recipe, scope, using), times);
  const rows = rowsOf(recipe, new StackPool(tree, scope, chosen), times);
  const tools = new Set<unknown>(rows.filter(({ tool }) => tool));
  const rounds: Round<Supply>[] = [
    (supply) => supply.chosen,
    ({ stack }, row) => !tools.has(row) && worthOfNode(tree.catalog, stack) <= 0,
    (_, row) => !tools.has(row),
    () => true,
  ];
  const shares = assign(narrowestFirst(rows), rounds);
  if (shares.some(({ lacking }) => lacking > 0)) {
    refuse("not_enough", `${quote(recipe.id)} lacks ${missingFrom(rows).map(describe).join(", ")}.`);
  }
  return withdrawalsOf(shares.filter(({ demand }) => !tools.has(demand)));
}

function findChosen(tree: Tree, recipe: Recipe, scope: Scope, using: readonly string[]): ItemNode[] {
  if (!Array.isArray(using) || using.length > LIMITS.chosenInputs) {
    refuse("bad_request", `using must be a list of at most ${LIMITS.chosenInputs} item ids.`);
  }
  return Array.from(new Set(using), (id) => {
    const stack = findItem(tree, id);
    const what = `${stack.record.kind} ${quote(id)}`;
    if (!isInside(stack, scope.container ?? scope.holder)) refuse("stale", `${what} is not in the place of the craft.`);
    if (!recipe.inputs.some((input) => matches(tree.catalog, input, stack.record))) {
      refuse("not_accepted", `${what} is not an input of ${quote(recipe.id)}.`);
    }
    if (tree.locks.has(id)) refuse("locked", `${what} is in use.`);
    if (hasEnded(tree, stack)) refuseIf(ENDED);
    if (!isSpendable(tree, stack)) refuse("not_accepted", `${what} is worn, or has something inside or attached.`);
    return stack;
  });
}

/** As many units of the chosen stacks as the inputs can take. */
function unitsUsed(tree: Tree, recipe: Recipe, stacks: readonly ItemNode[], times: number): Withdrawal[] {
  if (stacks.length === 0) return [];
  const whole = stacks.map((stack) => ({ stack, units: stack.record.quantity }));
  const pool: Pool<Withdrawal> = {
    suppliesFor: (input, tool) => whole.filter(({ stack }) => !tool && matches(tree.catalog, input, stack.record)),
  };
  return withdrawalsOf(assign(narrowestFirst(rowsOf(recipe, pool, times))));
}

function withdrawalsOf(shares: readonly Share<Withdrawal>[]): Withdrawal[] {
  const spent = new Map<ItemNode, number>();
  for (const { taken } of shares)
    for (const [{ stack }, units] of taken) spent.set(stack, (spent.get(stack) ?? 0) + units);
  return Array.from(spent, ([stack, units]) => ({ stack, units }));
}

class StackPool implements Pool<Supply> {
  readonly #tree: Tree;
  readonly #scope: Scope;
  readonly #chosen: readonly Supply[];
  /** The units of each stack that were not chosen. */
  readonly #rest = new Map<ItemNode, Supply>();

  constructor(tree: Tree, scope: Scope, chosen: readonly Withdrawal[]) {
    this.#tree = tree;
    this.#scope = scope;
    this.#chosen = chosen.map((withdrawal) => ({ ...withdrawal, chosen: true }));
    for (const { stack, units } of chosen) {
      this.#rest.set(stack, { stack, units: stack.record.quantity - units, chosen: false });
    }
  }

  suppliesFor(ingredient: Ingredient, tool: boolean, enough: number): Supply[] {
    const stacks = tool ? this.#tools(ingredient, enough) : spendingOrder(this.#tree, ingredient, this.#scope, enough);
    const chosen = this.#chosen.filter(({ stack }) => !tool && matches(this.#tree.catalog, ingredient, stack.record));
    return [...chosen, ...stacks.map((stack) => this.#restOf(stack))];
  }

  #restOf(stack: ItemNode): Supply {
    const supply = this.#rest.get(stack) ?? { stack, units: stack.record.quantity, chosen: false };
    this.#rest.set(stack, supply);
    return supply;
  }

  #tools(tool: Ingredient, enough: number): ItemNode[] {
    const tree = this.#tree;
    const wanted = (stack: ItemNode): boolean =>
      matches(tree.catalog, tool, stack.record) && !isBroken(tree.catalog, stack.record) && !hasEnded(tree, stack);
    const found: ItemNode[] = [];
    let left = enough;
    for (const kind of kindsOf(tree.catalog, tool)) {
      const stock = rootOf(this.#scope.holder).stocks.byKind.get(kind);
      for (const lot of reachableLots(stock, this.#scope, undefined, (many) => anyOf(tree, kind, many))) {
        for (const stack of wantedIn({ tree, wanted }, lot, left)) {
          found.push(stack);
          left -= stack.record.quantity;
        }
        if (left <= 0) return found;
      }
    }
    return found;
  }
}

function describe(missing: MissingIngredient): string {
  return `${missing.quantity} of ${describeSelector(missing)}${missing.tool ? " as a tool" : ""}`;
}
