import type { Container } from "../containers/container.ts";
import { rotationsFrom } from "../containers/grid.ts";
import type { ItemNode } from "../nodes.ts";
import { RefusalSignal, refuse, refuseIf } from "../outcome.ts";
import type { PartialPlace, Rotation, Spot } from "../records.ts";
import type { Traits } from "../traits.ts";
import type { Tree } from "../tree.ts";
import { type Placeable, putUnits, roomInStack, topUp, wholeOf } from "./placeable.ts";
import { checkEntry, countAllows, TOO_MANY_ITEMS, tooHeavy, tooManyUnits, unitsAllowed } from "./rules.ts";

/**
 * What happens on meeting a matching stack: merge every unit or refuse, merge what fits, or never merge. With `"some"`
 * a container with `maxUnits` also takes what fits.
 */
export type Merging = "all" | "some" | "never";

/** The spots that a target can mean. Without a `rot`, an item stays as it lies if it can, and turns if it must. */
export function spotsFor({ size }: Traits, { x = 0, y = 0, rot, slot }: PartialPlace, lying: Rotation = 0): Spot[] {
  // `|| 0` turns -0 into 0.
  if (slot !== undefined) return [{ slot: slot || (typeof slot === "string" ? slot : 0) }];
  if (rot !== undefined || (size.w === size.h && !size.shape))
    return [{ x: x || 0, y: y || 0, rot: (rot ?? lying) || 0 }];
  return rotationsFrom(lying, size).map((each) => ({ x: x || 0, y: y || 0, rot: each || 0 }));
}

/** A stack with room for the units, under one of the first `count` spots. */
function stackAt(
  tree: Tree,
  container: Container,
  placeable: Placeable,
  spots: Spot[],
  count: number,
): ItemNode | undefined {
  for (let index = 0; index < count && index < spots.length; index++) {
    const other = container.under(placeable.traits, spots[index] as Spot);
    if (other && roomInStack(tree, other, placeable) > 0) return other;
  }
  return undefined;
}

/** Places units at one cell or slot, and returns the item that is there now. */
export function placeExactly(
  tree: Tree,
  placeable: Placeable,
  wanted: number,
  container: Container,
  target: PartialPlace,
  merging: Merging,
): ItemNode {
  const { traits, source } = placeable;
  refuseIf(checkEntry(placeable, container));
  const quantity = Math.min(wanted, container.unitsLeft(source));
  if (quantity < (merging === "some" ? 1 : wanted)) throw new RefusalSignal(tooManyUnits(container));
  const allowed = unitsAllowed(placeable, quantity, container);
  const spots = spotsFor(traits, target, source?.record.place.rot);
  const whole = wholeOf(placeable, quantity);
  const spot = spots.find((each) => !container.check(traits, each, whole));
  // A shape's first cell moves as it turns, so one with no room of its own may meet a stack at any rotation.
  const stack = traits.maxStack > 1 && merging !== "never" && stackAt(tree, container, placeable, spots, spot ? 1 : 4);
  if (stack) {
    const room = roomInStack(tree, stack, placeable);
    refuseIf(container.check(traits, stack.record.place, stack));
    if (merging === "all" && room < quantity) refuse("no_space", `The stack there has room for ${room} more.`);
    const least = merging === "all" ? quantity : 1;
    if (allowed < least) throw new RefusalSignal(tooHeavy(placeable, least, container));
    return topUp(tree, placeable, Math.min(room, allowed), stack);
  }

  if (!spot) refuseIf(container.check(traits, spots[0] as Spot, whole));
  const { maxStack } = traits;
  if (quantity > maxStack) refuse("no_space", `One stack holds ${maxStack}. Leave out the spot to fill several.`);
  if (allowed < quantity) throw new RefusalSignal(tooHeavy(placeable, quantity, container));
  if (!countAllows(placeable, quantity, container.holder)) throw new RefusalSignal(TOO_MANY_ITEMS);
  return putUnits(tree, placeable, quantity, container, spot as Spot);
}
