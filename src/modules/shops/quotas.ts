// An offer's stock and a player's limit are both a count of purchases, in the module's state on an inventory. A count
// lapses by the clock, so restocking needs no timer, no lease and no write.
import type { OfferDefinition, ShopDefinition } from "../../catalog/definitions.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Host } from "../../server/host/module.ts";

interface Purchases {
  readonly count: number;
  /** The time of the first, in epoch milliseconds. */
  readonly since: number;
}

export interface Quota {
  readonly left: number;
  /** When it is whole again, if it is not now, and ever will be. */
  readonly until: number | undefined;
  use(tx: Transaction, purchases: number): void;
}

export function quotaOf(
  host: Host,
  inventory: string,
  shop: ShopDefinition,
  { id, restockMs = Infinity }: OfferDefinition,
  max: number,
): Quota {
  const [field, now] = [JSON.stringify([shop.id, id]), Date.now()];
  const stored = host.stateOf<Record<string, Purchases>>(inventory)?.[field];
  const { count, since } = stored && now < stored.since + restockMs ? stored : { count: 0, since: now };
  return {
    left: Math.max(0, max - count),
    until: count > 0 && restockMs < Infinity ? since + restockMs : undefined,
    use: (tx, purchases) => host.setState(tx, inventory, { [field]: { count: count + purchases, since } }),
  };
}
