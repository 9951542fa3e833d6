import type { Position } from "../../../catalog/definitions.ts";
import type { Change } from "../../../engine/changes.ts";
import type { Item } from "../../../engine/records.ts";
import type { Host } from "../../../server/host/module.ts";
import type { WorldItem } from "../records.ts";
import { type ChestFacts, GAME, type WorldFacts } from "../world-data.ts";
import type { Facts } from "../world-state.ts";
import { SpatialIndex } from "./spatial-index.ts";

/** A pile or a chest. */
export interface Site {
  readonly inventory: string;
  /** May be newer than the saved position. */
  position: Position;
  chest: ChestFacts | undefined;
  /** May be newer than the saved one, like `position`. */
  placedBy: string | undefined;
  /** The ids of a pile's world items. */
  readonly items: Set<string>;
  /** The session id of the player who is hauling it. */
  hauledBy?: string;
}

export function toWorldItem(
  { id, kind, quantity, state }: Item,
  { position, hauledBy }: Pick<Site, "position" | "hauledBy">,
): WorldItem {
  return Object.freeze({ id, kind, quantity, state, position, ...(hauledBy !== undefined && { hauledBy }) });
}

/** An index of what is where. It follows the engine's changes, so commits, loads and undos all keep it right. */
export class Sites {
  readonly index: SpatialIndex<Site>;
  readonly byInventory = new Map<string, Site>();
  readonly byChest = new Map<string, Site>();
  readonly byItem = new Map<string, Site>();
  onMoved: (itemId: string) => void = () => {};
  readonly #host: Host;
  readonly #facts: Facts;
  readonly #range: number;
  #changed: SpatialIndex<{ readonly position: Position }> | undefined;

  constructor(host: Host, facts: Facts, range: number) {
    this.index = new SpatialIndex(range);
    this.#range = range;
    this.#host = host;
    this.#facts = facts;
    facts.watch((inventory, before, after, loaded) => {
      const site = this.byInventory.get(inventory);
      if (site?.chest && after?.chest) site.chest = { ...after.chest, id: site.chest.id };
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
    const { chest, position, hauledBy }: Partial<Site> | (WorldFacts & { hauledBy?: undefined }) =
      this.byInventory.get(item.place.parent) ?? this.#facts.stored(item.place.parent) ?? {};
    return position && !chest ? toWorldItem(item, { position, hauledBy }) : undefined;
  }

  worldItems(): WorldItem[] {
    const made = this.#facts.uncommitted().flatMap((parent) => this.#host.reads.itemsIn({ parent }));
    const ids = new Set([...this.byItem.keys(), ...made.map(({ id }) => id)]);
    return [...ids].flatMap((id) => this.worldItem(id) ?? []);
  }

  /** Moves a pile in memory alone. */
  relocate(site: Site, position: Position, hauledBy: string | undefined): void {
    this.#noteChange(site);
    this.index.delete(site);
    Object.assign(site, { position, hauledBy });
    this.index.add(site);
    this.#noteChange(site);
    for (const id of site.items) this.onMoved(id);
  }

  /** Where something came, went or moved since the last call, if anywhere. */
  takeChanged(): SpatialIndex<{ readonly position: Position }> | undefined {
    const changed = this.#changed;
    this.#changed = undefined;
    return changed;
  }

  #noteChange({ position }: Site): void {
    this.#changed ??= new SpatialIndex(this.#range);
    this.#changed.add({ position });
  }

  #follow(change: Exclude<Change, { type: "inventory" }>): void {
    const { id, place } = change.item;
    const before = this.byItem.get(id);
    const site = change.type === "removed" ? undefined : this.byInventory.get(place.parent);
    const after = site?.chest ? undefined : site;
    if (before === after) return;
    for (const each of [before, after]) if (each) this.#noteChange(each);
    before?.items.delete(id);
    after?.items.add(id);
    if (after) this.byItem.set(id, after);
    else this.byItem.delete(id);
  }

  #add(inventory: string, { position, chest, berth, placedBy = berth && GAME }: WorldFacts, loaded: boolean): void {
    if (!position) return;
    // A spawner may have replaced a chest while its template or its own former name was unknown. Both must open.
    const current = chest && loaded && this.byChest.has(chest.id) ? { ...chest, id: inventory } : chest;
    const site = { inventory, position, chest: current, placedBy, items: new Set<string>() };
    this.byInventory.set(inventory, site);
    if (current) this.byChest.set(current.id, site);
    this.index.add(site);
    this.#noteChange(site);
  }

  #delete(inventory: string): void {
    const site = this.byInventory.get(inventory);
    if (!site) return;
    this.byInventory.delete(inventory);
    // An undo can bring back an earlier chest, under the same id, before it takes this one away.
    if (site.chest && this.byChest.get(site.chest.id) === site) this.byChest.delete(site.chest.id);
    this.index.delete(site);
    this.#noteChange(site);
  }
}
