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
import { TradeSnapshot } from "../modules/trade/trade-snapshot.ts";
import { type Chest, toPosition, type WorldItem } from "../modules/world/records.ts";
import { decodeItem, decodeItemFields } from "../protocol/decode.ts";
import { MapSnapshot, type TouchedRefs } from "../protocol/map-snapshot.ts";
import type { HeldItem, OpenedInventory, UnavailableItem } from "../protocol/records.ts";
import { ModuleStates } from "./module-states.ts";

interface Gear {
  readonly worn: MapSnapshot<ItemSchema, Item>;
  readonly hand: MapSnapshot<HeldItemSchema, HeldItem>;
}

/** Snapshots of all that a client sees outside its inventories. */
export class Surroundings {
  sessionId = "";
  inventory = "";
  inbox = "";
  handled = 0;
  readonly opened = new MapSnapshot<OpenedSchema, OpenedInventory>();
  readonly unavailable = new MapSnapshot<UnavailableSchema, UnavailableItem>();
  readonly worldItems = new MapSnapshot<WorldItemSchema, WorldItem>();
  readonly chests = new MapSnapshot<ChestSchema, Chest>();
  readonly modules = new ModuleStates();
  readonly trade = new TradeSnapshot();
  /** By session id. */
  readonly gear = new Map<string, Gear>();

  /** Returns whether anything changed. */
  sync(catalog: Catalog, root: InventoryState, sessionId: string, touched: TouchedRefs): boolean {
    const player = root.players?.get(sessionId);
    this.sessionId = sessionId;
    this.inventory = player?.inventory ?? this.inventory;
    this.inbox = player?.inbox ?? this.inbox;
    this.handled = player?.handled ?? 0;
    const changes = [
      this.modules.sync(root.modules, touched),
      this.trade.sync(catalog, root.trades?.get(sessionId), touched),
      this.opened.sync(player?.opened, touched, (id, { access, chest, bag }) => ({
        id,
        parent: bag || id,
        access: access as OpenedInventory["access"],
        ...(chest && { chest }),
        ...(bag && { bag }),
      })),
      this.unavailable.sync(player?.unavailable, touched, (id, { kind, quantity }) => ({ id, kind, quantity })),
      this.worldItems.sync(root.worldItems, touched, (id, entry) => ({
        ...decodeItemFields(catalog, id, entry),
        position: toPosition(entry),
        ...(entry.hauledBy && { hauledBy: entry.hauledBy }),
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
        gear.hand.sync(entry?.hand, touched, (itemId, item) => decodeItemFields(catalog, itemId, item)),
      );
    }
    return changes.includes(true);
  }
}
