import type { Container } from "./containers/container.ts";
import { type InventoryNode, type ItemNode, rootOf } from "./nodes.ts";
import { anyOf } from "./placement/queries.ts";
import { isEquipment, reachableLots } from "./placement/reach.ts";
import { pointsAt, repoint } from "./shortcuts.ts";
import type { Lot } from "./stock.ts";
import type { Tree } from "./tree.ts";

/**
 * Points the quick slots of a stack that is used up at another of its kind. It has just left `home`. The hand follows
 * only for a kind that stacks: a player who throws away a sword has not asked to draw the next.
 */
export function refillShortcuts(tree: Tree, used: ItemNode, home: Container | undefined): void {
  const [root, { id, kind }] = [rootOf(used), used.record];
  if (!home || !pointsAt(root.record, id)) return;
  const next = spareOf(tree, root, kind, home)?.record.id;
  const stacks = used.traits.definition.maxStack > 1;
  tree.setInventory(repoint(root.record, (each, slot) => (each !== id ? each : slot || stacks ? next : undefined)));
}

/** One that no quick slot or hand points at yet, if there is one. */
function spareOf(tree: Tree, root: InventoryNode, kind: string, home: Container): ItemNode | undefined {
  let taken: ItemNode | undefined;
  for (const { container, stacks } of lotsOf(tree, root, kind, home)) {
    // Neither worn items nor the rounds in a magazine are spares, unless the used stack was among them.
    if (container !== home && (isEquipment(container) || container.definition.ordered)) continue;
    for (const stack of stacks) {
      if (!pointsAt(root.record, stack.record.id)) return stack;
      taken ??= stack;
    }
  }
  return taken;
}

function* lotsOf(tree: Tree, root: InventoryNode, kind: string, home: Container): Generator<Lot, undefined> {
  const stock = root.stocks.byKind.get(kind);
  const nearest = stock?.lots.get(home);
  if (nearest) yield nearest;
  yield* reachableLots(stock, { holder: root }, undefined, (many) => anyOf(tree, kind, many));
}
