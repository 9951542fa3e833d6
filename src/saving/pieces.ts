// A lease's inventories enter and leave a room, and a load's changes are saved, in pieces. So no step is long.
import type { Change, Records } from "../engine/changes.ts";
import type { InventoryNode, Node } from "../engine/nodes.ts";
import type { Inventory, Item } from "../engine/records.ts";

const RECORDS_IN_PIECE = 100;

/**
 * The records of some inventories and their items, each after its parent. A piece ends once it is full, and with
 * `"whole"` only between two inventories.
 */
export function* piecesOf(roots: Iterable<InventoryNode>, keep?: "whole"): Generator<Records, void> {
  let piece = { inventories: new Map<string, Inventory>(), items: new Map<string, Item>() };
  const next = (): Records => {
    const full = piece;
    piece = { inventories: new Map(), items: new Map() };
    return full;
  };
  for (const root of roots) {
    // So an inventory comes with its first item, and does not look empty.
    if (sizeOf(piece) >= RECORDS_IN_PIECE) yield next();
    piece.inventories.set(root.record.id, root.record);
    const holders: Node[] = [root];
    for (const { containers } of holders) {
      for (const { members } of containers) {
        for (const member of members) {
          if (!keep && piece.items.size >= RECORDS_IN_PIECE) yield next();
          piece.items.set(member.record.id, member.record);
          if (member.containers.length > 0) holders.push(member);
        }
      }
    }
  }
  if (sizeOf(piece) > 0) yield piece;
}

/** Changes in pieces, in the order of their inventories' first changes. All of one inventory's are in one piece. */
export function byInventory(changes: readonly Change[]): Change[][] {
  const pieces: Change[][] = [];
  for (const group of Map.groupBy(changes, ({ inventory }) => inventory).values()) {
    const last = pieces.at(-1);
    if (last && last.length + group.length <= RECORDS_IN_PIECE) last.push(...group);
    else pieces.push(group);
  }
  return pieces;
}

export function sizeOf({ inventories, items }: Records): number {
  return inventories.size + items.size;
}

/** The records that delete a piece. */
export function without({ inventories, items }: Records): Records {
  const deleting = (records: ReadonlyMap<string, unknown>) =>
    new Map(Array.from(records.keys(), (id) => [id, undefined]));
  return { inventories: deleting(inventories), items: deleting(items) };
}
