import type { Presence } from "@colyseus/core";
import { MARKER } from "../../catalog/built-in-templates.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { ItemState } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import { seededRandom } from "../../catalog/random.ts";
import {
  checkFields,
  checkQuantity,
  checkReason,
  findDefinition,
  isPlainName,
  type WithReason,
} from "../../engine/arguments.ts";
import { createState } from "../../engine/fragment-state.ts";
import { type Outcome, RefusalSignal, refusal, refuse } from "../../engine/outcome.ts";
import { Reads } from "../../engine/reads.ts";
import { checkState } from "../../engine/state.ts";
import { logError } from "../../log.ts";
import { type Inbox, inboxOf } from "../../protocol/records.ts";
import { pingHolder } from "../../saving/handover.ts";
import { encodeName, keyOf, ownerOf, personalKey } from "../../saving/keys.ts";
import { readMessage, toMessageRow } from "../../saving/mail/messages.ts";
import type { Step } from "../../saving/mail/steps.ts";
import type { SavingOptions } from "../../saving/options.ts";
import { pruneHistory } from "../../saving/prune-history.ts";
import { restore } from "../../saving/restore.ts";
import { type SharedName, type SharedSteps, withShared } from "../../saving/shared/with-shared.ts";
import { withStandInTemplates } from "../../saving/stand-in-templates.ts";
import { toStoredState } from "../../saving/stored-state.ts";
import { inSlices } from "../../slices.ts";
import type { GrantRow, HistoryRow, InventoryStore, StoredItem } from "../../stores/store.ts";
import type { Verb } from "../../verbs/define-verb.ts";
import type { OwnerId } from "../join-options.ts";
import type { EditOutcome } from "../mail/run-edit.ts";
import { savingFormat } from "../options.ts";
import { byName } from "../plugin-options.ts";
import type { PerformOptions } from "./edit-row.ts";
import { erase, UNFINISHED } from "./erase.ts";
import { perform, UNKNOWN } from "./perform.ts";
import { asScript, type Outside, orRefusal, presenceOf } from "./script.ts";

export interface SavedInventoriesOptions {
  readonly catalog: Catalog;
  readonly store: InventoryStore;
  /** For telling a player's room of a grant or an edit at once. Default: this process's server's. With none, rooms poll. */
  readonly presence?: Presence;
  /** The game's own verbs, for `perform` on a player who is in no room. Default: none. */
  readonly verbs?: readonly Verb[];
  /** As for the plugin. */
  readonly saving?: SavingOptions;
}

export interface GrantItem {
  readonly kind: string;
  /** Default: 1. */
  readonly quantity?: number;
  readonly state?: ItemState;
}

export interface GrantOptions {
  /** Names this grant, such as an order's id. An owner gets each key once, ever. */
  readonly key: string;
  /** The further inventory that it is for, such as `"stash"`. It waits until a room loads that. Default: the main one. */
  readonly name?: string;
  /** For history. Default: `"grant"`. */
  readonly reason?: string;
}

/** A player's inventory or one of their further ones, a shared one, a saved chest, a saved world, or an owner's personal chests in it. */
export type SavedName =
  | { readonly owner: OwnerId; readonly name?: string }
  | { readonly shared: string }
  | { readonly chest: string }
  | { readonly world: string; readonly owner?: OwnerId };

/** An owner's history covers their further inventories too. */
export type HistoryFilter = (
  | { readonly owner: OwnerId }
  | { readonly shared: string }
  | { readonly chest: string }
  | { readonly world: string }
  | { readonly item: string }
) & {
  /** At most 1,000. Default: 100. */
  readonly limit?: number;
  /** Default: 0. */
  readonly offset?: number;
};

/** A copy of what the store had. Nothing done to it or since reaches the other. */
export interface SavedCopy extends Reads {
  /** The ids of its inventories: one, except in a world. */
  readonly inventories: readonly string[];
  /** Its `id` is "" for a chest or a world, which have no inbox. Grants that wait for a login are not in it. */
  readonly inbox: Inbox;
  /** When an item was first and last saved, in epoch milliseconds. */
  timesOf(itemId: string): Pick<StoredItem, "createdAt" | "updatedAt"> | undefined;
}

const MAX_STACKS_IN_GRANT = 1000;
const MAX_HISTORY_ROWS = 1000;

function keyFor(name: SavedName): string {
  if ("shared" in name) return keyOf("shared", name.shared);
  if ("chest" in name) return keyOf("chest", name.chest);
  if (!("world" in name)) return keyOf("player", name.owner, name.name);
  const world = keyOf("world", name.world);
  return name.owner === undefined ? world : personalKey(world, keyOf("player", name.owner));
}

/** Saved inventories from outside a room: in a shop's HTTP handler, a script or another process. */
export class SavedInventories {
  readonly #options: Outside;

  constructor(options: SavedInventoriesOptions) {
    const { catalog, store, presence, verbs = [], saving = {} } = options;
    const checked = savingFormat.parse(saving) as Outside["saving"];
    this.#options = { catalog, store, presence, verbs: byName("verb", verbs), saving: checked };
  }

  /**
   * Gives items to a player, online or not, once for each key. `granted` is false if the key had been used.
   * After `store_unavailable` the grant may or may not be stored: call again with the same key.
   */
  async grant(
    owner: OwnerId,
    items: readonly GrantItem[],
    options: GrantOptions,
  ): Promise<Outcome<{ granted: boolean }>> {
    const { store } = this.#options;
    let row: GrantRow;
    try {
      row = this.#toRow(owner, items, options);
    } catch (error) {
      return error instanceof RefusalSignal ? error.refusal : refusal("bad_request", (error as Error).message);
    }
    try {
      const granted = await store.addGrant(row);
      void pingHolder(store, presenceOf(this.#options), keyOf("player", owner, options.name));
      return { ok: true, value: { granted } };
    } catch (error) {
      logError("A grant could not be stored.", error);
      return refusal("store_unavailable", "The store did not confirm the grant. Try again with the same key.");
    }
  }

  /**
   * Runs verbs on an owner's saved inventories, all or none and once for each key, whether the player is offline or in
   * any room. The value has each step's. After `store_unavailable` the result is unknown: call again with the same key.
   *
   *     await saved.perform("alice", [{ verb: "spend", kind: "coin", quantity: 50 }], { key: ticket.id });
   */
  perform(owner: OwnerId, steps: readonly Step[], options: PerformOptions): Promise<EditOutcome> {
    return orRefusal(this.#options, UNKNOWN, (outside) => perform(outside, owner, steps, options));
  }

  /** Takes a turn at a shared inventory, runs a transaction, and resolves once that is saved. */
  async withShared<T>(name: SharedName, steps: SharedSteps<T>, options?: WithReason): Promise<Outcome<T>> {
    return asScript(this.#options, (saving) => withShared(saving, name, steps, options));
  }

  /** Deletes an owner's inventories, grants, parcels, personal chests and history. A player who is online is closed first. */
  erase(owner: OwnerId): Promise<Outcome<void>> {
    return orRefusal(this.#options, UNFINISHED, () => erase(this.#options, owner));
  }

  /**
   * What was last saved, as a load under today's catalog would place it. Undefined if nothing ever was. An inventory
   * whose template the catalog lacks has its items where they were saved.
   */
  async read(name: SavedName): Promise<SavedCopy | undefined> {
    const key = keyFor(name);
    const stored = await this.#options.store.load(key);
    if (stored.inventories.length === 0) return undefined;
    const catalog = await inSlices(withStandInTemplates(this.#options.catalog, stored));
    const source = { prefix: "~", issued: 0, seed: 0, random: seededRandom };
    const { tree, inbox = "", unavailable } = await inSlices(restore({ catalog, source }, key, stored, {}));
    const reads = new Reads(() => tree);
    const times = new Map(stored.items.map(({ id, createdAt, updatedAt }) => [id, { createdAt, updatedAt }]));
    return Object.assign(reads, {
      timesOf: (itemId: string) => times.get(itemId),
      inventories: [...tree.inventories.keys()].filter(
        (id) => id !== inbox && reads.inventoryOf(id)?.template !== MARKER,
      ),
      inbox: inboxOf(reads, inbox, unavailable),
    });
  }

  /** The grants that no room has turned into items yet, oldest first. `at` is in epoch milliseconds. */
  async waitingGrants(
    owner: OwnerId,
  ): Promise<{ key: string; at: number; reason: string; items: { kind: string; quantity: number }[] }[]> {
    const rows = await this.#options.store.waitingGrants([keyOf("player", owner)]);
    return rows.flatMap((row) => {
      const message = readMessage(row);
      if (message.type !== undefined) return [];
      const items = message.items.map(({ kind, quantity }) => ({ kind, quantity }));
      return { key: decodeURIComponent(row.id), at: row.at, reason: message.reason, items };
    });
  }

  /** Newest first. `from` and `to` read like `player:alice`, `chest:vault` and `world:island`, URL-encoded. */
  async history(filter: HistoryFilter): Promise<HistoryRow[]> {
    const { limit = 100, offset = 0 } = filter;
    if (
      !Number.isInteger(limit) ||
      limit < 1 ||
      limit > MAX_HISTORY_ROWS ||
      !Number.isSafeInteger(offset) ||
      offset < 0
    ) {
      throw new RangeError(`limit must be a whole number from 1 to ${MAX_HISTORY_ROWS}, and offset one from 0.`);
    }
    const { store } = this.#options;
    if (!("item" in filter)) return store.history({ by: "owner", value: ownerOf(keyFor(filter)), limit, offset });
    return isPlainName(filter.item) ? store.history({ by: "item", value: filter.item, limit, offset }) : [];
  }

  /** Deletes history older than some days, as rooms do by themselves. Returns the number of rows. */
  async pruneHistory(days: number): Promise<number> {
    if (typeof days !== "number" || !(days >= 0)) throw new RangeError(`days must be 0 or more, not ${quote(days)}.`);
    return pruneHistory(this.#options.store, days);
  }

  #toRow(owner: OwnerId, items: readonly GrantItem[], options: GrantOptions): GrantRow {
    checkFields(options, "The options of grant", ["key", "name", "reason"]);
    const { key, name, reason = "grant" } = options;
    checkReason(reason);
    if (!Array.isArray(items) || items.length === 0) refuse("bad_request", "A grant needs a list of items.");
    let stacks = 0;
    const rows = items.map((item: GrantItem) => {
      checkFields(item, "An item of a grant", ["kind", "quantity", "state"]);
      const { catalog } = this.#options;
      const [definition, state] = [findDefinition({ catalog }, item.kind), checkState(item.state)];
      const { kind, version } = definition;
      // A trial, so that a bad state is refused now. The item is rolled when it is made.
      const { maxStack } = catalog.derive({ kind, state: createState(catalog, definition, state, seededRandom) });
      const quantity = checkQuantity(item.quantity === undefined ? 1 : item.quantity);
      stacks += Math.ceil(quantity / maxStack);
      if (stacks > MAX_STACKS_IN_GRANT) refuse("too_many_items", `A grant has at most ${MAX_STACKS_IN_GRANT} stacks.`);
      return { kind, version, quantity, state: toStoredState(catalog, state, kind) };
    });
    const target = name === undefined ? undefined : keyOf("player", owner, name);
    return toMessageRow(keyOf("player", owner), encodeName("A grant's key", key), { reason, items: rows, target });
  }
}
