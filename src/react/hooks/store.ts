import { useSyncExternalStore } from "react";
import type { Store } from "../../ui/store.ts";

/** `read` must give the same result until the store changes. */
export function useStore<Value, Part>(store: Store<Value>, read: (value: Value) => Part): Part {
  const snapshot = (): Part => read(store.value);
  return useSyncExternalStore(store.subscribe, snapshot, snapshot);
}
