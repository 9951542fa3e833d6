import { quote } from "../../catalog/json.ts";
import { checkFields, fieldsRefusal, isPlainName } from "../../engine/arguments.ts";
import { RUN } from "../../engine/engine-verbs.ts";
import { type Outcome, refusal, refuse } from "../../engine/outcome.ts";
import { type InventoryReads, Reads } from "../../engine/reads.ts";
import type { Inventory } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { logError } from "../../log.ts";
import { INDEX } from "../../saving/escrow/label.ts";
import { pruneIndexesIfDue } from "../../saving/escrow/prune-indexes.ts";
import { NO_ESCROW, takeEscrow } from "../../saving/escrow/take-escrow.ts";
import { ownerOf } from "../../saving/keys.ts";
import { leaseKeyOf } from "../../saving/lease.ts";
import { hasIndexes, NO_INDEXES, readMessage } from "../../saving/mail/messages.ts";
import { labelOf, newParcel } from "../../saving/mail/parcel.ts";
import { readStored } from "../../saving/read-stored.ts";
import type { Saving } from "../../saving/saving.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import { inSlices, type Job } from "../../slices.ts";
import type { IndexPosition, InventoryStore, MailStore, SearchResult } from "../../stores/store.ts";
import type { Player } from "../../verbs/player.ts";
import type { Session } from "../players/session.ts";
import type { Escrow, EscrowOptions, EscrowPage, EscrowQuery, HeldEscrow, HostEscrow } from "./escrow.ts";

export interface EscrowParts {
  readonly saving: Saving;
  readonly store: InventoryStore;
  readonly timeoutMs: number;
}

const MAX_PAGE = 1000;
/** With the module's name, it stays within what a store's index takes. */
const MAX_NAME_BYTES = 1600;
const UNAVAILABLE = Object.freeze(refusal("store_unavailable", "The store did not answer. Try again."));

const isRank = (value: number): boolean => Number.isSafeInteger(value) && value >= 0;
const isIndexName = (name: unknown): boolean =>
  typeof name === "string" && Buffer.byteLength(name) <= MAX_NAME_BYTES && !/[\p{Cc}\p{Cs}]/u.test(name);

function parseCursor(cursor: string): IndexPosition | undefined {
  const [, rank, id] = /^(\d{1,16}):(.*)$/.exec(cursor) ?? [];
  return isRank(Number(rank)) && isPlainName(id) ? { rank: Number(rank), id } : undefined;
}

function toEscrow(inventory: Inventory, reads: InventoryReads, isWhole: boolean): Escrow {
  const { sentAt: createdAt, notBefore: returnAt = 0 } = labelOf(inventory);
  return { id: inventory.id, ownerKey: ownerOf(leaseKeyOf(inventory) as string), createdAt, returnAt, reads, isWhole };
}

/** One module's escrows. */
export class ModuleEscrow implements HostEscrow {
  readonly #module: string;
  readonly #parts: EscrowParts;
  readonly #stopped: () => boolean;
  /** This room's latest call for each id. Those behind a winner then learn from the index, and take no lease. */
  readonly #latest = new Map<string, Promise<unknown>>();

  constructor(module: string, parts: EscrowParts, stopped: () => boolean) {
    this.#module = module;
    this.#parts = parts;
    this.#stopped = stopped;
  }

  create(tx: Transaction, { owner, ownerKey }: Player, options: EscrowOptions): Escrow {
    return tx[RUN]("createEscrow", (tree) => {
      if (!hasIndexes(this.#parts.store)) refuse("not_accepted", NO_INDEXES);
      if (owner === undefined) refuse("not_accepted", "A player without an owner id cannot leave items in the store.");
      checkFields(options, "The options of an escrow", ["returnAt", "indexes"]);
      const [{ returnAt }, indexes] = [options, Object.entries(options.indexes ?? {})];
      if (!isRank(returnAt)) refuse("bad_request", `returnAt must be in epoch milliseconds, not ${quote(returnAt)}.`);
      if (!indexes.every(([name, rank]) => isIndexName(name) && isRank(rank))) {
        refuse(
          "bad_request",
          `An index's name is plain text of up to ${MAX_NAME_BYTES} bytes, and a rank a whole number from 0.`,
        );
      }
      const id = tree.newId();
      const escrow = { module: this.#module, indexes };
      const label = { sentAt: Date.now(), notBefore: returnAt, returned: true, escrow } as const;
      // It belongs to itself, so bound items cannot come in.
      return toEscrow(tree.setInventory(newParcel(id, ownerKey, label, id)).record, tx, true);
    });
  }

  async search(query: EscrowQuery): Promise<Outcome<EscrowPage>> {
    const { limit, cursor } = query;
    const after = cursor === undefined ? undefined : parseCursor(cursor);
    if (cursor !== undefined && !after) return refusal("bad_request", "The cursor is not one that a search gave.");
    if (!Number.isInteger(limit) || limit < 1 || limit > MAX_PAGE) {
      return refusal("bad_request", `limit must be a whole number from 1 to ${MAX_PAGE}.`);
    }
    if ("index" in query && !isIndexName(query.index)) return refusal("bad_request", "No index has such a name.");
    const module = this.#module;
    const index = "index" in query ? INDEX.own(module, query.index) : INDEX.byOwner(module, query.owner.ownerKey);
    // One more shows whether there is a next page.
    const found = await this.#find(index, limit + 1, after);
    if (!found.ok) return found;
    const last = found.value.length > limit ? found.value[limit - 1] : undefined;
    const escrows = await inSlices(this.#read(found.value.slice(0, limit)));
    return { ok: true, value: { escrows, cursor: last && `${last.rank}:${last.id}` } };
  }

  count({ ownerKey }: Player): Promise<Outcome<number>> {
    return this.#ask(async (store) => {
      const mail = (await store.waitingGrants([ownerKey])).map(readMessage);
      return mail.filter((message) => message.type === "parcel" && message.escrow === this.#module).length;
    });
  }

  transact<T>(
    id: string,
    steps: (tx: Transaction, escrow: HeldEscrow) => T,
    options: Parameters<HostEscrow["transact"]>[2] = {},
  ): Promise<Outcome<T>> {
    const refused = fieldsRefusal(options, "The options of transact", ["reason", "players"]);
    if (refused) return Promise.resolve(refused);
    const { reason, players } = options;
    if (!isPlainName(id)) return Promise.resolve(NO_ESCROW);
    const attempt = async (): Promise<Outcome<T>> => {
      const found = await this.#find(INDEX.byId(this.#module, id), 1);
      if (!found.ok) return found;
      const [entry] = found.value;
      if (!entry) return NO_ESCROW;
      return takeEscrow(
        this.#parts.saving,
        entry.key,
        (tx, { inventory, isWhole, close }) => steps(tx, { ...toEscrow(inventory, tx, isWhole), close }),
        { reason, players: players as readonly Session[] | undefined },
      );
    };
    const outcome = (this.#latest.get(id) ?? Promise.resolve()).then(attempt, attempt);
    this.#latest.set(id, outcome);
    return outcome.finally(() => this.#latest.get(id) === outcome && this.#latest.delete(id));
  }

  #find(index: string, limit: number, after?: IndexPosition): Promise<Outcome<SearchResult[]>> {
    return this.#ask((store) => {
      const now = Date.now();
      void pruneIndexesIfDue(store, now, this.#stopped);
      return store.search({ index, after, now, limit });
    });
  }

  async #ask<T>(question: (store: MailStore) => Promise<T>): Promise<Outcome<T>> {
    const { store, timeoutMs } = this.#parts;
    if (!hasIndexes(store)) return refusal("not_accepted", NO_INDEXES);
    try {
      return { ok: true, value: await withTimeout(question(store), timeoutMs) };
    } catch (error) {
      logError("The store could not be searched.", error);
      return UNAVAILABLE;
    }
  }

  /** One that cannot be read holds up no other. */
  *#read(results: readonly SearchResult[]): Job<Escrow[]> {
    const escrows: Escrow[] = [];
    for (const result of results) {
      try {
        const { tree, unavailable } = yield* readStored(this.#parts.saving.engine.catalog, result.key, result);
        const inventory = tree.inventories.get(result.id)?.record;
        if (inventory) escrows.push(toEscrow(inventory, new Reads(() => tree), unavailable.length === 0));
      } catch (error) {
        logError(`"${result.key}" could not be read, so a search leaves it out.`, error);
      }
    }
    return escrows;
  }
}
