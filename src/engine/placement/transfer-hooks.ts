// Asks an item's fragments whether it may go somewhere.
import { INBOX, TRANSIT } from "../../catalog/built-in-templates.ts";
import { allows } from "../../catalog/derive.ts";
import type { ItemLocation } from "../../catalog/fragment.ts";
import type { Container } from "../containers/container.ts";
import { type InventoryNode, type ItemNode, rootOf } from "../nodes.ts";
import { type Refusal, refusal } from "../outcome.ts";
import type { Traits } from "../traits.ts";
import type { Placeable } from "./placeable.ts";

/** Caches the hooks' result for a bag's contents, which is the same for every container of one inventory. */
const contentsAnswers = new WeakMap<Placeable, { root: InventoryNode; refused: Refusal | undefined }>();

export function checkTransferHooks(placeable: Placeable, container: Container): Refusal | undefined {
  const { traits, source } = placeable;
  if (source?.home === container || (traits.guards.length === 0 && !source?.count)) return undefined;
  const root = rootOf(container.holder);
  const refused = ask(traits, source, { inventory: root.record, container: container.definition });
  if (refused || !source?.count || source.root === root) return refused;
  const known = contentsAnswers.get(placeable);
  if (known?.root === root) return known.refused;
  const answer = { root, refused: askContents(source, root) };
  contentsAnswers.set(placeable, answer);
  return answer.refused;
}

function askContents(bag: ItemNode, root: InventoryNode): Refusal | undefined {
  for (const { members, definition } of bag.containers) {
    const to = { inventory: root.record, container: definition };
    for (const node of members) {
      const refused = ask(node.traits, node, to) ?? askContents(node, root);
      if (refused) return refused;
    }
  }
  return undefined;
}

function ask({ guards, state }: Traits, node: ItemNode | undefined, to: ItemLocation): Refusal | undefined {
  if (guards.length === 0) return undefined;
  const from = node?.home && { inventory: rootOf(node).record, container: node.home.definition };
  // No kind is named: the item may be in a bag whose contents the asker cannot see.
  if (from && !allows("canLeave", guards, state, { from, to }))
    return refusal("bound", "An item may not leave its place.");
  // An inbox is the last resort, and items in transit are checked where they arrive, so both take anything.
  const { template } = to.inventory;
  return template === INBOX || template === TRANSIT || allows("canEnter", guards, state, { from, to })
    ? undefined
    : refusal("not_accepted", "An item may not go there.");
}
