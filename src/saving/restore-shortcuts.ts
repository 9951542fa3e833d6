import { carriable } from "../catalog/fragments/carriable.ts";
import { setReservedState } from "../engine/inventory-state.ts";
import type { InventoryNode } from "../engine/nodes.ts";
import type { Tree } from "../engine/tree.ts";
import type { StoredItem } from "../stores/store.ts";

/** Holds the shortcuts that a load could not set, by quick slot or `HAND`. */
const SUSPENDED_FIELD = "$suspended";
const HAND = "hand";

interface Shortcut {
  readonly item: string;
  /** The load left the item in the inbox. If the player takes it from there, the shortcut lapses. */
  readonly inInbox?: boolean;
}

/**
 * Gives an inventory the quick slots and the hand that today's definitions allow. The others are suspended until a load
 * can set them, unless the player has used the slot or given the item another by then.
 */
export function restoreShortcuts(tree: Tree, root: InventoryNode, rows: ReadonlyMap<string, StoredItem>): void {
  const { catalog, items } = tree;
  const { id, template, hand, quickSlots, state } = root.record;
  const suspended = Object.entries((state[SUSPENDED_FIELD] ?? {}) as unknown as Record<string, Shortcut>);
  if (hand === null && suspended.length === 0 && Object.keys(quickSlots).length === 0) return;
  const slotted = new Set(Object.values(quickSlots));
  const wanted = new Map<string, string>();
  for (const [slot, { item, inInbox }] of suspended) {
    const lapsed = (inInbox && rows.get(item)?.inventory === id) || (slot !== HAND && slotted.has(item));
    if (!lapsed) wanted.set(slot, item);
  }
  for (const [slot, item] of Object.entries(quickSlots)) wanted.set(slot, item);
  if (hand !== null) wanted.set(HAND, hand);

  const slotCount = catalog.template(template)?.quickSlots ?? 0;
  const [active, waiting] = [{} as Record<string, string>, {} as Record<string, Shortcut>];
  for (const [slot, item] of wanted) {
    const node = items.get(item);
    const inventory = node?.root?.record.id ?? rows.get(item)?.inventory;
    if (node?.root === root && (slot === HAND ? catalog.read(node.record, carriable) : Number(slot) <= slotCount)) {
      active[slot] = item;
    } else if (inventory !== undefined) waiting[slot] = { item, inInbox: inventory !== id };
  }
  const { [HAND]: held = null, ...slots } = active;
  tree.setInventory(Object.freeze({ ...root.record, hand: held, quickSlots: Object.freeze(slots) }));
  setReservedState(tree, id, SUSPENDED_FIELD, Object.keys(waiting).length > 0 ? waiting : undefined);
}
