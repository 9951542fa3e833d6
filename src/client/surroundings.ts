import type {
  ChestSchema,
  HeldItemSchema,
  InventoryState,
  ItemSchema,
  OpenedSchema,
  UnavailableSchema,
  WorldItemSchema,
} from "../../schema/index.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Item } from "../engine/records.ts";
import { type Chest, type HeldItem, toPosition, type Unavailable, type WorldItem } from "../protocol/player-verbs.ts";
import { decodeItem, decodeSpecimen } from "./decode.ts";
import { MapSnapshot, type TouchedRefs } from "./map-snapshot.ts";

/** An inventory that the player sees besides their own. */
export interface OpenedInventory {
  readonly id: string;
  /** With "take" the player can only take things out, and with "read" only look. */
  readonly access: "full" | "take" | "read";
  /** The id of the chest, or of the bag on the ground, that the player opened. */
  readonly chest?: string;
  readonly bag?: string;
}

interface Gear {
  readonly worn: MapSnapshot<ItemSchema, Item>;
  readonly hand: MapSnapshot<HeldItemSchema, HeldItem>;
}

/** Snapshots of all that a client sees outside its inventories. */
export class Surroundings {
  inventory = "";
  inbox = "";
  readonly opened = new MapSnapshot<OpenedSchema, OpenedInventory>();
  readonly unavailable = new MapSnapshot<UnavailableSchema, Unavailable>();
  readonly worldItems = new MapSnapshot<WorldItemSchema, WorldItem>();
  readonly chests = new MapSnapshot<ChestSchema, Chest>();
  /** By session id. */
  readonly gear = new Map<string, Gear>();

  /** Returns whether anything changed. */
  sync(catalog: Catalog, root: InventoryState, sessionId: string, touched: TouchedRefs): boolean {
    const player = root.players?.get(sessionId);
    this.inventory = player?.inventory ?? this.inventory;
    this.inbox = player?.inbox ?? this.inbox;
    const changes = [
      this.opened.sync(player?.opened, touched, (id, { access, chest, bag }) => ({
        id,
        access: access as OpenedInventory["access"],
        ...(chest && { chest }),
        ...(bag && { bag }),
      })),
      this.unavailable.sync(player?.unavailable, touched, (id, { kind, quantity }) => ({ id, kind, quantity })),
      this.worldItems.sync(root.worldItems, touched, (id, entry) => ({
        ...decodeSpecimen(catalog, id, entry),
        position: toPosition(entry),
        ...(entry.carriedBy && { carriedBy: entry.carriedBy }),
      })),
      this.chests.sync(root.chests, touched, (_, entry) => ({
        id: entry.id,
        template: entry.template,
        position: toPosition(entry),
      })),
    ];
    for (const id of new Set([...this.gear.keys(), ...(root.equipment?.keys() ?? [])])) {
      const entry = root.equipment?.get(id);
      const gear = this.gear.get(id) ?? { worn: new MapSnapshot(), hand: new MapSnapshot() };
      if (entry) this.gear.set(id, gear);
      else this.gear.delete(id);
      changes.push(
        gear.worn.sync(entry?.items, touched, (itemId, item) => decodeItem(catalog, itemId, item)),
        gear.hand.sync(entry?.hand, touched, (itemId, item) => decodeSpecimen(catalog, itemId, item)),
      );
    }
    return changes.includes(true);
  }
}
