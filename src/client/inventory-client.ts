import type { Bonuses, ContainerDefinition } from "../catalog/definitions.ts";
import type { Json } from "../catalog/json.ts";
import type { RecipeCheck } from "../engine/crafting/plan.ts";
import type { ChangeEvents } from "../engine/events.ts";
import type { Outcome } from "../engine/outcome.ts";
import type { Cell, ContainerPlace, Item } from "../engine/records.ts";
import type { Transaction } from "../engine/transaction.ts";
import type { InventoryRequest } from "../modules/built-in-verbs.ts";
import type { RecipeStatus } from "../modules/crafting/recipe-status.ts";
import { PlayerVerbs } from "../modules/player-verbs.ts";
import type { TradeState } from "../modules/trade/trade-verbs.ts";
import type { Chest, WorldItem } from "../modules/world/records.ts";
import type { HeldItem, Inbox, OpenedInventory } from "../protocol/records.ts";
import { EMPTY, idOf } from "../protocol/stable.ts";
import { CORE_VERBS } from "../verbs/core-verbs.ts";
import type { Request, Verb } from "../verbs/define-verb.ts";
import type { ClientRoom } from "./client-room.ts";
import { Connection, type ConnectOptions } from "./connection.ts";
import { dryRun } from "./dry-run.ts";
import { LOCAL } from "./inventory-mirror.ts";
import { pendingItems } from "./pending-items.ts";

const PREDICTED = new Map<string, Verb>(CORE_VERBS.map((verb) => [verb.name, verb]));

const inArea = (read: string, area: ContainerPlace): string => `${read} in ${JSON.stringify(area?.container)}`;
const recipeIdOf = ({ recipe }: RecipeCheck): string => recipe.id;

/**
 * A player's inventories on a client. Each read returns the same frozen object until its result changes, and each
 * verb resolves with an outcome once the reads show it.
 */
export class InventoryClient extends PlayerVerbs {
  readonly #connection: Connection;
  #inbox: Inbox | undefined;

  constructor(connection: Connection) {
    super(() => connection.mirror.tree);
    this.#connection = connection;
  }

  get id(): string {
    return this.#connection.surroundings.inventory;
  }

  override items(parent: string): readonly Item[] {
    return this.#snapshot(parent, "items", () => super.items(parent), idOf);
  }

  override itemsIn(area: ContainerPlace): readonly Item[] {
    return this.#snapshot(area.parent, inArea("items", area), () => super.itemsIn(area), idOf);
  }

  override containers(parent: string): readonly ContainerDefinition[] {
    return this.#snapshot(
      parent,
      "containers",
      () => super.containers(parent),
      ({ name }) => name,
    );
  }

  override cellsOf(itemId: string): readonly Cell[] {
    return this.#snapshot(
      itemId,
      "cells",
      () => super.cellsOf(itemId),
      ({ x, y }) => `${x},${y}`,
    );
  }

  override checkRecipes(place: ContainerPlace): readonly RecipeCheck[] {
    return this.#snapshot(place?.parent, inArea("checks", place), () => super.checkRecipes(place), recipeIdOf);
  }

  override recipes(place: ContainerPlace = { parent: this.id }): readonly RecipeStatus[] {
    return this.#snapshot(place.parent, inArea("recipes", place), () => super.recipes(place), recipeIdOf);
  }

  inbox(): Inbox {
    const {
      inbox: id,
      unavailable: { rows: unavailable },
    } = this.#connection.surroundings;
    const [items, last] = [this.itemsIn({ parent: id }), this.#inbox];
    if (last?.id === id && last.items === items && last.unavailable === unavailable) return last;
    const inbox = Object.freeze({ id, items, unavailable });
    if (!this.#connection.mirror.tree.inTransaction) this.#inbox = inbox;
    return inbox;
  }

  opened(): readonly OpenedInventory[] {
    return this.#connection.surroundings.opened.rows;
  }

  /** Those within sight. */
  worldItems(): readonly WorldItem[] {
    return this.#connection.surroundings.worldItems.rows;
  }

  /** Those within sight. */
  chests(): readonly Chest[] {
    return this.#connection.surroundings.chests.rows;
  }

  worldItem(id: string): WorldItem | undefined {
    return this.worldItems().find((item) => item.id === id);
  }

  chest(id: string): Chest | undefined {
    return this.chests().find((chest) => chest.id === id);
  }

  /** What lies directly in a player's public containers. Empty for a player who is out of sight. */
  equipmentOf(sessionId: string): readonly Item[] {
    return this.#connection.surroundings.gear.get(sessionId)?.worn.rows ?? EMPTY;
  }

  /** What a player who is in sight has in hand. */
  inHand(sessionId: string): HeldItem | undefined {
    return this.#connection.surroundings.gear.get(sessionId)?.hand.rows[0];
  }

  /** What a module of the game's replicates to this player, by key. */
  moduleState(module: string): Readonly<Record<string, Json>> {
    return this.#connection.surroundings.modules.of(module);
  }

  override bonuses(inventoryId: string): Bonuses {
    return this.#snapshot(
      inventoryId,
      "bonuses",
      () => [super.bonuses(inventoryId)],
      () => "",
    )[0] as Bonuses;
  }

  /** The requests that have no outcome yet, oldest first. */
  pending(): readonly InventoryRequest[] {
    return this.#connection.outbox.pending;
  }

  /** Whether a pending request acts on this item, or is predicted to make it. */
  isPending(itemId: string): boolean {
    if (itemId.startsWith(LOCAL)) return this.item(itemId) !== undefined;
    return this.#connection.outbox.actsOn(itemId);
  }

  /** A dry run on the local state, by the server's own rules. It sends nothing, and knows nothing of reach. */
  can<T>(steps: (tx: Transaction) => T): Outcome<T> {
    const { mirror, surroundings } = this.#connection;
    return dryRun(mirror.tree, surroundings, steps).outcome;
  }

  /** Calls a listener when any read may have changed. Returns a function that stops that. Safe to pass unbound. */
  readonly subscribe = (listener: () => void): (() => void) => this.#connection.events.on("update", () => listener());

  /** Listens to the inventories that the client sees. Here `added` and `removed` mean coming into and leaving view. */
  on<Name extends keyof ChangeEvents>(name: Name, listener: (event: ChangeEvents[Name]) => unknown): () => void {
    return this.#connection.events.on(name, listener as (event: unknown) => unknown);
  }

  protected tradeState(): TradeState {
    return this.#connection.surroundings.trade.state;
  }

  protected request<T>(request: Request, verb = PREDICTED.get(request.verb)): Promise<Outcome<T>> {
    const itemsOf = (copy: InventoryRequest): string[] => pendingItems(copy, this, this.#connection);
    const { outbox } = this.#connection;
    return outbox.send(request as InventoryRequest, verb?.predict ? verb : undefined, itemsOf) as Promise<Outcome<T>>;
  }

  /** Inside a dry run the tree is not the state that snapshots stand for. */
  #snapshot<Row>(
    parent: string,
    read: string,
    compute: () => readonly Row[],
    keyOf: (row: Row) => string,
  ): readonly Row[] {
    const { mirror, snapshots } = this.#connection;
    return mirror.tree.inTransaction ? compute() : snapshots.get(parent, read, compute, keyOf);
  }
}

const clients = new WeakMap<ClientRoom, Promise<InventoryClient>>();

/**
 * Resolves once the catalog and the player's inventory have arrived, with what the room's `onJoin` added.
 * A second call for the same room gives the same client.
 */
export async function connectInventory(room: ClientRoom, options: ConnectOptions = {}): Promise<InventoryClient> {
  let client = clients.get(room);
  if (!client) {
    const connection = new Connection(room, options);
    client = connection.ready.then(() => new InventoryClient(connection));
    clients.set(room, client);
  }
  return client;
}
