import { MAIN } from "../../catalog/built-in-templates.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { UnavailableItem } from "../../protocol/records.ts";
import type { Lease } from "../../saving/lease.ts";
import type { GrantMessage } from "../../saving/mail/messages.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import { type Upgraded, upgrade } from "../../saving/upgrade.ts";
import type { GrantId } from "../../stores/store.ts";
import { mostThatFits } from "../most-that-fits.ts";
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
  const upgraded = items.flatMap((item) => upgrade(engine.catalog, item) ?? []);
  const payInto = (parent: string, players: Session[]): boolean => {
    const steps = (tx: Transaction): void => {
      for (const item of upgraded) deliver(tx, parent, inbox, item);
    };
    return engine.transact(steps, { reason, players, claims: [{ key, id }] }).ok;
  };
  // What the game's rules keep out of the inventory is the player's all the same.
  const paid = upgraded.length === items.length && (payInto(main, player ? [player] : []) || payInto(inbox, []));
  return paid ? [] : items.map(({ kind, quantity }, index) => ({ id: `${id}:${index}`, kind, quantity }));
}

/** What does not fit goes to the inbox. */
function deliver(
  tx: Transaction,
  parent: string,
  inbox: string,
  { definition: { kind }, quantity, state }: Upgraded,
): void {
  const own = { parent };
  const units = mostThatFits(quantity, (tried) => tx.can((on) => on.add(kind, own, { quantity: tried, state })).ok);
  if (units > 0) tx.add(kind, own, { quantity: units, state });
  if (units < quantity) tx.add(kind, { parent: inbox, container: MAIN }, { quantity: quantity - units, state });
}
