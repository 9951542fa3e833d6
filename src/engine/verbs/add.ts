import type { ItemTree, LootContext, StateInput } from "../../catalog/definitions.ts";
import type { Kind } from "../../catalog/names.ts";
import { mayHaveSecrets } from "../../catalog/public-state.ts";
import type { Random, Seed } from "../../catalog/random.ts";
import {
  checkFields,
  checkQuantity,
  checkSeed,
  checkTarget,
  findDefinition,
  findItem,
  isExact,
  useReason,
  type WithReason,
} from "../arguments.ts";
import { checkGivenState, createState } from "../fragment-state.ts";
import { checkHolder, checkLootContext, checkTrees, makeTrees } from "../item-trees.ts";
import { refuse } from "../outcome.ts";
import { place, placer } from "../placement/place.ts";
import type { Item, PartialPlace } from "../records.ts";
import { type Traits, traitsOf } from "../traits.ts";
import type { Tree } from "../tree.ts";

export interface AddOptions extends WithReason {
  /** Default: 1. */
  readonly quantity?: number;
  /** Plain JSON. It wins over what the kind's fragments make. Default: none. */
  readonly state?: StateInput;
  /** Decides rarity, affixes and other rolls. It is not kept. Default: one that follows from the engine's own. */
  readonly seed?: Seed;
  /** What the conditions of affixes are tested on, for the contents too. It is not kept. Default: an empty one. */
  readonly context?: LootContext;
  /** What the item comes filled with. Its quantity must then be 1. Default: nothing. */
  readonly contents?: readonly ItemTree[];
}

export type AddTreesOptions = Pick<AddOptions, "seed" | "context" | "reason">;

const OPTIONS = ["quantity", "state", "seed", "context", "contents", "reason"];

export function add(tree: Tree, kind: Kind, to: PartialPlace, options: AddOptions = {}): Item[] {
  checkFields(options, "The options of add", OPTIONS);
  useReason(tree, options);
  const { quantity = 1, contents, seed, context } = options;
  checkLootContext(context);
  if (contents === undefined) return addUnits(tree, kind, to, options);
  checkTrees(contents, "contents");
  checkHolder(quantity, contents);
  const items = addUnits(tree, kind, to, options);
  const parent = (items[0] as Item).id;
  checkHasContainers(tree, parent, contents);
  addChecked(tree, contents, { parent }, "contents", seed, context);
  return [findItem(tree, parent).record];
}

/** Returns the outermost items that were made or topped up, in the order of their trees. */
export function addTrees(
  tree: Tree,
  trees: ItemTree | readonly ItemTree[],
  to: PartialPlace,
  options: AddTreesOptions = {},
  path = "items",
): Item[] {
  checkFields(options, "The options of add", ["seed", "context", "reason"]);
  checkLootContext(options.context);
  useReason(tree, options);
  checkTarget(to);
  const list: readonly ItemTree[] = Array.isArray(trees) ? trees : [trees];
  checkTrees(list, path);
  const seed = options.seed === undefined ? undefined : checkSeed(options.seed);
  const made = addChecked(tree, list, to, path, seed, options.context);
  const ids = new Set(list.flatMap((_, index) => made.get(`${path}[${index}]`) ?? []));
  return Array.from(ids, (id) => findItem(tree, id).record);
}

/** Returns the ids of the items that each tree made or topped up, by its path. */
function addChecked(
  tree: Tree,
  trees: readonly ItemTree[],
  to: PartialPlace,
  path: string,
  seed: Seed | undefined,
  outermost: LootContext | undefined,
): Map<string, string[]> {
  const made = new Map<string, string[]>();
  const contexts = new Map([[to.parent, outermost]]);
  makeTrees(trees, to, path, ({ kind, quantity, state, contents, context: own }, target, at) => {
    const context = own ?? contexts.get(target.parent);
    const options = { quantity, state, context, seed: seed === undefined ? undefined : `${seed} ${at}` };
    const ids = addUnits(tree, kind, target, options).map(({ id }) => id);
    checkHasContainers(tree, ids[0] as string, contents);
    made.set(at, ids);
    if (contents) contexts.set(ids[0] as string, context);
    return ids[0] as string;
  });
  return made;
}

export function checkHasContainers(tree: Tree, itemId: string, contents: ItemTree["contents"]): void {
  const { containers, record } = findItem(tree, itemId);
  if (contents?.length && containers.length === 0) refuse("bad_request", `${record.kind} cannot have contents.`);
}

function addUnits(tree: Tree, kind: Kind, to: PartialPlace, options: AddOptions): Item[] {
  const { catalog, source } = tree;
  const definition = findDefinition(tree, kind);
  const given = checkGivenState(catalog, definition, options.state);
  const quantity = checkQuantity(options.quantity === undefined ? 1 : options.quantity);
  let seed = options.seed === undefined ? undefined : checkSeed(options.seed);
  let rolled = false;
  const startRolling = (): Seed => {
    rolled = true;
    // The seed uses up an id. Otherwise a roll that only tops up a stack would be repeated by the next.
    seed ??= `${source.seed} ${tree.newId()}`;
    return seed;
  };
  // Whether a fragment draws a number may depend on a secret, and a client sees gaps between ids.
  if (mayHaveSecrets(catalog.fragmentsOf(kind), given)) startRolling();
  const make = (unit: number): Traits => {
    const randomFor = (tag: string): Random => source.random(startRolling(), unit, kind, tag);
    const state = createState(catalog, definition, given, randomFor, options);
    return traitsOf(catalog, definition, state);
  };

  const traits = make(0);
  if (!rolled || quantity === 1 || traits.maxStack > 1 || isExact(Object(to)))
    return place(tree, { traits }, quantity, to, "all");
  // Single items are rolled one by one.
  const placeOne = placer(tree, to);
  const items = placeOne({ traits }, 1);
  for (let unit = 1; unit < quantity; unit++) items.push(...placeOne({ traits: make(unit) }, 1));
  // A later roll may stack, and then top up one item many times.
  return [...new Map(items.map((item) => [item.id, item])).values()];
}
