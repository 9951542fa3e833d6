import type { Tree } from "../../engine/tree.ts";
import type { Session } from "./session.ts";

/** For each session, how to correct the price of its join, and the most items that it has been found to have. */
const joins = new WeakMap<Session, { readonly settle: (items: number) => void; items: number }>();

/** Waits for a join's turn. Resolves with false if it stopped being wanted. */
export async function startJoin(session: Session, isWanted: () => boolean): Promise<boolean> {
  const settle = await session.budget.connect(isWanted);
  if (settle) joins.set(session, { settle, items: 0 });
  return settle !== undefined;
}

export function settleJoin(session: Session, items: number): void {
  const join = joins.get(session);
  if (!join) return;
  join.items = Math.max(join.items, items);
  join.settle(join.items);
}

/** How many items a player's join loads, or a full state sends them, in inventories. */
export function itemsOf(tree: Tree, session: Session, extra: readonly string[] = []): number {
  const inventories = new Set([session.inventory, session.inbox, ...session.opened.keys(), ...extra]);
  return [...inventories].reduce((sum, id) => sum + (tree.node(id)?.count ?? 0), session.unavailable.length);
}
