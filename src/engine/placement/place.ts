import { TRANSIT } from "../../catalog/built-in-templates.ts";
import { findScope, isExact, type Scope } from "../arguments.ts";
import { refit, refitWithin } from "../contents/refit.ts";
import { inBulkFirst, shrinkAround } from "../contents/trial.ts";
import type { ItemNode } from "../nodes.ts";
import { RefusalSignal } from "../outcome.ts";
import type { Item, PartialPlace } from "../records.ts";
import type { Tree } from "../tree.ts";
import { isAuto } from "./best-first.ts";
import { type Merging, placeExactly } from "./exact.ts";
import { type Placeable, putUnits, toPlaceable, wholeOf } from "./placeable.ts";
import { containersIn, isEquipment } from "./reach.ts";
import { checkEntry, countAllows, unitsAllowed } from "./rules.ts";
import { Search } from "./search.ts";

const UPRIGHT = { turning: "upright" } as const;

/** Puts units at a target, choosing what it leaves out. Returns the items that arrived or were topped up. */
export function place(tree: Tree, given: Placeable, quantity: number, to: PartialPlace, merging: Merging): Item[] {
  const scope = findScope(tree, to);
  const { container } = scope;
  const placeable = tree.refits.used ? prepare(tree, given, quantity) : given;
  if (container && isExact(to)) {
    const node = placeExactly(tree, placeable, quantity, container, to, merging);
    // Whatever is placed next must meet the sizes that this gave.
    refit(tree);
    return [node.record];
  }
  const first = to.rot === undefined && !tree.refits.used && placeFirst(tree, placeable, quantity, scope);
  if (first) return [first.record];
  const own = placeable.source?.containers;
  const closed = own?.length ? new Set(own) : undefined;
  const merge = merging !== "never";
  const searchAndPlace = (inBulk: boolean): Item[] => {
    const search = new Search(tree, scope, { closed, merge, turning: "upright", rot: to.rot, once: true, inBulk });
    return placeAll(tree, search, placeable, quantity, to, merging === "some" ? scope : undefined);
  };
  const { maxStack, definition } = placeable.traits;
  // New bags may go into each other, and a refit would then outdate the records that are returned.
  const isMany = !placeable.source && quantity > maxStack && definition.containers.length === 0;
  return isMany ? inBulkFirst(tree, searchAndPlace) : searchAndPlace(false);
}

/** Most single items fit the first container that a search would try, and are put there without setting one up. */
function placeFirst(tree: Tree, placeable: Placeable, quantity: number, scope: Scope): ItemNode | undefined {
  const { traits, source } = placeable;
  if (quantity > 1 || traits.maxStack > 1 || traits.preferred) return undefined;
  // A new bag may yet grow with its contents, for which `placeAll` notes where it was asked for.
  if (!source && traits.definition.containers.length > 0) return undefined;
  const container = scope.container ?? scope.holder.containers.find((each) => isAuto(each) && !isEquipment(each));
  if (!container || container === source?.home || checkEntry(placeable, container)) return undefined;
  if (unitsAllowed(placeable, 1, container) < 1 || !countAllows(placeable, 1, container.holder)) return undefined;
  tree.searched++;
  const spot = container.firstFit(traits, UPRIGHT);
  return spot && putUnits(tree, placeable, 1, container, spot);
}

/** Brings up to date the size of an item whose contents have just changed, and that of the item that it is part of. */
function prepare(tree: Tree, placeable: Placeable, quantity: number): Placeable {
  const whole = wholeOf(placeable, quantity);
  if (!whole) return placeable;
  const isStale = placeable.traits === whole.traits && tree.refits.items.has(whole.record.id);
  if (isStale) refitWithin(tree, whole);
  if (whole.home?.definition.attachment) shrinkAround(tree, whole);
  return isStale ? toPlaceable(whole) : placeable;
}

/** Like `place` with no cell or slot, for one new cargo after another. They share a search. */
export function placer(tree: Tree, to: PartialPlace): (placeable: Placeable, quantity: number) => Item[] {
  const search = new Search(tree, findScope(tree, to), {
    closed: undefined,
    merge: true,
    turning: "upright",
    rot: to.rot,
  });
  return (placeable, quantity) => placeAll(tree, search, placeable, quantity, to);
}

/** Units may be left over only if some arrived, and filled `fillable`. */
function placeAll(
  tree: Tree,
  search: Search,
  placeable: Placeable,
  quantity: number,
  to: PartialPlace,
  fillable?: Scope,
): Item[] {
  const { arrived, left } = search.placeSome(placeable, quantity);
  if (left > 0 && !(fillable && arrived.length > 0 && isFilled(fillable, placeable))) {
    throw new RefusalSignal(search.explain(placeable, left));
  }
  if (tree.refits.used && !placeable.source) {
    for (const { record, containers } of arrived) {
      if (containers.some((each) => each.beforeChange)) tree.refits.made.set(record.id, { at: record.place, to });
    }
  }
  return arrived.map(({ record }) => record);
}

/** Whether a bag or a named container has reached its `maxUnits` wherever it accepts the item. */
function isFilled(scope: Scope, { traits, source }: Placeable): boolean {
  // What is in transit must arrive whole: there is nowhere for a rest to stay.
  if (!(scope.container ?? scope.holder.traits) || source?.root?.record.template === TRANSIT) return false;
  const accepting = containersIn(scope).filter((container) => container.accepts(traits));
  return accepting.length > 0 && accepting.every((container) => container.unitsLeft(source) === 0);
}
