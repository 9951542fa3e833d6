import type { Room } from "@colyseus/core";
import type { Catalog } from "../catalog/catalog.ts";
import { quote } from "../catalog/json.ts";
import type { LootTableId } from "../catalog/names.ts";
import { fieldsRefusal, parentNotFound, type WithReason } from "../engine/arguments.ts";
import { Emitter } from "../engine/events.ts";
import { DONE, type Outcome, refusal } from "../engine/outcome.ts";
import type { ContainerPlace, Inventory } from "../engine/records.ts";
import { refuseSurplusArguments, throwRefusal } from "../engine/surplus-arguments.ts";
import { logError } from "../log.ts";
import type { OpenedInventory } from "../protocol/records.ts";
import { ownerOf } from "../saving/keys.ts";
import { leaseKeyOf } from "../saving/lease.ts";
import type { AnyEvents, SavingEngine } from "../saving/saving-engine.ts";
import { type SharedName, type SharedSteps, withShared } from "../saving/shared/with-shared.ts";
import { ACCESSES } from "../verbs/access.ts";
import { InventoryPlayer, type Shops, type World } from "./built-in-modules.ts";
import { carrySeats } from "./colyseus/dev-mode.ts";
import { onRoomAssigned, wrapLifecycle } from "./colyseus/lifecycle.ts";
import { EnginePlugin } from "./engine-plugin.ts";
import { checkPluginListening, type InventoryEvents } from "./events.ts";
import type { Module } from "./host/module.ts";
import { answerInspector } from "./inspection/answer.ts";
import { type AddedLoot, type AddLootOptions, addLoot } from "./loot/add-loot.ts";
import { checkMessageNames, registerHandlers } from "./messages.ts";
import type { CheckedOptions } from "./options.ts";
import type { ExtraInventory, ExtraName } from "./players/extra-inventories.ts";
import { listPlayers, type PlayerInfo } from "./players/player-list.ts";
import type { ClientOrId } from "./players/players.ts";
import type { Session } from "./players/session.ts";
import type { OpenSharedOptions } from "./players/shared-access.ts";
import { checkOptions, type InventoryPluginOptions } from "./plugin-options.ts";
import { Runtime } from "./runtime.ts";
import type { RecentRefusal } from "./stats/recent-refusals.ts";
import type { InventoryStats } from "./stats/tally.ts";

const SHARED_PLUGIN = "This InventoryPlugin already serves a room. Call `new InventoryPlugin` in the room's class.";
const SECOND_PLUGIN = "A room has one InventoryPlugin. For an extra inventory, such as a bank, use `loadInventory`.";
const servedRooms = new WeakSet<Room>();

export interface ShowOptions {
  /** With "take" the player can also take things out, with "put" put them in, and with "full" both, from any distance. Default: "read". */
  readonly access?: OpenedInventory["access"];
}

/** The type of `room.plugins.inventory`, from which Colyseus leaves out the name. */
export type RoomInventory = Omit<InventoryPlugin, "pluginName">;

/**
 * Inventories for a Colyseus room.
 *
 *     class Raid extends Room {
 *       state = new State(); // with `inventory: inventoryField()`
 *       plugins = definePlugins([new InventoryPlugin({ catalog, store, template: "survivor" })]);
 *     }
 *
 * Each room needs its own instance. Verbs work from `onCreate` on, and a
 * player's inventory is there from `onJoin` until `onLeave` has ended.
 */
export class InventoryPlugin extends EnginePlugin {
  override readonly pluginName = "inventory" as const;
  readonly catalog: Catalog;
  readonly #options: CheckedOptions;
  readonly #events = new Emitter<AnyEvents>((error) => logError("A listener threw.", error));
  #runtime: Runtime | undefined;

  constructor(options: InventoryPluginOptions) {
    super();
    this.#options = checkOptions(options);
    this.catalog = this.#options.catalog;
    let rooms = 0;
    onRoomAssigned(this, (room) => {
      const mistake = rooms++ > 0 ? SHARED_PLUGIN : servedRooms.has(room) ? SECOND_PLUGIN : undefined;
      servedRooms.add(room);
      if (!mistake) return this.#attach(room);
      room.onCreate = () => {
        throw new Error(mistake);
      };
    });
  }

  /** Chests and ground items. */
  get world(): World {
    const world = this.#running.modules.use<World>("world");
    if (!world) throw new Error("This room has no world. Give InventoryPlugin the `world` option.");
    return world;
  }

  /** Opens and closes the catalog's shops for players. */
  get shops(): Shops {
    const shops = this.#running.modules.use<Shops>("shops");
    if (!shops) throw new Error("This room has no shops. Add a list of `shops` to the definitions.");
    return shops;
  }

  /** What a module's `setup` returned in this room. */
  module<Api>({ name }: Module<Api>): Api {
    const { modules } = this.#running;
    if (!modules.has(name))
      throw new Error(`This room has no module ${quote(name)}. Add it to the plugin's \`modules\`.`);
    return modules.use(name) as Api;
  }

  /** A player's inventory id, and their verbs with the same checks as their client's. */
  player(client: ClientOrId): InventoryPlayer {
    const [session, { engine, pipeline, modules }] = [this.#session(client), this.#running];
    return new InventoryPlayer(session, {
      tree: engine.tree,
      use: (name) => modules.use(name),
      request: async (request) => pipeline.handle(session, request),
    });
  }

  /** Rolls a loot table into a place, as for a kill or a quest. What does not fit a player's place goes to their inbox. */
  addLoot(tableId: LootTableId, to: ContainerPlace, options: AddLootOptions = {}): Outcome<AddedLoot> {
    return this.engine.transact((tx) => addLoot(tx, tableId, to, options));
  }

  /** The players whose `onJoin` has ended and who have not left, in the order of their coming. */
  players(): PlayerInfo[] {
    return listPlayers(this.#running.players);
  }

  /** Every inventory in the room. Those whose template starts with `$` are the plugin's own, such as inboxes and piles. */
  inventories(): Inventory[] {
    return Array.from(this.engine.tree.inventories.values(), ({ record }) => record);
  }

  /** The room's counters since it was created. */
  stats(): InventoryStats {
    return this.#running.stats();
  }

  /** The last 100 refusals of players' requests, newest first. */
  recentRefusals(): RecentRefusal[] {
    return this.#running.counters.recent.list();
  }

  /** Lets a client see an inventory until `hide`, or until the client closes it. */
  show(client: ClientOrId, inventoryId: string, options: ShowOptions = {}): Outcome<void> {
    const access = options?.access ?? "read";
    if (fieldsRefusal(options, "", ["access"]) || !ACCESSES.includes(access)) {
      return refusal("bad_request", `The one option of show is \`access\`: ${ACCESSES.map(quote).join(", ")}.`);
    }
    const session = this.#session(client);
    if (session.ended) return session.ended;
    if (!this.engine.tree.inventories.has(inventoryId)) return parentNotFound(inventoryId);
    const own = inventoryId === session.inventory || inventoryId === session.inbox;
    if (!own) session.open(inventoryId, { access });
    return DONE;
  }

  /** Takes an inventory's id or a chest's. */
  hide(client: ClientOrId, id: string): void {
    this.#session(client).close(id);
  }

  /** Loads or creates an extra saved inventory of a player's, such as a stash. `show` it to let them use it. */
  loadInventory(client: ClientOrId, options: ExtraInventory): Promise<Outcome<Inventory>> {
    const { players, mailboxes } = this.#running;
    return players.extra.load(this.#session(client), options).then(async (outcome) => {
      if (outcome.ok) await mailboxes.check(ownerOf(leaseKeyOf(outcome.value) ?? ""));
      return outcome;
    });
  }

  /** Hides what `loadInventory` loaded. Unless another player here has loaded it too, it is saved and leaves the room. */
  unloadInventory(client: ClientOrId, name: ExtraName): Promise<void> {
    return this.#running.players.extra.unload(this.#session(client), name);
  }

  /** Shows a player an inventory that players in any number of rooms use at once, such as a guild's bank, until `hide`. */
  openShared(client: ClientOrId, options: OpenSharedOptions): Promise<Outcome<Inventory>> {
    return this.#running.players.shared.open(this.#session(client), options);
  }

  /**
   * Waits for this room's turn at a shared inventory, runs a transaction, and resolves once that is saved.
   *
   *     await plugin.withShared({ name: "guild/42", template: "bank" }, (tx, parent) => tx.add("coin", { parent }));
   */
  withShared<T>(name: SharedName, steps: SharedSteps<T>, options?: WithReason): Promise<Outcome<T>> {
    return withShared(this.#running.saving, name, steps, options);
  }

  /**
   * Resolves when every transaction so far is saved, or with a refusal if they were undone. Call it right after a
   * verb, with no await between, and wait for it before doing anything that lasts.
   */
  saved(): Promise<Outcome<void>> {
    return this.#running.saving.saved();
  }

  /** Listens to committed changes. Returns a function that stops the listening. */
  on<Name extends keyof InventoryEvents>(name: Name, listener: (event: InventoryEvents[Name]) => unknown): () => void {
    checkPluginListening(name, listener);
    return this.#events.on(name, listener as (event: unknown) => unknown);
  }

  protected get engine(): SavingEngine {
    return this.#running.engine;
  }

  get #running(): Runtime {
    if (this.#runtime) return this.#runtime;
    throw new Error("InventoryPlugin starts with its room. List it in `plugins`, and use it from `onCreate` on.");
  }

  #session(client: ClientOrId): Session {
    return this.#running.players.require(client);
  }

  #attach(room: Room): void {
    registerHandlers(room, () => this.#running);
    answerInspector(room, () => this.#running);
    wrapLifecycle(room, {
      beforeCreate: async (options) => {
        checkMessageNames(room);
        this.#runtime = await Runtime.open({
          room,
          options: this.#options,
          events: this.#events,
          roomOptions: options,
        });
        return this.#runtime !== undefined;
      },
      afterCreate: () => this.#running.start(),
      beforeJoin: (visit, options) => this.#running.logins.join(visit, options),
      afterJoin: (visit) => this.#running.logins.completeJoin(visit),
      afterReconnect: (visit) => this.#running.logins.reconnect(visit),
      afterLeave: (visit) => this.#runtime?.logins.leave(visit),
      whileAbsent: (client, onLeave) => this.#running.logins.whileAbsent(client, onLeave),
      afterDispose: async () => this.#runtime?.stop(),
    });
    carrySeats(room, {
      list: () => this.#runtime?.logins.seats() ?? [],
      restore: (seats) => this.#runtime?.logins.restoreSeats(seats),
    });
  }
}

refuseSurplusArguments(InventoryPlugin, {
  lengths: { addLoot: 3, show: 3 },
  answer(refused, method) {
    if (method === "addLoot" || method === "show") return refused;
    return ["loadInventory", "openShared", "withShared", "saved"].includes(method as string)
      ? Promise.resolve(refused)
      : throwRefusal(refused);
  },
});
