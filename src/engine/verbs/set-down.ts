// Finds a place for what has lost its own, such as the contents of a bag that is gone.
import { stationOf } from "../../catalog/fragments/station.ts";
import type { Scope } from "../arguments.ts";
import type { Container } from "../containers/container.ts";
import { type ItemNode, type Node, rootOf } from "../nodes.ts";
import { type Refusal, RefusalSignal, refusal } from "../outcome.ts";
import { type Placeable, toPlaceable } from "../placement/placeable.ts";
import { isEquipment } from "../placement/reach.ts";
import { Search } from "../placement/search.ts";
import type { Tree } from "../tree.ts";

/** No kind is named: it may come from a bag whose contents the asker cannot see. */
const NO_PLACE = Object.freeze(refusal("no_space", "Something would be left with no place."));

/** Lifts what lies directly in an item, and returns it in reading order. */
export function liftContents(tree: Tree, node: ItemNode): ItemNode[] {
  const contents = node.containers.flatMap((container) => container.inOrder());
  for (const child of contents) tree.lift(child);
  return contents;
}

/** Whether a station uses up what lies in a container. */
function feedsStation({ catalog }: Tree, { holder, definition: { name } }: Container): boolean {
  const station = stationOf(catalog, holder.record);
  return name === station?.input || name === station?.fuel;
}

/** Anywhere in a bag or an inventory. A station that would feed itself offers its other containers and its output. */
export function safeScopesIn(tree: Tree, holder: Node): Scope[] {
  if (!holder.containers.some((each) => each.definition.auto && feedsStation(tree, each))) return [{ holder }];
  const output = stationOf(tree.catalog, holder.record)?.output;
  return holder.containers
    .filter((each) => !isEquipment(each) && !feedsStation(tree, each))
    .filter(({ definition }) => definition.auto || definition.name === output)
    .map((container) => ({ holder, container }));
}

/** A container, unless nothing is put there unasked. */
export function scopesAt(home: Container): Scope[] {
  return isEquipment(home) || home.definition.attachment ? [] : [{ holder: home.holder, container: home }];
}

/**
 * Nearest first: a container, then each bag around it, its inventory, and last that inventory's inbox. None is inside a
 * station's input or fuel.
 */
export function scopesAround(tree: Tree, home: Container): Scope[] {
  let scopes = scopesAt(home);
  for (let inner: Container | undefined = home; inner; inner = inner.holder.home) {
    scopes = [...(feedsStation(tree, inner) ? [] : scopes), ...safeScopesIn(tree, inner.holder)];
  }
  const inbox = tree.inventories.get(tree.inboxOf(rootOf(home.holder).record) ?? "");
  return inbox ? [...scopes, { holder: inbox }] : scopes;
}

/** Places lifted items and new units, each in the first of some scopes that takes it. Nothing merges, so ids are kept. */
export class SetDown {
  readonly #searches: readonly Search[];

  constructor(tree: Tree, scopes: readonly Scope[]) {
    const options = { closed: undefined, merge: false, turning: "upright" } as const;
    this.#searches = scopes.map((scope) => new Search(tree, scope, options));
  }

  /** `refused` is why it could not stay, and the refusal if nothing else takes it. */
  item(node: ItemNode, refused?: Refusal): void {
    this.units(toPlaceable(node), node.record.quantity, refused);
  }

  units(placeable: Placeable, quantity: number, refused: Refusal = NO_PLACE): void {
    let left = quantity;
    for (const search of this.#searches) if (left > 0) left = search.placeSome(placeable, left).left;
    if (left > 0) throw new RefusalSignal(refused);
  }
}
