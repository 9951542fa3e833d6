import type { ItemState } from "../../catalog/definitions.ts";
import { mayHaveSecrets } from "../../catalog/public-state.ts";
import type { Seed } from "../../catalog/random.ts";
import {
  checkFields,
  checkQuantity,
  checkSeed,
  findDefinition,
  isExact,
  useReason,
  type WithReason,
} from "../arguments.ts";
import { checkGivenState, createState } from "../fragment-state.ts";
import { place, placer } from "../placement/place.ts";
import type { Item, PartialPlace } from "../records.ts";
import { type Traits, traitsOf } from "../traits.ts";
import type { Tree } from "../tree.ts";

export interface AddOptions extends WithReason {
  /** Default: 1. */
  readonly quantity?: number;
  /** Plain JSON. It wins over what the kind's fragments make. Default: none. */
  readonly state?: ItemState;
  /** Decides rarity, affixes and other rolls. It is not kept. Default: one that follows from the engine's own. */
  readonly seed?: Seed;
}

export function add(tree: Tree, kind: string, to: PartialPlace, options: AddOptions = {}): Item[] {
  checkFields(options, "The options of add", ["quantity", "state", "seed", "reason"]);
  useReason(tree, options);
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
    const state = createState(catalog, definition, given, (tag) => source.random(startRolling(), unit, kind, tag));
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
