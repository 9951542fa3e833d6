import type { Outcome } from "../../engine/outcome.ts";
import type { InventoryReads } from "../../engine/reads.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { CloseOptions } from "../../saving/escrow/take-escrow.ts";
import type { Player } from "../../verbs/player.ts";

/** Items that a player has set aside in the store, where any room can find them and one at a time can take them. */
export interface Escrow {
  /** Its inventory's. It says nothing of the owner. */
  readonly id: string;
  /** Never send it to clients. */
  readonly ownerKey: string;
  /** In epoch milliseconds. */
  readonly createdAt: number;
  readonly returnAt: number;
  /** In a search, these have nothing but the escrow, as a load would make it now. */
  readonly reads: InventoryReads;
  /** False if some of its items stayed in the store, as this catalog cannot make them. */
  readonly isWhole: boolean;
}

export interface HeldEscrow extends Escrow {
  /** Takes it out of the indexes, and sends its owner whatever it holds when the transaction ends. */
  close(options?: CloseOptions): void;
}

export interface EscrowOptions {
  /** From this time, in epoch milliseconds, nobody can find or take it, and it goes to its owner's inbox. */
  readonly returnAt: number;
  /** Its rank, a whole number from 0, in each of the module's indexes that is to have it. Default: none. */
  readonly indexes?: Readonly<Record<string, number>>;
}

export type EscrowQuery = ({ readonly index: string } | { readonly owner: Player }) & {
  /** At most 1,000. */
  readonly limit: number;
  /** From the page before. It is safe to pass a client's. */
  readonly cursor?: string | undefined;
};

export interface EscrowPage {
  readonly escrows: readonly Escrow[];
  /** Undefined on the last page. */
  readonly cursor: string | undefined;
}

export interface HostEscrow {
  /** Fill it in the same transaction, with whose save it leaves the room. */
  create(tx: Transaction, owner: Player, options: EscrowOptions): Escrow;
  /** Those in an index, by rank, or those of an owner, oldest first. */
  search(query: EscrowQuery): Promise<Outcome<EscrowPage>>;
  /** How many of this module's the store has for an owner: the open ones, and those that wait for their inbox. */
  count(owner: Player): Promise<Outcome<number>>;
  /**
   * Waits for its lease, runs a transaction, and resolves once that is saved. It is `not_found` if the escrow has been
   * closed or its time is up. One that is left empty is deleted.
   */
  transact<T>(
    id: string,
    steps: (tx: Transaction, escrow: HeldEscrow) => T,
    options?: { readonly reason?: string; readonly players?: readonly Player[] },
  ): Promise<Outcome<T>>;
}
