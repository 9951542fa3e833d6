import { refuse } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Request, TradeRequest } from "../../protocol/messages.ts";
import type { ActionRequest } from "../actions/actions.ts";
import type { Session } from "../players/session.ts";
import type { WorldVerbs } from "../world/world-verbs.ts";

/** The requests that are one transaction. */
export type PlainRequest = Exclude<
  Request,
  ActionRequest | TradeRequest | { verb: "open" | "close" | "carry" | "putDown" | "cancel" | "actions" }
>;

export function apply(
  tx: Transaction,
  session: Session,
  request: PlainRequest,
  world: WorldVerbs | undefined,
): unknown {
  const needWorld = (): WorldVerbs => world ?? refuse("not_accepted", "This room has no world.");
  switch (request.verb) {
    case "move":
      return tx.move(request.item, request.to, { quantity: request.quantity, from: request.from });
    case "split":
      return tx.split(request.item, { quantity: request.quantity, to: request.to });
    case "swap":
      return tx.swap(request.first, request.second);
    case "moveAll":
      return tx.moveAll(request.from, request.to);
    case "sort":
      return tx.sort(request.place);
    case "craft":
      return tx.craft(request.recipe, request.place);
    case "fold":
      return tx.fold(request.item, request.folded);
    case "discard":
      return tx.remove(request.item, { quantity: request.quantity });
    case "wield":
      return tx.setHand(session.inventory, request.item);
    case "assignQuickSlot":
      return tx.setQuickSlot(session.inventory, request.slot, request.item);
    case "pickUp":
      return needWorld().pickUp(tx, request.item, request.to ?? { parent: session.inventory }, request.quantity);
    case "drop":
      return needWorld().drop(tx, session, request.item, { quantity: request.quantity, from: request.from });
  }
}
