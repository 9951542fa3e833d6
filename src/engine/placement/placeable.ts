import type { Container } from "../containers/container.ts";
import { addToTotals } from "../links.ts";
import { homeOf, type ItemNode, rootOf } from "../nodes.ts";
import type { Spot } from "../records.ts";
import { pointsAt, repoint } from "../shortcuts.ts";
import { hasEnded } from "../time/ended.ts";
import { mergeState } from "../time/upkeep.ts";
import type { Traits } from "../traits.ts";
import type { Tree } from "../tree.ts";

/** What is being placed: new units, or units of an item that exists. */
export interface Placeable {
  readonly traits: Traits;
  readonly source?: ItemNode;
}

export function toPlaceable(source: ItemNode): Placeable {
  return { traits: source.traits, source };
}

/** The item itself, if these units are all of it. It then travels with its id and frees its spot. */
export function wholeOf({ source }: Placeable, quantity: number): ItemNode | undefined {
  return source?.record.quantity === quantity ? source : undefined;
}

/** How many more units of a cargo a stack takes. What has spoiled joins nothing, as that would make it usable again. */
export function roomInStack(tree: Tree, stack: ItemNode, placeable: Placeable): number {
  const { traits, source } = placeable;
  if (stack === source || !traits.canStack || stack.traits.stackKey !== traits.stackKey) return 0;
  return hasEnded(tree, stack) || hasEnded(tree, placeable) ? 0 : traits.maxStack - stack.record.quantity;
}

export function topUp(tree: Tree, { traits, source }: Placeable, quantity: number, stack: ItemNode): ItemNode {
  mergeState(tree, stack, traits, quantity);
  if (source) {
    announce(tree, homeOf(stack));
    const [{ id }, inventory] = [source.record, rootOf(source).record];
    // A quick slot follows its stack into the one that it merges with, unless that is in another inventory.
    if (source.record.quantity === quantity && pointsAt(inventory, id)) {
      const merged = source.root === stack.root ? stack.record.id : undefined;
      tree.setInventory(repoint(inventory, (each) => (each === id ? merged : each)));
    }
    tree.setQuantity(source, source.record.quantity - quantity);
  }
  tree.setQuantity(stack, stack.record.quantity + quantity);
  return stack;
}

export function putUnits(tree: Tree, placeable: Placeable, quantity: number, home: Container, spot: Spot): ItemNode {
  const whole = wholeOf(placeable, quantity);
  announce(tree, home);
  if (whole) {
    tree.put(whole, home, spot, placeable.traits);
    return whole;
  }
  if (placeable.source) tree.setQuantity(placeable.source, placeable.source.record.quantity - quantity);
  return tree.make(placeable.traits, quantity, home, spot);
}

/** Has the items around a container note their weight before the units leave their source, so that only the net gain counts. */
function announce(tree: Tree, container: Container): void {
  if (tree.refits.used) addToTotals(container, 0, 0);
}
