import type { Refusal } from "../engine/outcome.ts";
import type { Opened } from "../protocol/records.ts";

// biome-ignore lint/suspicious/noTsIgnore: It is an error only where the package is missing.
/** @ts-ignore A project that has only a client need not install Colyseus's core. */
export type Client = import("@colyseus/core").Client;

/** One player in a room, as verbs and modules see them. It is the same object from their join to their final leave. */
export interface Player {
  readonly sessionId: string;
  /** Their latest connection. */
  readonly client: Client;
  /** False while the room waits for them to reconnect. */
  readonly connected: boolean;
  /** Undefined for a player who is not saved. Never send it to clients. */
  readonly owner: string | number | undefined;
  /** The same for each login of one owner, as in `player:alice`. It is for the server alone, like `owner`. */
  readonly ownerKey: string;
  /** The ids of their inventory and their inbox. */
  readonly inventory: string;
  readonly inbox: string;
  /** Whether the room that had their inventory before ended without releasing it, as in a crash. */
  readonly lastRoomCrashed: boolean;
  /** The other inventories that they see, by id. */
  readonly opened: ReadonlyMap<string, Opened>;
  /** Why they can no longer act, once they have left. */
  readonly ended: Refusal | undefined;
  open(inventoryId: string, opened: Opened): void;
  /** Takes an inventory's id, or that of the chest or bag that was opened. Closing what is not open does nothing. */
  close(id: string): void;
  /** Aborts the request that they are waiting on, if there is one. */
  abort(why: string): void;
}
