import type { Position } from "../../../catalog/definitions.ts";
import type { Change } from "../../../engine/changes.ts";
import type { InventoryReads } from "../../../engine/reads.ts";
import type { Item } from "../../../engine/records.ts";
import type { Host } from "../../../server/host/module.ts";
import type { WorldItem } from "../records.ts";
import { type ActorData, type ChestData, GAME, type WorldData } from "../world-data.ts";
import type { WorldState } from "../world-state.ts";
import { SpatialIndex } from "./spatial-index.ts";

/** A pile, a chest or an actor: an inventory that has a position. */
export interface Entity {
  readonly inventory: string;
  /** May be newer than the saved position. */
  position: Position;
  chest: ChestData | undefined;
  /** Of an actor, which is its own `Stir`, so that many moves between two patches are noted once. */
  readonly actor: (ActorData & Stir) | undefined;
  /** May be newer than the saved one, like `position`. */
  placedBy: string | undefined;
  /** The ids of a pile's world items. */
  readonly items: Set<string>;
  /** The session id of the player who is hauling it. */
  hauledBy?: string;
}

export function toWorldItem(
  reads: InventoryReads,
  { id, kind, quantity, state }: Item,
  { position, hauledBy, reservedUntil }: Pick<WorldItem, "position" | "hauledBy" | "reservedUntil">,
): WorldItem {
  const parts = reads.itemCount(id) > 0 ? reads.partsOf(id) : [];
  return Object.freeze({
    id,
    kind,
    quantity,
    state,
    position,
    ...(parts.length > 0 && { parts: Object.freeze(parts) }),
    ...(hauledBy !== undefined && { hauledBy }),
    ...(reservedUntil !== undefined && { reservedUntil }),
  });
}

/** A world item, a chest or an actor that has come, gone or moved. */
export interface Stir {
  readonly sort: "worldItems" | "chests" | "actors";
  /** An item's id, or else an inventory's. */
  readonly key: string;
}

/** An index of what is where. It follows the engine's changes, so commits, loads and undos all keep it right. */
export class Entities {
  /** Piles and chests. */
  readonly index: SpatialIndex<Entity>;
  /** Apart from those, as each move has a cube of its index packed again. */
  readonly actorIndex: SpatialIndex<Entity>;
  readonly byInventory = new Map<string, Entity>();
  readonly byChest = new Map<string, Entity>();
  readonly byItem = new Map<string, Entity>();
  readonly byActor = new Map<string, Entity>();
  /** For a world item that changes by its pile: its position, who hauls it, or its reservation. */
  onChanged: (itemId: string) => void = () => {};
  readonly #host: Host;
  readonly #worldState: WorldState;
  readonly #range: number;
  #stirred: SpatialIndex<Stir> | undefined;
  #isWatched = false;

  constructor(host: Host, worldState: WorldState, range: number) {
    this.index = new SpatialIndex(range);
    this.actorIndex = new SpatialIndex(range);
    this.#range = range;
    this.#host = host;
    this.#worldState = worldState;
    worldState.watch((inventory, before, after, loaded) => {
      const entity = this.byInventory.get(inventory);
      if (entity?.chest && after?.chest) entity.chest = { ...after.chest, id: entity.chest.id };
      if (!before && after) this.#add(inventory, after, loaded);
      if (!after) this.#delete(inventory);
    });
    host.on("changes", (changes) => {
      for (const change of changes) if (change.type !== "inventory") this.#follow(change);
    });
  }

  /** Unlike `byItem`, it knows what the open transaction has put on the ground and taken from it. */
  worldItem(id: string): WorldItem | undefined {
    const item = this.#host.reads.item(id);
    if (!item) return undefined;
    const { chest, actor, position, reservedUntil } = this.#worldState.stored(item.place.parent) ?? {};
    if (!position || chest || actor) return undefined;
    const entity = this.byInventory.get(item.place.parent);
    return toWorldItem(this.#host.reads, item, {
      position: entity?.position ?? position,
      hauledBy: entity?.hauledBy,
      reservedUntil,
    });
  }

  worldItems(): WorldItem[] {
    const made = this.#worldState.uncommitted().flatMap((parent) => this.#host.reads.itemsIn({ parent }));
    const ids = new Set([...this.byItem.keys(), ...made.map(({ id }) => id)]);
    return [...ids].flatMap((id) => this.worldItem(id) ?? []);
  }

  /** Moves a pile or an actor in memory alone. */
  relocate(entity: Entity, position: Position, hauledBy: string | undefined): void {
    const from = entity.position;
    this.#indexOf(entity).move(entity, from, position);
    entity.position = position;
    entity.hauledBy = hauledBy;
    if (entity.actor) this.#stir(entity.actor, from, position);
    for (const key of entity.items) {
      this.#stir({ sort: "worldItems", key }, from, position);
      this.onChanged(key);
    }
  }

  /** What has stirred since the last call, under each position that it had. Nothing is noted while nobody `watches`. */
  takeStirred(watches: boolean): SpatialIndex<Stir> | undefined {
    const stirred = this.#stirred;
    this.#stirred = undefined;
    this.#isWatched = watches;
    return stirred;
  }

  #indexOf({ actor }: Entity): SpatialIndex<Entity> {
    return actor ? this.actorIndex : this.index;
  }

  #stir(stir: Stir, from: Position | undefined, to?: Position): void {
    if (!this.#isWatched) return;
    this.#stirred ??= new SpatialIndex(this.#range);
    if (from) this.#stirred.add(stir, from);
    if (to) this.#stirred.add(stir, to);
  }

  #follow(change: Exclude<Change, { type: "inventory" }>): void {
    const { id, place } = change.item;
    const before = this.byItem.get(id);
    const entity = change.type === "removed" ? undefined : this.byInventory.get(place.parent);
    const after = entity?.chest || entity?.actor ? undefined : entity;
    if (before === after) return;
    this.#stir({ sort: "worldItems", key: id }, before?.position, after?.position);
    before?.items.delete(id);
    after?.items.add(id);
    if (after) this.byItem.set(id, after);
    else this.byItem.delete(id);
  }

  #add(
    inventory: string,
    { position, chest, actor: named, berth: spawnSlot, placedBy = spawnSlot && GAME }: WorldData,
    loaded: boolean,
  ): void {
    if (!position) return;
    // A spawner may have replaced a chest while its template or its own former name was unknown. Both must open.
    const current = chest && loaded && this.byChest.has(chest.id) ? { ...chest, id: inventory } : chest;
    // Likewise an actor's id may have been given again while its template was unknown.
    const id = named && loaded && this.byActor.has(named.id) ? inventory : named?.id;
    const actor = id === undefined ? undefined : ({ ...named, id, sort: "actors", key: inventory } as const);
    const entity = { inventory, position, chest: current, actor, placedBy, items: new Set<string>() };
    this.byInventory.set(inventory, entity);
    if (current) this.byChest.set(current.id, entity);
    if (actor) this.byActor.set(actor.id, entity);
    this.#indexOf(entity).add(entity, position);
    this.#stirWhole(entity);
  }

  #delete(inventory: string): void {
    const entity = this.byInventory.get(inventory);
    if (!entity) return;
    this.byInventory.delete(inventory);
    // An undo can bring back an earlier chest, under the same id, before it takes this one away.
    if (entity.chest && this.byChest.get(entity.chest.id) === entity) this.byChest.delete(entity.chest.id);
    if (entity.actor && this.byActor.get(entity.actor.id) === entity) this.byActor.delete(entity.actor.id);
    this.#indexOf(entity).delete(entity, entity.position);
    this.#stirWhole(entity);
  }

  /** For one that comes or goes. A pile is seen by its items, which stir by themselves. */
  #stirWhole({ inventory, position, chest, actor }: Entity): void {
    if (chest) this.#stir({ sort: "chests", key: inventory }, position);
    if (actor) this.#stir(actor, position);
  }
}
