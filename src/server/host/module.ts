import type { Client } from "@colyseus/core";
import type { Schema } from "@colyseus/schema";
import type { HeldItemSchema, ItemSchema, WorldItemSchema } from "../../../schema/index.ts";
import type { ItemState, Position } from "../../catalog/definitions.ts";
import type { JsonFields } from "../../catalog/json.ts";
import type { TemplateId } from "../../catalog/names.ts";
import type { WithReason } from "../../engine/arguments.ts";
import type { Change } from "../../engine/changes.ts";
import type { Outcome, Refusal } from "../../engine/outcome.ts";
import type { InventoryReads } from "../../engine/reads.ts";
import type { Inventory, Item, Place } from "../../engine/records.ts";
import type { Transaction, TransactionSteps } from "../../engine/transaction.ts";
import type { Opened } from "../../protocol/records.ts";
import type { Cause } from "../../saving/saving-engine.ts";
import type { Job } from "../../slices.ts";
import type { Verb } from "../../verbs/define-verb.ts";
import type { Player } from "../../verbs/player.ts";
import type { JoinOptions } from "../join-options.ts";
import type { JsonMap, JsonMapOptions } from "../replication/json-map.ts";
import type { Audience, MapSource, MapWrites } from "../replication/replicated-map.ts";
import type { HostEscrow } from "./escrow.ts";
import type { HostLeases, ModuleLease } from "./leases.ts";
import type { HostShared } from "./shared.ts";

export type { LeaseName, LeaseOptions, ModuleLease } from "./leases.ts";
export type { SharedWatch } from "./shared.ts";

type ItemEntry = HeldItemSchema | ItemSchema | WorldItemSchema;

/** A feature of a room. `Api` is what it offers to its verbs, to other modules and to the game. */
export interface Module<Api = unknown> {
  /** A game's own has a slash, as in `"game/bank"`. */
  readonly name: string;
  readonly verbs?: readonly Verb[];
  /** Inventory templates of its own, written as in a definitions file. */
  readonly templates?: readonly object[];
  /** Runs once in each room, before the room's own `onCreate`. A throw refuses the room. */
  setup(host: Host): Api | Promise<Api>;
}

export interface HostEvents {
  /** The room's own `onCreate` has ended. The room waits for it, and a throw refuses the room. */
  start(): unknown;
  /** A player's `onJoin` has ended. */
  join(player: Player): void;
  /** A player can no longer act. Their inventories can still be changed, unless another room has taken them. */
  leave(player: Player): void;
  /** Before each patch. */
  tick(now: number): void;
  /**
   * At once, for all that changes in memory: commits, and also loading, unloading and undoing. So an index that follows
   * these is always right. `players` are those for whom a commit was done. It must not start a transaction.
   */
  changes(changes: readonly Change[], cause: Cause, players: readonly Player[]): void;
  /** The room is closing, and its last save follows. It waits for this for up to `saving.timeoutMs`. */
  stop(): unknown;
}

export interface TransactOptions {
  readonly reason?: string;
  /** Those for whom it is done. The game's rules then apply to each, and locked items cannot be touched. */
  readonly players?: readonly Player[];
  /** It is undone if the room has lost this lease, though it may change nothing under it. Default: the first player's. */
  readonly reliesOn?: ModuleLease;
}

/** What the inspector shows of an inventory. */
export interface InventoryLabel {
  readonly type?: "ground" | "marker" | "chest";
  readonly name?: string;
  readonly position?: Position;
}

/** All that a module can do in its room. The built-in modules use nothing else. */
export interface Host {
  /** The options that created the room. A client can send those. */
  readonly roomOptions: JoinOptions;
  /** Of the whole room. */
  readonly reads: InventoryReads;
  readonly timers: {
    /** Calls back once, unless the function that this returns is called first. It is not saved, and ends with the room. */
    after(ms: number, callback: () => unknown): () => void;
    /**
     * Saved timers. Calls back, before a patch, for each loaded inventory that has a past time, in epoch milliseconds, in
     * this field of the module's state. Change or delete the field in the transaction that does the work, so that it
     * happens once. One that stays due is tried again after a pause, or at the next patch if the callback returns "wait".
     */
    at(field: string, callback: (inventoryId: string, now: number) => unknown): void;
  };
  readonly leases: HostLeases;
  readonly shared: HostShared;
  readonly escrow: HostEscrow;
  readonly players: {
    /** Those who can act, connected or waiting to reconnect. */
    active(): readonly Player[];
    /** One of those. */
    get(sessionId: string): Player | undefined;
    /** Also during `onJoin` and `onLeave`. Throws if the client has no inventory here. */
    require(client: Pick<Client, "sessionId"> | string): Player;
    /** Those for whom the open transaction is done, the one who asked first. */
    acting(): readonly Player[];
  };

  on<Name extends keyof HostEvents>(name: Name, listener: HostEvents[Name]): void;
  /** Sends an event to the listeners of the plugin's `on`. A game's own has a slash, as in `"game/harvested"`. */
  emit(name: string, event: unknown): void;
  /** What another module's `setup` returned. Undefined if the room does not have it, or it is set up later. */
  use<Api>(module: string): Api | undefined;

  transact<T>(steps: TransactionSteps<T>, options?: TransactOptions): Outcome<T>;
  can<T>(steps: TransactionSteps<T>, options?: TransactOptions): Outcome<T>;
  /** Calls back once `tx` has committed in memory. It never does for a dry run, or one that is refused. */
  afterCommit(tx: Transaction, callback: () => void): void;
  /**
   * Calls back if what `tx` has done so far is rolled back, by a refusal or the end of a dry run, so that the module can
   * take back a change to its own memory. A save that fails later is told by `changes` instead.
   */
  onRollback(tx: Transaction, undo: () => void): void;
  /**
   * Runs several calls as one of `tx`'s verbs: a throw or a refusal in them ends the transaction even if the caller
   * catches it, as they may be half done.
   */
  step<T>(tx: Transaction, steps: () => T, options?: WithReason): T;
  /** Resolves when every transaction so far is saved, or with a refusal if they were undone. */
  saved(): Promise<Outcome<void>>;
  /**
   * Runs a long job, a generator that yields after each small step, so that the process does other work in between. It
   * keeps pace with the store, and is abandoned with a refusal if the room closes or some of its changes are undone.
   */
  inSlices<T>(job: Job<T>): Promise<Outcome<T>>;
  /** An id for an inventory that no room has used. One taken in a transaction that is rolled back is given out again. */
  newId(): string;
  /** Makes an inventory that is nobody's, and returns its id. It is saved if `lease` is. `state` is the game's. */
  createInventory(
    tx: Transaction,
    template: TemplateId,
    options?: { readonly lease?: ModuleLease; readonly state?: JsonFields },
  ): string;
  /** The module's own state on an inventory, which is given by its id or as a record. */
  stateOf<State extends object = ItemState>(inventory: string | Inventory | undefined): State | undefined;
  /** Writes some fields of that, as plain JSON. Undefined deletes a field. Clients never receive it. */
  setState(tx: Transaction, inventoryId: string, fields: object): void;

  /** Defines the access rule of the ids that verbs declare with `f.id(rule)`. */
  defineAccess(rule: string, check: (player: Player, id: string) => Refusal | undefined): void;
  /** Is asked whenever a request touches an inventory that its player has open. */
  checkOpened(check: (player: Player, inventoryId: string, opened: Opened) => Refusal | undefined): void;
  /** Is asked before each commit that is done for a player, as the game's rules are. */
  checkChanges(check: (player: Player, changes: readonly Change[]) => Refusal | undefined): void;
  /** Adds to the cost of each of a player's requests, in items gone through. */
  addCost(cost: (player: Player) => number): void;

  /** The module's replicated state: JSON values by key, each sent to its audience alone. Call it once. */
  replicatedMap(options: JsonMapOptions): JsonMap;
  /** Fills one of the typed maps of `InventoryState`. */
  replicateSchema<Entry extends Schema>(source: MapSource<Entry>): MapWrites;
  /** Writes what clients may see of an item into an entry of such a map. An `ItemSchema` also gets its place, if any. */
  writeItem(entry: ItemEntry, item: Omit<Item, "place"> & { readonly place?: Place }): void;
  /** Says whose gear each player sees: players' by session id, and other inventories' by id. Default: every player's. */
  setSight(audience: Audience): void;
  label(describe: (inventory: Inventory) => InventoryLabel | undefined): void;
}

/**
 * Defines a feature that needs more than verbs: state of its own, timers, or a say in access.
 *
 *     const scores = defineModule({
 *       name: "game/scores",
 *       setup(host) {
 *         const board = host.replicatedMap({ audience: "all" });
 *         host.on("join", ({ sessionId }) => board.set(sessionId, 0));
 *         host.on("leave", ({ sessionId }) => board.delete(sessionId));
 *       },
 *     });
 */
export function defineModule<Api = void>(module: Module<Api>): Module<Api> {
  return module;
}
