import type { Position } from "../../../catalog/definitions.ts";
import type { Change } from "../../../engine/changes.ts";
import type { Item } from "../../../engine/records.ts";
import type { Host } from "../../../server/host/module.ts";
import type { WorldItem } from "../records.ts";
import { type ChestData, GAME, type WorldData } from "../world-data.ts";
import type { WorldState } from "../world-state.ts";
import { SpatialIndex } from "./spatial-index.ts";

/** A pile or a chest: an inventory that has a position. */
export interface Entity {
  readonly inventory: string;
  /** May be newer than the saved position. */
  position: Position;
  chest: ChestData | undefined;
  /** May be newer than the saved one, like `position`. */
  placedBy: string | undefined;
  /** The ids of a pile's world items. */
  readonly items: Set<string>;
  /** The session id of the player who is hauling it. */
  hauledBy?: string;
}

export function toWorldItem(
  { id, kind, quantity, state }: Item,
  { position, hauledBy }: Pick<Entity, "position" | "hauledBy">,
): WorldItem {
  return Object.freeze({ id, kind, quantity, state, position, ...(hauledBy !== undefined && { hauledBy }) });
}

/** A world item or a chest that has come, gone or moved. */
export interface Stir {
  readonly sort: "worldItems" | "chests";
  /** An item's id, or a chest's inventory's. */
  readonly key: string;
}

/** An index of what is where. It follows the engine's changes, so commits, loads and undos all keep it right. */
export class Entities {
  readonly index: SpatialIndex<Entity>;
  readonly byInventory = new Map<string, Entity>();
  readonly byChest = new Map<string, Entity>();
  readonly byItem = new Map<string, Entity>();
  onMoved: (itemId: string) => void = () => {};
  readonly #host: Host;
  readonly #worldState: WorldState;
  readonly #range: number;
  #stirred: SpatialIndex<Stir> | undefined;
  #isWatched = false;

  constructor(host: Host, worldState: WorldState, range: number) {
    this.index = new SpatialIndex(range);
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
    const { chest, position, hauledBy }: Partial<Entity> | (WorldData & { hauledBy?: undefined }) =
      this.byInventory.get(item.place.parent) ?? this.#worldState.stored(item.place.parent) ?? {};
    return position && !chest ? toWorldItem(item, { position, hauledBy }) : undefined;
  }

  worldItems(): WorldItem[] {
    const made = this.#worldState.uncommitted().flatMap((parent) => this.#host.reads.itemsIn({ parent }));
    const ids = new Set([...this.byItem.keys(), ...made.map(({ id }) => id)]);
    return [...ids].flatMap((id) => this.worldItem(id) ?? []);
  }

  /** Moves a pile in memory alone. */
  relocate(entity: Entity, position: Position, hauledBy: string | undefined): void {
    const from = entity.position;
    this.index.move(entity, from, position);
    entity.position = position;
    entity.hauledBy = hauledBy;
    for (const id of entity.items) {
      this.#stir("worldItems", id, from, position);
      this.onMoved(id);
    }
  }

  /** What has stirred since the last call, under each position that it had. Nothing is noted while nobody `watches`. */
  takeStirred(watches: boolean): SpatialIndex<Stir> | undefined {
    const stirred = this.#stirred;
    this.#stirred = undefined;
    this.#isWatched = watches;
    return stirred;
  }

  #stir(sort: Stir["sort"], key: string, from: Position | undefined, to?: Position): void {
    if (!this.#isWatched) return;
    this.#stirred ??= new SpatialIndex(this.#range);
    const stir = { sort, key };
    if (from) this.#stirred.add(stir, from);
    if (to) this.#stirred.add(stir, to);
  }

  #follow(change: Exclude<Change, { type: "inventory" }>): void {
    const { id, place } = change.item;
    const before = this.byItem.get(id);
    const entity = change.type === "removed" ? undefined : this.byInventory.get(place.parent);
    const after = entity?.chest ? undefined : entity;
    if (before === after) return;
    this.#stir("worldItems", id, before?.position, after?.position);
    before?.items.delete(id);
    after?.items.add(id);
    if (after) this.byItem.set(id, after);
    else this.byItem.delete(id);
  }

  #add(
    inventory: string,
    { position, chest, berth: spawnSlot, placedBy = spawnSlot && GAME }: WorldData,
    loaded: boolean,
  ): void {
    if (!position) return;
    // A spawner may have replaced a chest while its template or its own former name was unknown. Both must open.
    const current = chest && loaded && this.byChest.has(chest.id) ? { ...chest, id: inventory } : chest;
    const entity = { inventory, position, chest: current, placedBy, items: new Set<string>() };
    this.byInventory.set(inventory, entity);
    if (current) this.byChest.set(current.id, entity);
    this.index.add(entity, position);
    if (current) this.#stir("chests", inventory, position);
  }

  #delete(inventory: string): void {
    const entity = this.byInventory.get(inventory);
    if (!entity) return;
    this.byInventory.delete(inventory);
    // An undo can bring back an earlier chest, under the same id, before it takes this one away.
    if (entity.chest && this.byChest.get(entity.chest.id) === entity) this.byChest.delete(entity.chest.id);
    this.index.delete(entity, entity.position);
    if (entity.chest) this.#stir("chests", inventory, entity.position);
  }
}
