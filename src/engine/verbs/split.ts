import type { WithReason } from "../arguments.ts";
import { areaOf, checkFields, checkQuantity, findItem, useReason } from "../arguments.ts";
import type { Container } from "../containers/container.ts";
import { homeOf, type ItemNode } from "../nodes.ts";
import { refuse } from "../outcome.ts";
import { place } from "../placement/place.ts";
import { toPlaceable } from "../placement/placeable.ts";
import { isEquipment, widestAround } from "../placement/reach.ts";
import type { Item, PartialPlace, TargetPlace } from "../records.ts";
import type { Tree } from "../tree.ts";
import { safeScopesIn } from "./set-down.ts";

export interface SplitOptions extends WithReason {
  /** How many go to the new stack. */
  readonly quantity: number;
  /** Default: the same container if it has room, or else anywhere in the same inventory. */
  readonly to?: TargetPlace;
}

export function split(tree: Tree, itemId: string, options: SplitOptions): Item {
  checkFields(options, "The options of split", ["quantity", "to", "reason"]);
  useReason(tree, options);
  const node = findItem(tree, itemId);
  const quantity = checkQuantity(options.quantity);
  if (quantity >= node.record.quantity) {
    refuse("not_enough", `A stack of ${node.record.quantity} cannot give ${quantity} and keep some.`);
  }
  const { to = nearby(tree, node) } = options;
  return place(tree, toPlaceable(node), quantity, to, "never")[0] as Item;
}

function nearby(tree: Tree, node: ItemNode): PartialPlace {
  const home = homeOf(node);
  const hasRoom = (each: Container): boolean => each.firstFit(node.traits, { turning: "upright" }) !== undefined;
  if (!isEquipment(home) && !home.isBuried(node) && hasRoom(home)) return home.area;
  const scope = safeScopesIn(tree, widestAround(home.holder)).find(
    ({ container }) => !container || (container.accepts(node.traits) && hasRoom(container)),
  );
  return scope ? areaOf(scope) : home.area;
}
