import type { Presence } from "@colyseus/core";
import { z } from "zod";
import type { Catalog } from "../../catalog/catalog.ts";
import type { ItemTree } from "../../catalog/definitions.ts";
import type { JsonFields } from "../../catalog/json.ts";
import { quote } from "../../catalog/json.ts";
import type { WithReason } from "../../engine/arguments.ts";
import { assertFields } from "../../engine/arguments.ts";
import { type Outcome, RefusalSignal, refusal } from "../../engine/outcome.ts";
import { refuseSurplusArguments, resolveExcept } from "../../engine/surplus-arguments.ts";
import { logError } from "../../log.ts";
import { pingHolder } from "../../saving/handover.ts";
import { keyOf } from "../../saving/keys.ts";
import type { Step } from "../../saving/mail/steps.ts";
import type { SavingOptions } from "../../saving/options.ts";
import { pruneHistory } from "../../saving/prune-history.ts";
import { type SharedName, type SharedSteps, withShared } from "../../saving/shared/with-shared.ts";
import type { GrantRow, HistoryRow, InventoryStore } from "../../stores/store.ts";
import type { Verb } from "../../verbs/define-verb.ts";
import type { OwnerId } from "../join-options.ts";
import type { EditOutcome } from "../mail/run-edit.ts";
import { coreFormats } from "../options.ts";
import { byName, parseOptions } from "../plugin-options.ts";
import type { PerformOptions } from "./edit-row.ts";
import { erase, UNFINISHED } from "./erase.ts";
import { exportOwner } from "./export.ts";
import { type GrantOptions, toGrantRow } from "./grant-row.ts";
import { type Imported, importOwner, UNCONFIRMED } from "./import.ts";
import type { ExportedItem, OwnerData } from "./owner-data.ts";
import { perform, UNKNOWN } from "./perform.ts";
import {
  type HistoryFilter,
  readCopy,
  readHistory,
  readWaitingGrants,
  type SavedCopy,
  type SavedName,
  type WaitingGrant,
} from "./reads.ts";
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

const optionsFormat = z.object(coreFormats).pick({ catalog: true, store: true, verbs: true, saving: true });

/** Saved inventories from outside a room: in a shop's HTTP handler, a script or another process. */
export class SavedInventories {
  readonly #options: Outside;

  constructor(options: SavedInventoriesOptions) {
    assertFields(options, "The options of SavedInventories", ["catalog", "store", "presence", "verbs", "saving"]);
    const { saving } = parseOptions("SavedInventories", optionsFormat, options) as Pick<Outside, "saving">;
    const { catalog, store, presence, verbs = [] } = options;
    this.#options = { catalog, store, presence, verbs: byName("verb", verbs), saving };
  }

  /**
   * Gives items to a player, online or not, once for each key. `granted` is false if the key had been used.
   * After `store_unavailable` the grant may or may not be stored: call again with the same key.
   */
  async grant(
    owner: OwnerId,
    items: readonly ItemTree[],
    options: GrantOptions,
  ): Promise<Outcome<{ granted: boolean }>> {
    const { store } = this.#options;
    let row: GrantRow;
    try {
      row = toGrantRow(this.#options.catalog, owner, items, options);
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
    let started = false;
    try {
      return await asScript(this.#options, (saving) => {
        started = true;
        return withShared(saving, name, steps, options);
      });
    } catch (error) {
      // What the steps throw is the game's to see.
      if (started) throw error;
      logError("The store failed.", error);
      return refusal("store_unavailable", "Nothing was changed. Try again.");
    }
  }

  /** An owner's inventories as they were last saved, as plain JSON. It has secret fields, and takes nothing from a room. */
  export(owner: OwnerId): Promise<Outcome<OwnerData>> {
    return orRefusal(this.#options, "The store did not answer. Try again.", () => exportOwner(this.#options, owner));
  }

  /**
   * Makes an owner's inventories, all or none, with no starting items. It is `occupied` if they have one of them, so it
   * is safe to repeat. The value says what found no room, and went to an inbox.
   *
   *     await saved.import("alice", { template: "player", items: [{ kind: "coin", quantity: 50 }] });
   */
  import(owner: OwnerId, data: OwnerData<ExportedItem | ItemTree, JsonFields>): Promise<Outcome<Imported>> {
    return orRefusal(this.#options, UNCONFIRMED, () => importOwner(this.#options, owner, data as OwnerData));
  }

  /** Deletes an owner's inventories, mail, escrows, personal chests and history. A player who is online is closed first. */
  erase(owner: OwnerId): Promise<Outcome<void>> {
    return orRefusal(this.#options, UNFINISHED, () => erase(this.#options, owner));
  }

  /**
   * What was last saved, as a load under today's catalog would place it. Undefined if nothing ever was. An inventory
   * whose template the catalog lacks has its items where they were saved.
   */
  read(name: SavedName): Promise<SavedCopy | undefined> {
    return readCopy(this.#options, name);
  }

  /** The grants that no room has turned into items yet, oldest first. `at` is in epoch milliseconds. */
  waitingGrants(owner: OwnerId): Promise<WaitingGrant[]> {
    return readWaitingGrants(this.#options, owner);
  }

  /** Newest first. `from` and `to` read like `player:alice`, `chest:vault` and `world:island`, URL-encoded. */
  history(filter: HistoryFilter): Promise<HistoryRow[]> {
    return readHistory(this.#options, filter);
  }

  /** Deletes history older than some days, as rooms do by themselves. Returns the number of rows. */
  async pruneHistory(days: number): Promise<number> {
    if (typeof days !== "number" || !(days >= 0)) throw new RangeError(`days must be 0 or more, not ${quote(days)}.`);
    return pruneHistory(this.#options.store, days);
  }
}

refuseSurplusArguments(SavedInventories, { answer: resolveExcept("read", "waitingGrants", "history", "pruneHistory") });
