import type {
  ChestSchema,
  EquipmentSchema,
  InventorySchema,
  InventoryState,
  PlayerSchema,
  WorldItemSchema,
} from "../../../schema/index.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Sites } from "../world/sites.ts";
import { Shelf } from "./shelf.ts";
import { chestWriter, equipmentWriter, inventoryWriter, playerWriter, worldItemWriter } from "./writers.ts";

export interface Shelves {
  readonly players: Shelf<PlayerSchema>;
  readonly inventories: Shelf<InventorySchema>;
  readonly equipment: Shelf<EquipmentSchema>;
  readonly worldItems: Shelf<WorldItemSchema>;
  readonly chests: Shelf<ChestSchema>;
}

export const SHELF_NAMES: readonly (keyof Shelves)[] = ["players", "inventories", "equipment", "worldItems", "chests"];

/** The keys that one client may see, of each map. All hiding of state comes down to this. */
export type Audience = Readonly<Record<keyof Shelves, ReadonlySet<string>>>;

export function createShelves(
  root: InventoryState,
  engine: RoomEngine,
  sessions: ReadonlyMap<string, Session>,
  sites: Sites | undefined,
): Shelves {
  return {
    players: new Shelf(root.players, playerWriter(sessions)),
    inventories: new Shelf(root.inventories, inventoryWriter(engine)),
    equipment: new Shelf(root.equipment, equipmentWriter(engine, sessions)),
    worldItems: new Shelf(root.worldItems, worldItemWriter(engine, sites)),
    chests: new Shelf(root.chests, chestWriter(sites)),
  };
}
