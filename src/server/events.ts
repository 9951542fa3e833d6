// The events that the plugin's `on` takes.
import { CHANGE_EVENTS, checkListening, type EventNames } from "../engine/events.ts";
import type { EngineEvents } from "../saving/saving-engine.ts";
import type { BuiltInEvents } from "./built-in-modules.ts";
import type { InventoryTakenEvent } from "./players/extra-inventories.ts";
import type { PossessionEvents } from "./players/possessions.ts";

export interface InventoryEvents extends EngineEvents, PossessionEvents, BuiltInEvents {
  /** Another room has taken an inventory that a player had from `loadInventory`. */
  inventoryTaken: InventoryTakenEvent;
  /** What a module of the game's emits. */
  [name: `${string}/${string}`]: unknown;
}

const BUILT_IN: EventNames<InventoryEvents> = {
  ...CHANGE_EVENTS,
  ...{ gained: true, lost: true, bonuses: true, wielded: true, inventoryState: true },
  ...{ undone: true, inventoryTaken: true, used: true, overflow: true },
};

/** A name with a slash is that of a module's own event. */
export function checkPluginListening(name: unknown, listener: unknown): void {
  checkListening(typeof name === "string" && name.includes("/") ? { [name]: true } : BUILT_IN, name, listener);
}
