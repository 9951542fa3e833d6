import { settingsOf } from "../catalog/fragment.ts";
import { consumable } from "../catalog/fragments/consumable.ts";
import { examinable } from "../catalog/fragments/examinable.ts";
import type { InventoryClient } from "../client/inventory-client.ts";
import type { ActionInfo } from "../modules/actions/action.ts";
import type { InventoryRequest } from "../modules/built-in-verbs.ts";
import type { ShownItem } from "./ui.ts";

/** A slow use, examination or action that is under way, or a cooldown. */
export interface Timer {
  readonly type: "action" | "cooldown";
  readonly durationMs: number;
  /** By the client's `now()`. */
  readonly endsAt: number;
}

const sentAt = new WeakMap<InventoryRequest, number>();
/** By id, how long the game's own actions take. The client learns it from an item's menu. */
const durations = new WeakMap<InventoryClient, Map<string, number | undefined>>();

export function noteDurations(inventory: InventoryClient, actions: readonly ActionInfo[]): void {
  const known = durations.get(inventory) ?? new Map();
  for (const { id, durationMs } of actions) known.set(id, durationMs);
  durations.set(inventory, known);
}

function slowActionOf(request: InventoryRequest): { item: string; name: string } | undefined {
  if (request.verb === "act") return { item: request.item, name: request.action };
  return request.verb === "use" || request.verb === "examine" ? { item: request.item, name: request.verb } : undefined;
}

/** The server does not say when an action began, so it is timed from its request. Call this at every update. */
export function noteRequests(inventory: InventoryClient): void {
  for (const request of inventory.pending()) {
    if (slowActionOf(request) && !sentAt.has(request)) sentAt.set(request, inventory.now());
  }
}

/** Of one item, or of any. */
export function actionTimer(inventory: InventoryClient, itemId?: string): Timer | undefined {
  for (const request of inventory.pending()) {
    const action = slowActionOf(request);
    if (!action || action.item !== (itemId ?? action.item)) continue;
    const definition = inventory.catalog.definition(inventory.item(action.item)?.kind ?? "");
    if (!definition) continue;
    const durationMs =
      (action.name === "use" && settingsOf(definition, consumable)?.useDuration) ||
      (action.name === "examine" && settingsOf(definition, examinable)?.examineDuration) ||
      durations.get(inventory)?.get(action.name);
    if (!durationMs) continue;
    noteRequests(inventory);
    return { type: "action", durationMs, endsAt: (sentAt.get(request) as number) + durationMs };
  }
  return undefined;
}

export function timerOf(inventory: InventoryClient, { id = "", kind }: ShownItem): Timer | undefined {
  const action = inventory.isPending(id) && actionTimer(inventory, id);
  if (action) return action;
  const definition = inventory.catalog.definition(kind);
  const settings = definition && settingsOf(definition, consumable);
  const endsAt = settings && inventory.inventoryOf(inventory.id)?.cooldowns[settings.cooldownGroup ?? kind];
  const leftMs = typeof endsAt === "number" ? endsAt - inventory.now() : 0;
  // Another kind of its group may have begun a longer one.
  const durationMs = leftMs > 0 && longestCooldown(inventory, settings?.cooldownGroup, settings?.cooldownMs ?? 0);
  return durationMs ? { type: "cooldown", durationMs, endsAt: endsAt as number } : undefined;
}

function longestCooldown({ catalog }: InventoryClient, group: string | undefined, own: number): number {
  if (group === undefined) return own;
  return catalog.items.reduce((longest, definition) => {
    const settings = settingsOf(definition, consumable);
    return settings?.cooldownGroup === group ? Math.max(longest, settings.cooldownMs) : longest;
  }, own);
}
