// Items that a load sent to an inbox. The inbox's state records where each was, so that a later load can put it back.
import { isDeepStrictEqual } from "node:util";
import type { Container } from "../engine/containers/container.ts";
import { setReservedState } from "../engine/inventory-state.ts";
import { type InventoryNode, type ItemNode, rootOf } from "../engine/nodes.ts";
import { toPlaceable } from "../engine/placement/placeable.ts";
import { countAllows } from "../engine/placement/rules.ts";
import type { Place } from "../engine/records.ts";
import type { Tree } from "../engine/tree.ts";
import { homeFor, type RestoredItems } from "./restore-items.ts";

/** Holds an inbox's origins, newest first. */
const DISPLACED_FIELD = "$displaced";

interface Origin {
  readonly place: Place;
  /** The item that lay there, and then any stacks that a lower stack limit split off it. */
  readonly items: readonly string[];
}

function originsIn({ record }: InventoryNode): readonly Origin[] {
  return (record.state[DISPLACED_FIELD] ?? []) as unknown as readonly Origin[];
}

function setOrigins(tree: Tree, inbox: InventoryNode, origins: readonly Origin[]): void {
  setReservedState(tree, inbox.record.id, DISPLACED_FIELD, origins.length > 0 ? origins : undefined);
}

function only(origins: readonly Origin[], keep: (itemId: string) => boolean): Origin[] {
  return origins.map(({ place, items }) => ({ place, items: items.filter(keep) })).filter(({ items }) => items.length);
}

/** Records where a load's displaced items were, and forgets those that have been taken from the inbox since the last. */
export function recordOrigins(
  tree: Tree,
  inbox: InventoryNode,
  { displaced, places }: Pick<RestoredItems, "displaced" | "places">,
): void {
  const { id } = inbox.record;
  const stacks = new Map(displaced.map(({ item, stacks }) => [item.id, stacks]));
  const earlier = only(originsIn(inbox), (item) => places.get(item)?.place.parent === id).map(({ place, items }) => ({
    place,
    items: items.flatMap((item) => stacks.get(item) ?? item),
  }));
  const latest = displaced
    .filter(({ item }) => item.place.parent !== id)
    .map(({ item, stacks }) => ({ place: item.place, items: stacks }));
  setOrigins(tree, inbox, [...latest, ...earlier]);
}

/**
 * Puts back each displaced item whose place is free and takes it whole. Only places in `into` and in the inbox's own
 * bags count, as a bag may have gone to another player. Returns the ids of the stacks that merged into others.
 */
export function returnDisplaced(tree: Tree, inbox: InventoryNode, into: InventoryNode): string[] {
  const [merged, returned] = [[] as string[], new Set<string>()];
  for (const { place, items } of originsIn(inbox)) {
    const waiting = items.flatMap((id) => movable(tree, inbox, id) ?? []);
    const [first, holder] = [waiting[0], tree.node(place.parent)];
    if (!first || !holder || ![into, inbox].includes(rootOf(holder))) continue;
    const { kind, state } = first.record;
    const stacks = waiting.filter(({ record }) => record.kind === kind && isDeepStrictEqual(record.state, state));
    const quantity = stacks.reduce((sum, { record }) => sum + record.quantity, 0);
    const home = homeFor(toPlaceable(first), quantity, place, holder);
    if (!home) continue;
    for (const stack of stacks) {
      returned.add(stack.record.id);
      if (stack === first) continue;
      merged.push(stack.record.id);
      tree.setQuantity(stack, 0);
    }
    tree.put(first, home, place);
    if (stacks.length > 1) tree.setQuantity(first, quantity);
  }
  setOrigins(
    tree,
    inbox,
    only(originsIn(inbox), (id) => !returned.has(id)),
  );
  return merged;
}

/** Moves what one inbox has to another, as far as it has room. Nothing merges, so that each item keeps its origin. */
export function forwardInbox(tree: Tree, from: InventoryNode, to: InventoryNode): void {
  const [source, target] = [from.containers[0], to.containers[0]] as [Container, Container];
  const moved = new Set<string>();
  for (const node of source.inOrder()) {
    const { id, quantity } = node.record;
    const spot = countAllows(toPlaceable(node), quantity, to) && target.firstFit(node.traits, { turning: "upright" });
    if (!spot || tree.locks.has(id)) continue;
    tree.put(node, target, spot);
    moved.add(id);
  }
  const [hasMoved, hasStayed] = [(id: string) => moved.has(id), (id: string) => !moved.has(id)];
  setOrigins(tree, to, [...only(originsIn(from), hasMoved), ...only(originsIn(to), hasStayed)]);
  setOrigins(tree, from, only(originsIn(from), hasStayed));
}

/** The item, if it still lies directly in the inbox and no action is under way on it. */
function movable(tree: Tree, inbox: InventoryNode, id: string): ItemNode | undefined {
  const node = tree.items.get(id);
  return node?.home?.holder === inbox && !tree.locks.has(id) ? node : undefined;
}
