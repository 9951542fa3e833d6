import { refuse } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { InventoryRequest, TradeRequest } from "../../protocol/messages.ts";
import { isRearrangement, rearrange } from "../../protocol/rearrange.ts";
import type { ActionRequest } from "../actions/actions.ts";
import type { Session } from "../players/session.ts";
import type { WorldVerbs } from "../world/world-verbs.ts";

/** The requests that are one transaction. */
export type PlainRequest = Exclude<
  InventoryRequest,
  ActionRequest | TradeRequest | { verb: "open" | "close" | "haul" | "putDown" | "cancel" | "actions" }
>;

export function apply(
  tx: Transaction,
  session: Session,
  request: PlainRequest,
  world: WorldVerbs | undefined,
): unknown {
  const needWorld = (): WorldVerbs => world ?? refuse("not_accepted", "This room has no world.");
  if (isRearrangement(request)) return rearrange(tx, session.inventory, request);
  switch (request.verb) {
    case "craft":
      return tx.craft(request.recipe, request.place);
    case "discard":
      return tx.remove(request.item, { quantity: request.quantity });
    case "pickUp":
      return needWorld().pickUp(tx, request.item, request.to ?? { parent: session.inventory }, request.quantity);
    case "drop":
      return needWorld().drop(tx, session, request.item, { quantity: request.quantity, from: request.from });
  }
}
