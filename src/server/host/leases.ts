import type { ItemState } from "../../catalog/definitions.ts";
import type { TemplateId } from "../../catalog/names.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Player } from "../../verbs/player.ts";

/**
 * What is saved as one, named as for `SavedInventories.read`: a chest, a world of any number of inventories, or one
 * owner's part of a world, which goes to whichever room asks for it. A player's own inventories have no such name.
 */
export type LeaseName =
  { readonly chest: string } | { readonly world: string } | { readonly world: string; readonly ownerKey: string };

/** A room's exclusive right to change some saved inventories. */
export interface ModuleLease {
  readonly key: string;
  /** Its inventories can be changed only while it is `"held"`. That can end during any await. */
  readonly status: "taking" | "held" | "releasing" | "lost";
  /** The id of the inventory that `template` asked for. */
  readonly main?: string;
  readonly inventories: ReadonlySet<string>;
  /** Those with items that stayed in the store, as the catalog lacks their kinds. They are not really empty. */
  readonly awaiting: ReadonlySet<string>;
}

export interface LeaseOptions {
  /** Gives the lease one inventory, `main`, which is made at its first load ever. Default: it has whichever were stored. */
  readonly template?: TemplateId;
  /** Runs in the transaction that makes that inventory. */
  fill?(tx: Transaction, inventory: string): void;
  /** Without `template`: given a stored inventory's `state`, a template to load it into in place of its stored one. */
  templateOf?(state: ItemState): string | undefined;
  /** Where its inventories go on release: the store, the room's memory, compressed, or nowhere. Default: `"store"`. */
  readonly storage?: "store" | "memory" | "none";
  /** Whom it is for. The load is given up once all who asked for it have left. */
  readonly player?: Player;
  /** Asked before each patch. False releases the lease. Default: it is held until `release`, or the room's end. */
  keepWhile?(lease: ModuleLease, now: number): boolean;
  /** Runs once for each load, before any caller gets its outcome. */
  onLoaded?(lease: ModuleLease): void;
}

export interface HostLeases {
  /** Loads inventories, or refuses with `locked` if another room has them. Calls for one name share the first's load. */
  acquire(name: LeaseName, options?: LeaseOptions): Promise<Outcome<ModuleLease>>;
  /**
   * Acquires what the room exists for, in `setup`. It waits for a room that is opening or closing, throws if the lease
   * cannot be had, and closes the room if it is lost.
   */
  require(name: LeaseName, options?: Pick<LeaseOptions, "template" | "fill">): Promise<ModuleLease>;
  /** Freezes the inventories at once, and unloads them when they are saved. It ignores a lease that is not this module's. */
  release(lease: ModuleLease): Promise<void>;
  /** The lease that an inventory is under, if any. */
  of(inventoryId: string): ModuleLease | undefined;
  /** Replaces an inventory with an equal one under another lease, and returns the new id. Its items keep their ids. */
  transfer(tx: Transaction, inventoryId: string, lease: ModuleLease, reason?: string): string;
}
