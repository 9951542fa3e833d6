import { useSyncExternalStore } from "react";

/** A value outside React, so that a change re-renders only the components whose part of it changed. */
export class Store<Value> {
  #value: Value;
  readonly #listeners = new Set<() => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  readonly set = (value: Value): void => {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    for (const listener of [...this.#listeners]) listener();
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };
}

/** `read` must give the same result until the store changes. */
export function useStore<Value, Part>(store: Store<Value>, read: (value: Value) => Part): Part {
  const snapshot = (): Part => read(store.value);
  return useSyncExternalStore(store.subscribe, snapshot, snapshot);
}
