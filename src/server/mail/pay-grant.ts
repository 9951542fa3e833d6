import { MAIN } from "../../catalog/built-in-templates.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { ItemTree } from "../../catalog/definitions.ts";
import { makeTrees } from "../../engine/item-trees.ts";
import type { PartialPlace } from "../../engine/records.ts";
import { runTransaction } from "../../engine/transaction.ts";
import type { Tree } from "../../engine/tree.ts";
import { add, addTrees } from "../../engine/verbs/add.ts";
import type { UnavailableItem } from "../../protocol/records.ts";
import type { Lease } from "../../saving/lease.ts";
import type { GrantedItem, GrantMessage } from "../../saving/mail/messages.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import { upgrade } from "../../saving/upgrade.ts";
import type { GrantId } from "../../stores/store.ts";
import { makeOrSpill } from "../make-or-spill.ts";
import type { Session } from "../players/session.ts";

/**
 * Makes a grant's items under a lease, and claims it in the same save. The game's rules apply for `player`.
 * Returns the items if they cannot be made now.
 */
export function payGrant(
  engine: SavingEngine,
  { main = "", inbox = "" }: Lease,
  player: Session | undefined,
  { key, id }: GrantId,
  { reason, items }: GrantMessage,
): UnavailableItem[] {
  const upgraded = upgradeAll(engine.catalog, items);
  const payInto = (parent: string, players: Session[]): boolean => {
    const steps = (): void => {
      engine.tree.reason = reason;
      deliver(engine.tree, upgraded ?? [], parent, inbox);
    };
    return engine.transact(steps, { reason, players, claims: [{ key, id }] }).ok;
  };
  // What the game's rules keep out of the inventory is the player's all the same.
  const paid = upgraded && (payInto(main, player ? [player] : []) || payInto(inbox, []));
  return paid ? [] : items.map(({ kind, quantity }, index) => ({ id: `${id}:${index}`, kind, quantity }));
}

/** Undefined if the catalog cannot make one of them. */
function upgradeAll(catalog: Catalog, items: readonly GrantedItem[]): ItemTree[] | undefined {
  const trees: ItemTree[] = [];
  for (const item of items) {
    const [upgraded, contents] = [upgrade(catalog, item), upgradeAll(catalog, item.contents ?? [])];
    if (!upgraded || !contents) return undefined;
    const { definition, quantity, state } = upgraded;
    trees.push({ kind: definition.kind, quantity, state, place: item.place, context: item.context, contents });
  }
  return trees;
}

/**
 * What does not fit goes to the inbox: the rest of a stack, or a bag with all its contents. Contents leave their bag
 * only if the definitions have changed since, so that it cannot hold them.
 */
function deliver(tree: Tree, items: readonly ItemTree[], parent: string, inbox: string): void {
  const fallback = { parent: inbox, container: MAIN };
  const makeOne = ({ kind, quantity = 1, state, context }: ItemTree, to: PartialPlace): string =>
    makeOrSpill(tree, quantity, [to, fallback], (units, at) => add(tree, kind, at, { quantity: units, state, context }))
      .id;
  const outermost = items.map((item) => ({ place: item.place, item }));
  makeTrees(outermost, { parent }, "items", ({ item }, to) => {
    if (!item.contents?.length) return makeOne(item, to);
    const { outcome } = runTransaction(tree, () => addTrees(tree, item, to), { nested: true });
    if (!outcome.ok) makeTrees<ItemTree>([{ ...item, place: undefined }], fallback, "items", makeOne);
    return "";
  });
}
