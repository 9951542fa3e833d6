import { useMemo, useRef, useSyncExternalStore } from "react";
import type { InventoryClient } from "../../client/inventory-client.ts";
import { useInventory } from "./client-provider.tsx";

const updates = new WeakMap<InventoryClient, { count: number }>();

/** The counter subscribes during the first render, so it has risen before any component hears of an update. */
function updatesOf(inventory: InventoryClient): { readonly count: number } {
  const known = updates.get(inventory);
  if (known) return known;
  const counter = { count: 0 };
  updates.set(inventory, counter);
  inventory.subscribe(() => counter.count++);
  return counter;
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
  const last = useRef<{ value: Value }>(undefined);
  // Every subscribed component runs this after every update, so it allocates nothing unless the result has changed.
  const snapshot = useMemo(() => {
    const counter = updatesOf(inventory);
    let [seen, value] = [-1, undefined as Value];
    return (): Value => {
      if (seen === counter.count) return value;
      const fresh = read(inventory);
      if (!last.current || !isEqual(last.current.value, fresh)) last.current = { value: fresh };
      seen = counter.count;
      value = last.current.value;
      return value;
    };
  }, [inventory, read, isEqual]);
  return useSyncExternalStore(inventory.subscribe, snapshot, snapshot);
}
