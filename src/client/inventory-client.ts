import type { Bonuses, ContainerDefinition } from "../catalog/definitions.ts";
import { deepFreeze, type Json } from "../catalog/json.ts";
import { assertFields, assertReadPlace } from "../engine/arguments.ts";
import { CHANGE_EVENTS, type ChangeEvents, checkListening } from "../engine/events.ts";
import type { Outcome } from "../engine/outcome.ts";
import type { Cell, ContainerPlace, Item } from "../engine/records.ts";
import { refuseSurplusArguments } from "../engine/surplus-arguments.ts";
import type { Transaction, TransactionSteps } from "../engine/transaction.ts";
import type { HeldItem, Inbox, OpenedInventory, WornItem } from "../protocol/records.ts";
import { EMPTY, isEqual, keepList } from "../protocol/stable.ts";
import { CORE_VERBS } from "../verbs/core-verbs.ts";
import type { Request, Verb } from "../verbs/define-verb.ts";
import { type InventoryRequest, ModuleReads } from "./built-in-modules.ts";
import type { ClientRoom } from "./client-room.ts";
import { Connection, type ConnectionStatus, type ConnectOptions } from "./connection.ts";
import { intentOf } from "./intent.ts";
import { LOCAL } from "./inventory-mirror.ts";
import type { Extent } from "./read-cache.ts";
import { runAsPlayer } from "./run-as-player.ts";
import type { Gear } from "./surroundings.ts";

/**
 * A player's inventories on a client. Each read returns the same frozen object until its result changes, and each
 * verb resolves with an outcome once the reads show it.
 */
export class InventoryClient extends ModuleReads {
  readonly #connection: Connection;
  readonly #verbs: ReadonlyMap<string, Verb>;
  #inbox: Inbox | undefined;

  constructor(connection: Connection) {
    super(() => connection.mirror.tree, connection.modules);
    this.#connection = connection;
    const verbs: Verb[] = [...CORE_VERBS, ...connection.parts.flatMap((part) => part.verbs)];
    this.#verbs = new Map(verbs.map((verb) => [verb.name, verb]));
  }

  get id(): string {
    return this.#connection.surroundings.inventory;
  }

  override items(parent: string): readonly Item[] {
    return this.#list(parent, "items", true, () => super.items(parent));
  }

  override itemsIn(area: ContainerPlace): readonly Item[] {
    assertReadPlace(area);
    const container = area?.container ?? undefined;
    const read = container === undefined ? "itemsIn" : `itemsIn ${container}`;
    return this.#list(area?.parent, read, container === undefined || String(container), () => super.itemsIn(area));
  }

  override containers(parent: string): readonly ContainerDefinition[] {
    return this.#rows(parent, "containers", () => super.containers(parent));
  }

  override cellsOf(itemId: string): readonly Cell[] {
    return this.#rows(itemId, "cells", () => super.cellsOf(itemId));
  }

  inbox(): Inbox {
    const {
      inbox: id,
      unavailable: { rows: unavailable },
    } = this.#connection.surroundings;
    const [items, last] = [this.itemsIn({ parent: id }), this.#inbox];
    const parcels = this.parcels();
    if (last?.id === id && last.items === items && last.parcels === parcels && last.unavailable === unavailable)
      return last;
    const inbox = Object.freeze({ id, items, parcels, unavailable });
    if (!this.#connection.mirror.tree.inTransaction) this.#inbox = inbox;
    return inbox;
  }

  opened(): readonly OpenedInventory[] {
    return this.#connection.surroundings.opened.rows;
  }

  /** What lies directly in the public containers of a player, by session id, or of an actor. Empty if out of sight. */
  equipmentOf(id: string): readonly WornItem[] {
    return this.#gearOf(id)?.worn ?? EMPTY;
  }

  /** What a player or an actor in sight has in hand. */
  inHand(id: string): HeldItem | undefined {
    return this.#gearOf(id)?.hand;
  }

  /** What a module of the game's replicates to this player, by key. */
  moduleState(module: string): Readonly<Record<string, Json>> {
    return this.#connection.moduleStates.of(module);
  }

  override bonuses(inventoryId: string): Bonuses {
    return this.#bonuses(inventoryId, "bonuses", () => super.bonuses(inventoryId));
  }

  override bonusesOf(itemId: string): Bonuses {
    return this.#bonuses(itemId, "bonusesOf", () => super.bonusesOf(itemId));
  }

  override partsOf(itemId: string): readonly Item[] {
    return this.#list(itemId, "parts", true, () => super.partsOf(itemId));
  }

  /** While it is "silent" or "reconnecting" the reads may be stale, and requests wait. Once it is "closed" they are refused. */
  status(): ConnectionStatus {
    return this.#connection.status;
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
  can<T>(steps: TransactionSteps<T>): Outcome<T>;
  can<T>(steps: (tx: Transaction) => T): Outcome<T> {
    const { mirror, surroundings } = this.#connection;
    return runAsPlayer(mirror.tree, surroundings, steps, "undo").outcome;
  }

  /** Calls a listener when any read may have changed. Returns a function that stops that. Safe to pass unbound. */
  readonly subscribe = (listener: () => void): (() => void) => this.#connection.events.on("update", () => listener());

  /** Listens to the inventories that the client sees. Here `added` and `removed` mean coming into and leaving view. */
  on<Name extends keyof ChangeEvents>(name: Name, listener: (event: ChangeEvents[Name]) => unknown): () => void {
    checkListening(CHANGE_EVENTS, name, listener);
    return this.#connection.events.on(name, listener as (event: unknown) => unknown);
  }

  protected request<T>(request: Request, given?: Verb): Promise<Outcome<T>> {
    const [connection, verb] = [this.#connection, given ?? this.#verbs.get(request.verb)];
    const outcome = connection.outbox.send(request as InventoryRequest, (copy) =>
      intentOf(copy, verb, this, connection),
    );
    return outcome as Promise<Outcome<T>>;
  }

  #gearOf(id: string): Gear | undefined {
    const { gear } = this.#connection.surroundings;
    return gear.get(id) ?? gear.get(this.actor(id)?.inventory ?? "");
  }

  #bonuses(id: string, read: string, compute: () => Bonuses): Bonuses {
    return this.#connection.cache.get<Bonuses>(id, read, true, (last) => {
      const bonuses = compute();
      return last && isEqual(last, bonuses) ? last : bonuses;
    });
  }

  /** For a list of the mirror's own records. */
  #list<Row>(id: string, read: string, extent: Extent, compute: () => readonly Row[]): readonly Row[] {
    return this.#connection.cache.get<readonly Row[]>(id, read, extent, (last) => keepList(last, compute()));
  }

  /** For a list whose rows follow from one record. */
  #rows<Row>(id: string, read: string, compute: () => readonly Row[]): readonly Row[] {
    return this.#connection.cache.get<readonly Row[]>(id, read, false, (last) => {
      const rows = compute().map((row, index) =>
        isEqual(last?.[index], row) ? (last?.[index] as Row) : deepFreeze(row),
      );
      return keepList(last, rows);
    });
  }
}

refuseSurplusArguments(InventoryClient);

const OPTIONS: readonly (keyof ConnectOptions)[] = ["predict", "fragments", "catalogCache", "silenceMs", "onError"];
const clients = new WeakMap<ClientRoom, Promise<InventoryClient>>();

/**
 * Resolves once the catalog and the player's inventory have arrived, with what the room's `onJoin` added.
 * A second call for the same room gives the same client.
 */
export async function connectInventory(room: ClientRoom, options: ConnectOptions = {}): Promise<InventoryClient> {
  assertFields(options, "The options of connectInventory", OPTIONS);
  let client = clients.get(room);
  if (!client) {
    const connection = new Connection(room, options);
    client = connection.ready.then(() => new InventoryClient(connection));
    clients.set(room, client);
  }
  return client;
}
