import type { Schema } from "@colyseus/schema";
import type {
  ChestSchema,
  EquipmentSchema,
  InventorySchema,
  InventoryState,
  PlayerSchema,
  TradeSchema,
  WorldItemSchema,
} from "../../../schema/index.ts";
import { NO_TRADE, type TradeState } from "../../protocol/trade-verbs.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Trades } from "../trade/trades.ts";
import type { Sites } from "../world/sites.ts";
import { Shelf } from "./shelf.ts";
import { tradeWriter } from "./write-trade.ts";
import { chestWriter, equipmentWriter, inventoryWriter, playerWriter, worldItemWriter } from "./writers.ts";

export interface Shelves {
  readonly players: Shelf<PlayerSchema>;
  readonly inventories: Shelf<InventorySchema>;
  readonly equipment: Shelf<EquipmentSchema>;
  readonly worldItems: Shelf<WorldItemSchema>;
  readonly chests: Shelf<ChestSchema>;
  readonly trades: Shelf<TradeSchema>;
}

export const SHELF_NAMES: readonly (keyof Shelves)[] = [
  "players",
  "inventories",
  "equipment",
  "worldItems",
  "chests",
  "trades",
];

/** The keys that one client may see, of each map. All hiding of state comes down to this. */
export type Audience = Readonly<Record<keyof Shelves, ReadonlySet<string>>>;

export const NONE: ReadonlySet<string> = new Set();
export const NOTHING: Audience = {
  players: NONE,
  inventories: NONE,
  equipment: NONE,
  worldItems: NONE,
  chests: NONE,
  trades: NONE,
};

export function entriesOf(root: InventoryState): Schema[] {
  return SHELF_NAMES.flatMap((name): Schema[] => [...root[name].values()]);
}

export function createShelves(
  root: InventoryState,
  engine: RoomEngine,
  sessions: ReadonlyMap<string, Session>,
  sites: Sites | undefined,
  trades: Trades | undefined,
): Shelves {
  const tradeOf = (sessionId: string): TradeState => trades?.stateOf(sessions.get(sessionId)) ?? NO_TRADE;
  return {
    players: new Shelf(root.players, playerWriter(sessions)),
    inventories: new Shelf(root.inventories, inventoryWriter(engine)),
    equipment: new Shelf(root.equipment, equipmentWriter(engine, sessions)),
    worldItems: new Shelf(root.worldItems, worldItemWriter(engine, sites)),
    chests: new Shelf(root.chests, chestWriter(sites)),
    trades: new Shelf(root.trades, tradeWriter(engine.catalog, tradeOf)),
  };
}
