import { isStationContainer } from "../../catalog/fragments/station.ts";
import { quote } from "../../catalog/json.ts";
import type { SlotName } from "../../catalog/names.ts";
import type { WithReason } from "../arguments.ts";
import { checkFields, checkFrom, findArea, findItem, useReason } from "../arguments.ts";
import { Equipment } from "../containers/equipment.ts";
import { refit } from "../contents/refit.ts";
import { tryOut } from "../contents/trial.ts";
import { FIXED } from "../fixed.ts";
import { type ItemNode, isInside, type Node, rootOf } from "../nodes.ts";
import { type Refusal, RefusalSignal, refuse, refuseIf } from "../outcome.ts";
import { placeExactly } from "../placement/exact.ts";
import { place } from "../placement/place.ts";
import { roomInStack, toPlaceable } from "../placement/placeable.ts";
import { widestAround } from "../placement/reach.ts";
import { checkEntry, countAllows, TOO_MANY_ITEMS, watchLoads } from "../placement/rules.ts";
import type { ContainerPlace, Item, PartialPlace, Place, TargetPlace } from "../records.ts";
import type { Tree } from "../tree.ts";
import { moveAll } from "./move-all.ts";

export interface EquipOptions extends WithReason {
  /** Default: the first of the item's slots that is free, or else the one that displaces least. */
  readonly slot?: SlotName;
  /** Who or what wears it. Default: the inventory that it is in, and for a player's verb their own. */
  readonly on?: ContainerPlace;
  /** Refuse with `stale` unless the item is still here. */
  readonly from?: TargetPlace;
}

interface Choice {
  readonly equipment: Equipment;
  readonly slot: SlotName;
}

export function equip(tree: Tree, itemId: string, options: EquipOptions = {}): Item {
  checkFields(options, "The options of equip", ["slot", "on", "from", "reason"]);
  useReason(tree, options);
  const node = findItem(tree, itemId);
  checkFrom(node, options.from);
  const choices = choicesFor(tree, node, options);
  if (choices.some(({ equipment, slot }) => equipment.at({ slot }) === node)) return node.record;
  const inTheWay = (choice: Choice): number => displacedBy(tree, node, choice).length;
  const refusals: Refusal[] = [];
  for (const choice of choices.sort((a, b) => inTheWay(a) - inTheWay(b))) {
    // Found anew for each try: a rollback remakes the node of a stack that the try had merged away.
    const refused = tryOut(tree, () => wear(tree, findItem(tree, itemId), choice), true);
    if (!refused) return (choice.equipment.at(choice) as ItemNode).record;
    refusals.push(refused);
  }
  throw new RefusalSignal(refusals[0] as Refusal);
}

/** At least one, in the item's order of preference. */
function choicesFor(tree: Tree, node: ItemNode, { slot, on }: EquipOptions): Choice[] {
  if (slot !== undefined && typeof slot !== "string") refuse("bad_request", `A slot is a name, not ${quote(slot)}.`);
  const { holder, container } = findArea(tree, on === undefined ? { parent: rootOf(node).record.id } : on);
  const all = (container ? [container] : holder.containers).filter((each) => each instanceof Equipment);
  const { kind, equipSlots } = node.traits.definition;
  const choices = (slot === undefined ? equipSlots : [slot]).flatMap((name) =>
    all.filter(({ definition }) => definition.slots.includes(name)).map((equipment) => ({ equipment, slot: name })),
  );
  if (choices.length > 0) return choices;
  return slot === undefined
    ? refuse("not_accepted", `There is no slot there for ${kind}.`)
    : refuse("out_of_bounds", `There is no slot ${quote(slot)} there.`);
}

/** Nothing, if the item merges into what is worn. */
function displacedBy(tree: Tree, node: ItemNode, { equipment, slot }: Choice): ItemNode[] {
  const worn = equipment.at({ slot });
  if (worn && roomInStack(tree, worn, toPlaceable(node)) > 0) return [];
  return equipment.inTheWayOf(node.traits, slot).filter((other) => other !== node);
}

function wear(tree: Tree, node: ItemNode, choice: Choice): void {
  const { equipment, slot } = choice;
  const [placeable, { quantity, place: former }] = [toPlaceable(node), node.record];
  const displaced = displacedBy(tree, node, choice);
  if (displaced.length === 0) {
    placeExactly(tree, placeable, quantity, equipment, { parent: equipment.holder.record.id, slot }, "some");
    return;
  }
  refuseIf(checkEntry(placeable, equipment));
  // The transaction would be refused for this too, but only once no other slot can be tried.
  if (tree.byPlayer && equipment.definition.fixed) throw new RefusalSignal(FIXED);
  if (!countAllows(placeable, quantity, equipment.holder)) throw new RefusalSignal(TOO_MANY_ITEMS);
  const around = displaced.find((other) => isInside(node, other));
  const anywhere = { parent: widestAround(equipment.holder).record.id };
  // Nothing is put into another inventory, which its player may only be allowed to take from.
  const isOwn = node.root === rootOf(equipment.holder);
  const vacated = isOwn && !isInStation(tree, node) ? nearTo(former) : [];
  const checkLoads = watchLoads([equipment]);

  // They wait in the container, so that their weight still counts and hooks see where they come from.
  for (const [index, other] of displaced.entries()) tree.put(other, equipment, { slot: index });
  refuseIf(equipment.check(node.traits, { slot }, node));
  tree.put(node, equipment, { slot });
  for (const other of displaced) {
    const places = other === around ? [{ parent: node.record.id }] : vacated;
    // A bag that gives way to another is emptied into it, if that helps it to fit or the new one came out of it.
    const mayEmpty = other.count > 0 && node.containers.length > 0;
    if (putWhole(tree, other, mayEmpty && other !== around ? [...places, anywhere] : places)) continue;
    if (mayEmpty) moveAll(tree, { parent: other.record.id }, { parent: node.record.id });
    place(tree, toPlaceable(other), other.record.quantity, anywhere, "all");
  }
  refit(tree);
  refuseIf(checkLoads());
}

/** At any depth. */
function isInStation(tree: Tree, { home }: Node): boolean {
  if (!home) return false;
  return isStationContainer(tree.catalog, home.holder.record, home.definition.name) || isInStation(tree, home.holder);
}

/** The spot at any rotation, and then the rest of its container. */
function nearTo(spot: Place): PartialPlace[] {
  return [
    { ...spot, rot: undefined },
    { parent: spot.parent, container: spot.container },
  ];
}

/** At the first place that takes it. */
function putWhole(tree: Tree, node: ItemNode, places: readonly PartialPlace[]): boolean {
  const putAt = (to: PartialPlace) => () => place(tree, toPlaceable(node), node.record.quantity, to, "never");
  return places.some((to) => !tryOut(tree, putAt(to), true));
}
