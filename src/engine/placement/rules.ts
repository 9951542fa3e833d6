// What may enter a container, whatever its layout.

import { LIMITS } from "../../catalog/limits.ts";
import type { Container } from "../containers/container.ts";
import { depthOf, heightOf, isInside, type Node, rootOf } from "../nodes.ts";
import { type Refusal, refusal } from "../outcome.ts";
import { type Nanograms, plus, toGrams, unitsWithin } from "../weight.ts";
import { type Placeable, wholeOf } from "./placeable.ts";
import { checkTransferHooks } from "./transfer-hooks.ts";

export const CYCLE = Object.freeze(refusal("cycle", "An item cannot go inside itself."));
const TOO_DEEP = Object.freeze(refusal("too_deep", `Items nest at most ${LIMITS.nesting} deep.`));
export const TOO_MANY_ITEMS = Object.freeze(
  refusal("too_many_items", `An inventory holds at most ${LIMITS.itemsInInventory} items.`),
);

export function wouldHoldItself({ source }: Placeable, holder: Node): boolean {
  return source !== undefined && (holder === source || isInside(holder, source));
}

/** The rules that do not depend on the quantity or the spot. */
export function checkEntry(placeable: Placeable, container: Container): Refusal | undefined {
  return checkStructure(placeable, container) ?? checkTransferHooks(placeable, container);
}

/** Those of them that hold for as long as an item is in a container, and not only as it enters. */
export function checkStructure(placeable: Placeable, container: Container): Refusal | undefined {
  const { traits, source } = placeable;
  if (wouldHoldItself(placeable, container.holder)) return CYCLE;
  if (!container.accepts(traits)) {
    return refusal("not_accepted", `"${container.definition.name}" does not take ${traits.definition.kind}.`);
  }
  const depth = depthOf(container.holder) + 1;
  if (source && depth <= depthOf(source)) return undefined;
  const levelsLeft = LIMITS.nesting - depth;
  // The item count is an upper bound on the height, and is cheaper to get.
  return (source?.count ?? 0) <= levelsLeft || (source && heightOf(source) <= levelsLeft) ? undefined : TOO_DEEP;
}

/** Whether a holder's inventory has room for the items that a new stack of these units would add. */
export function countAllows(placeable: Placeable, quantity: number, holder: Node): boolean {
  const root = rootOf(holder);
  const whole = wholeOf(placeable, quantity);
  return whole?.root === root || root.count + 1 + (whole?.count ?? 0) <= LIMITS.itemsInInventory;
}

/** The holder of a container, or the container of a holder. */
function levelAround(level: Container | Node): Container | Node | undefined {
  return "holder" in level ? level.holder : level.home;
}

function unitWeightOf({ traits, source }: Placeable): Nanograms {
  // Only single items have contents.
  return traits.totalWeight ?? plus(traits.unitWeight, source?.load ?? 0);
}

/** How many of the wanted units a container's `maxUnits` and the weight limits let in. */
export function unitsAllowed(placeable: Placeable, wanted: number, into: Container): number {
  return unitsByWeight(placeable, Math.min(wanted, into.unitsLeft(placeable.source)), into);
}

/**
 * How many of the wanted units the weight limits let into a container or holder. A level that carries them already
 * is not checked, so an inventory that is over its limit can still be rearranged.
 */
export function unitsByWeight(placeable: Placeable, wanted: number, into: Container | Node): number {
  const { source } = placeable;
  const unit = unitWeightOf(placeable);
  let allowed = wanted;
  if (unit === 0 || source?.home === into) return allowed;
  for (let level: Container | Node | undefined = into; level; level = levelAround(level)) {
    if (level.limit !== undefined && !(source && isInside(source, level)))
      allowed = unitsWithin(level.limit, level.load, unit, allowed);
    // Past an item whose fragments decide its weight, the limits are checked when it is refitted.
    if ((level as Node).traits?.totalWeight !== undefined) break;
  }
  return allowed;
}

function overLimit(level: Container | Node): Refusal {
  const limit = toGrams(level.limit ?? 0);
  const where = "holder" in level ? level.area : { parent: level.record.id };
  return refusal("too_heavy", "That would pass a weight limit.", { ...where, limit });
}

/** The refusal for units that `unitsByWeight` does not let in. It names the innermost limit that they would pass. */
export function tooHeavy(placeable: Placeable, wanted: number, into: Container | Node): Refusal {
  const { limit, load } = into;
  const around = levelAround(into);
  const carried = placeable.source && isInside(placeable.source, into);
  const passed = limit !== undefined && !carried && unitsWithin(limit, load, unitWeightOf(placeable), wanted) < wanted;
  return passed || !around ? overLimit(into) : tooHeavy(placeable, wanted, around);
}

export function tooManyUnits({ area, definition: { name, maxUnits } }: Container): Refusal {
  return refusal("no_space", `"${name}" holds at most ${maxUnits} units.`, { ...area, limit: maxUnits });
}

/** Notes the units in some containers, and the weights in and around them. The check that it returns refuses a net gain past a limit. */
export function watchLoads(containers: readonly Container[]): () => Refusal | undefined {
  const loads: { level: Container | Node; before: Nanograms }[] = [];
  for (const container of containers) {
    for (let level: Container | Node | undefined = container; level; level = levelAround(level)) {
      loads.push({ level, before: level.load });
    }
  }
  const allowed = containers.map((container) => container.units + container.unitsLeft());
  return () => {
    const overfull = containers.find(({ units }, index) => units > (allowed[index] as number));
    if (overfull) return tooManyUnits(overfull);
    const over = loads.find(
      ({ level: { load, limit }, before }) => limit !== undefined && load > limit && load > before,
    );
    return over && overLimit(over.level);
  };
}
