import { useRef, useSyncExternalStore } from "react";
import type { InventoryClient } from "../../client/inventory-client.ts";
import { useInventory } from "./client-provider.tsx";

const updates = new WeakMap<InventoryClient, { count: number }>();

/** The counter subscribes during the first render, so it has risen before any component hears of an update. */
function updatesOf(inventory: InventoryClient): number {
  const known = updates.get(inventory);
  if (known) return known.count;
  const counter = { count: 0 };
  updates.set(inventory, counter);
  inventory.subscribe(() => counter.count++);
  return 0;
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || (value instanceof Object && Object.getPrototypeOf(value) === Object.prototype);
}

function isShallowEqual(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (!isPlain(a) || !isPlain(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && Object.is(a[key], b[key]));
}

/**
 * Anything read from the client. The component renders again only when the result changes, which by default
 * compares lists and plain objects one level deep.
 */
export function useInventorySelector<Value>(
  read: (inventory: InventoryClient) => Value,
  isEqual: (a: Value, b: Value) => boolean = isShallowEqual,
): Value {
  const inventory = useInventory();
  const last = useRef<{ inventory: InventoryClient; read: unknown; update: number; value: Value }>(undefined);
  const snapshot = (): Value => {
    const [known, update] = [last.current, updatesOf(inventory)];
    if (known?.inventory === inventory && known.read === read && known.update === update) return known.value;
    const fresh = read(inventory);
    const value = known && isEqual(known.value, fresh) ? known.value : fresh;
    last.current = { inventory, read, update, value };
    return value;
  };
  return useSyncExternalStore(inventory.subscribe, snapshot, snapshot);
}
