import type { Catalog } from "../../catalog/catalog.ts";
import type { ItemDefinition, ItemState } from "../../catalog/definitions.ts";
import { settingsOf } from "../../catalog/fragment.ts";
import { carriable } from "../../catalog/fragments/carriable.ts";
import { isRecord, type Json, quote } from "../../catalog/json.ts";
import type { Random, Seed } from "../../catalog/random.ts";
import { checkFields, checkSeed, findDefinition, findItem, useReason, type WithReason } from "../arguments.ts";
import type { Container } from "../containers/container.ts";
import { refit } from "../contents/refit.ts";
import { tryOut } from "../contents/trial.ts";
import { acceptAsStored, checkLimits, createState } from "../fragment-state.ts";
import { homeOf, type ItemNode, rootOf } from "../nodes.ts";
import { refuse, refuseIf } from "../outcome.ts";
import { spotsFor } from "../placement/exact.ts";
import { toPlaceable } from "../placement/placeable.ts";
import { checkEntry, unitsAllowed, watchLoads } from "../placement/rules.ts";
import { Search } from "../placement/search.ts";
import type { Item, Spot } from "../records.ts";
import { checkItemState, NO_STATE } from "../state.ts";
import { traitsOf } from "../traits.ts";
import type { Tree } from "../tree.ts";
import { liftContents, SetDown, scopesAround, scopesAt } from "./set-down.ts";
import { setHand } from "./set-shortcuts.ts";
import type { StatePatch } from "./set-state.ts";

export interface TransformOptions extends WithReason {
  /** Written over what is kept of its state. A field that is undefined starts afresh. */
  readonly state?: StatePatch;
  /** Decides the rolls of fragments that it gains. Default: one that follows from the engine's own. */
  readonly seed?: Seed;
}

export function transform(tree: Tree, itemId: string, kind: string, options: TransformOptions = {}): Item {
  checkFields(options, "The options of transform", ["state", "seed", "reason"]);
  useReason(tree, options);
  const node = findItem(tree, itemId);
  const definition = findDefinition(tree, kind);
  const traits = traitsOf(tree.catalog, definition, stateAs(tree, node.record, definition, options));
  const [home, { quantity }] = [homeOf(node), node.record];

  const checkLoads = watchLoads([home]);
  const contents = liftContents(tree, node);
  tree.lift(node);
  tree.remake(node, traits, Math.min(quantity, traits.maxStack));
  const loose = refill(tree, node, contents);
  refit(tree);

  const around = scopesAround(tree, home);
  // Unlike its contents, the item itself may stay in a station that it was put into.
  const setDown = new SetDown(tree, [...scopesAt(home), ...around]);
  const spot = spotIn(home, node);
  const stay = (): void => {
    tree.put(node, home, spot as Spot);
    refuseIf(checkLoads());
  };
  const refused = spot && tryOut(tree, stay, true);
  if (!spot || refused) setDown.item(node, refused);
  setDown.units({ traits }, quantity - node.record.quantity);
  const outside = new SetDown(tree, around);
  for (const child of loose) outside.item(child);

  const { id, hand } = rootOf(node).record;
  if (hand === itemId && settingsOf(definition, carriable) === undefined) setHand(tree, id, null);
  return node.record;
}

function stateAs(tree: Tree, item: Item, definition: ItemDefinition, options: TransformOptions): ItemState {
  const { catalog, source } = tree;
  const { state: patch = NO_STATE } = options;
  if (!isRecord(patch)) refuse("bad_request", `State must be an object, not ${quote(patch)}.`);
  const given = checkItemState(catalog, { ...keptState(catalog, item, definition), ...patch });
  // It takes an id whether or not a number is drawn, as that may depend on a secret.
  const seed = options.seed === undefined ? `${source.seed} ${tree.newId()}` : checkSeed(options.seed);
  const randomFor = (tag: string): Random => source.random(seed, 0, definition.kind, tag);
  const state = createState(catalog, definition, acceptAsStored(definition, given), randomFor);
  checkLimits(catalog, definition, state, Object.keys(patch));
  return state;
}

/** The game's own fields, and those of each fragment that the new kind has too and whose limits they are within. */
function keptState(catalog: Catalog, { kind, state }: Item, definition: ItemDefinition): ItemState {
  const kept: Record<string, Json> = { ...state };
  for (const [fragment] of catalog.fragmentsOf(kind)) {
    const rules = catalog.stateRules.get(fragment.tag);
    const stays =
      settingsOf(definition, fragment) !== undefined && !rules?.checkLimits(definition, catalog, state, NO_STATE);
    if (!stays) for (const field of rules?.fields ?? []) delete kept[field];
  }
  const { unlockedSlots, ...rest } = kept;
  const sizes = Object.entries(isRecord(unlockedSlots) ? unlockedSlots : {}).filter(([name]) =>
    definition.containers.some((each) => each.type === "slots" && each.name === name),
  );
  return sizes.length > 0 ? { ...rest, unlockedSlots: Object.fromEntries(sizes) as Json } : rest;
}

/** Puts each of its former contents where it was, or else anywhere inside. Returns those that are left over. */
function refill(tree: Tree, node: ItemNode, contents: readonly ItemNode[]): ItemNode[] {
  const moved = contents.filter((child) => {
    const { place, quantity } = child.record;
    const home = node.containers.find((each) => each.definition.name === place.container && each.understands(place));
    const placeable = toPlaceable(child);
    if (!home || checkEntry(placeable, home) || home.check(child.traits, place)) return true;
    if (unitsAllowed(placeable, quantity, home) < quantity) return true;
    return tryOut(tree, () => tree.put(child, home, place), true) !== undefined;
  });
  const search = new Search(tree, { holder: node }, { closed: undefined, merge: false, turning: "upright" });
  return moved.filter((child) => search.placeSome(toPlaceable(child), child.record.quantity).left > 0);
}

/** It keeps its slot, even one that has been locked, or its corner, at which it turns if it must. */
function spotIn(home: Container, node: ItemNode): Spot | undefined {
  const { traits, record } = node;
  if (checkEntry(toPlaceable(node), home)) return undefined;
  if (home.definition.type === "slots") return record.place;
  const spots = spotsFor(traits, { ...record.place, rot: undefined }, record.place.rot);
  return spots.find((spot) => !home.check(traits, spot));
}
