import type { Client } from "@colyseus/core";
import type { Catalog } from "../../catalog/catalog.ts";
import type { TemplateId } from "../../catalog/names.ts";
import type { SavingOptions } from "../../saving/options.ts";
import type { InventoryStore } from "../../stores/store.ts";
import type { JoinOptions, OwnerId } from "../join-options.ts";

export interface InboxOptions {
  /** False leaves grants, parcels and returning deposits waiting for another room. Default: true. */
  readonly deliver?: boolean;
  /** False keeps players from seeing their inbox, and from taking from it. Default: true. */
  readonly visible?: boolean;
}

export interface PlayerOptions {
  readonly catalog: Catalog;
  readonly store: InventoryStore;
  /** The template of each player's inventory. */
  readonly template: TemplateId | ((client: Client, options: JoinOptions) => TemplateId | Promise<TemplateId>);
  /**
   * Whose inventory a client gets. Throw to refuse the join. Never return what a client merely claims to be.
   * Default: `client.auth.id`, then `client.auth.userId`.
   */
  readonly owner?: (client: Client, options: JoinOptions) => OwnerId | undefined | Promise<OwnerId | undefined>;
  /**
   * Whether a newer login, in any room, may close this client and take its inventory: true, or else false or a message
   * with which that join is refused. Default: it may.
   */
  readonly canTakeOver?: (client: Client) => boolean | string;
  readonly inbox?: InboxOptions;
}

export interface CheckedPlayerOptions extends PlayerOptions {
  readonly inbox: Required<InboxOptions>;
  readonly saving: Required<SavingOptions>;
  readonly limits: { readonly requestsPerSecond: number };
}
