// colyseus-inventory: all that a game's server needs.

export { INVENTORY_VIEW_TAG, InventoryState, inventoryField } from "../../schema/index.ts";
export { loadCatalog, loadCatalogSync } from "../catalog/loading/load-catalog.ts";
export { isSecretChange } from "../engine/secret-change.ts";
export type { Action, ActionContext, ActionSteps, Effect, WaitContext } from "../modules/actions/action.ts";
export type { MarketOptions } from "../modules/market/options.ts";
export type { ParcelOptions } from "../modules/parcels/module.ts";
export type { InventoryPlayer } from "../modules/server-player.ts";
export type { Shops } from "../modules/shops/module.ts";
export type { PriceQuery, ShopOptions } from "../modules/shops/pricing.ts";
export type { TradeOptions } from "../modules/trade/module.ts";
export type { OverflowEvent } from "../modules/world/chests/chests.ts";
export type { WorldActor, WorldChest } from "../modules/world/records.ts";
export type {
  ActorOptions,
  ChestOptions,
  ReserveOptions,
  ScatterOptions,
  SpillOptions,
  WorldItemOptions,
} from "../modules/world/seeding-options.ts";
export type { World } from "../modules/world/world.ts";
export type { PerRoom, WorldOptions } from "../modules/world/world-options.ts";
export type { WorldTransaction } from "../modules/world/world-transaction.ts";
export type { Step } from "../saving/mail/steps.ts";
export type { SavingOptions } from "../saving/options.ts";
export type { SharedName } from "../saving/shared/with-shared.ts";
export type { InventoryEvents } from "../server/events.ts";
export type { Escrow, EscrowPage, HeldEscrow } from "../server/host/escrow.ts";
export {
  defineModule,
  type Host,
  type HostEvents,
  type LeaseName,
  type LeaseOptions,
  type Module,
  type ModuleLease,
  type SharedWatch,
} from "../server/host/module.ts";
export type { JoinOptions, OwnerId } from "../server/join-options.ts";
export { type AddedLoot, type AddLootOptions, addLoot } from "../server/loot/add-loot.ts";
export { makeDrops, type Roll } from "../server/loot/make-drops.ts";
export type { LimitOptions } from "../server/options.ts";
export type { PerformOptions } from "../server/outside/edit-row.ts";
export type { GrantItem, GrantOptions } from "../server/outside/grant-row.ts";
export type { Imported } from "../server/outside/import.ts";
export type { ExportedEscrow, ExportedInventory, ExportedItem, OwnerData } from "../server/outside/owner-data.ts";
export type { HistoryFilter, SavedCopy, SavedName, WaitingGrant } from "../server/outside/reads.ts";
export {
  SavedInventories,
  type SavedInventoriesOptions,
} from "../server/outside/saved-inventories.ts";
export type { ExtraInventory, InventoryTakenEvent } from "../server/players/extra-inventories.ts";
export type { InboxOptions } from "../server/players/options.ts";
export type { PlayerInfo } from "../server/players/player-list.ts";
export type { ClientOrId } from "../server/players/players.ts";
export type { PossessionEvent } from "../server/players/possessions.ts";
export type { OpenSharedOptions } from "../server/players/shared-access.ts";
export { InventoryPlugin, type RoomInventory, type ShowOptions } from "../server/plugin.ts";
export type { InventoryPluginOptions, Veto } from "../server/plugin-options.ts";
export { isTestRun, projectPath } from "../server/project.ts";
export type { JsonMap } from "../server/replication/json-map.ts";
export type { Audience, Writer } from "../server/replication/replicated-map.ts";
export type { Rule, RuleContext } from "../server/requests/rules.ts";
export type { RecentRefusal } from "../server/stats/recent-refusals.ts";
export type { InventoryStats } from "../server/stats/tally.ts";
export { type InventoryTotals, inventoryTotals } from "../server/stats/totals.ts";
export { drainSlice, type Job } from "../slices.ts";
export { memoryStore } from "../stores/memory.ts";
export * from "../stores/store.ts";
export { asVisitor } from "../stores/visiting.ts";
export type { Player } from "../verbs/player.ts";
export * from "./engine.ts";
export * from "./player.ts";
