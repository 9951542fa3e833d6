// The messages of a client. Each is sent with `room.request`, and is answered with an outcome.
import type { Json } from "../catalog/json.ts";
import type { ContainerPlace, PartialPlace } from "../engine/records.ts";

/** Answered with a `Welcome`, after the patch that shows the client its inventory. */
export const HELLO = "inventory:hello";
/** Answered with the catalog as JSON text. */
export const CATALOG = "inventory:catalog";
export const REQUEST = "inventory:request";

/** The close code for a client whose inventory has gone to a newer login. */
export const CLOSED_BY_NEWER_LOGIN = 4409;

/** Requests that a client may have sent without having had their answers. */
export const MOST_UNANSWERED = 256;

export interface Welcome {
  /** The name of the plugin's field in the room's state. */
  readonly field: string;
  /** Differs after a reconnection only if the server no longer knows what it had answered. */
  readonly token: string;
  /** The lowest `seq` that the session has not used. */
  readonly nextSeq: number;
  readonly catalogHash: string;
  /** Set if the room disconnects clients that send more. */
  readonly maxMessagesPerSecond?: number;
}

/** The most items that an offer names. What is inside them does not count. */
export const MOST_OFFERED = 64;

export type TradeRequest =
  | { verb: "tradeRequest"; partner: string }
  | { verb: "tradeOffer"; items: readonly string[] }
  | { verb: "tradeAccept"; revision: number }
  | { verb: "tradeCancel" };

export type InventoryRequest =
  | TradeRequest
  | { verb: "move"; item: string; to: PartialPlace; quantity?: number; from?: PartialPlace }
  | { verb: "split"; item: string; quantity: number; to?: PartialPlace }
  | { verb: "swap"; first: string; second: string }
  | { verb: "moveAll"; from: ContainerPlace; to: ContainerPlace }
  | { verb: "sort"; place: ContainerPlace }
  | { verb: "craft"; recipe: string; place: ContainerPlace }
  | { verb: "open"; id: string }
  | { verb: "close"; id: string }
  | { verb: "pickUp"; item: string; to?: PartialPlace; quantity?: number }
  | { verb: "drop"; item: string; quantity?: number; from?: PartialPlace }
  | { verb: "haul"; item: string }
  | { verb: "putDown" }
  | { verb: "discard"; item: string; quantity?: number }
  | { verb: "fold"; item: string; folded: boolean }
  | { verb: "use"; item: string }
  | { verb: "examine"; item: string }
  | { verb: "actions"; item: string }
  | { verb: "act"; item: string; action: string; params?: Record<string, Json> }
  | { verb: "cancel" }
  | { verb: "wield"; item: string | null }
  | { verb: "assignQuickSlot"; slot: number; item: string | null };

/** An action as a menu shows it. */
export interface ActionInfo {
  readonly id: string;
  readonly label: string;
  readonly icon?: string;
}

/** Added to a request by a client that may send it again. */
export interface Numbering {
  /** Rises by one with each new request. One that comes again gets its first outcome. */
  readonly seq: number;
  /** The client has the outcome of every request below this. */
  readonly ack: number;
  /** Has the server put `seq` in the player's `handled`, in the same patch as the result. */
  readonly predicted?: boolean;
}
