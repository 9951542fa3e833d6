import { memoryStore } from "../stores/memory.ts";
import type { InventoryStore } from "../stores/store.ts";

type Method = Exclude<keyof InventoryStore, "durable">;

/** Stands in for a call. `call` passes it on to the real store. */
export type Interceptor<Name extends Method> = (
  call: () => ReturnType<InventoryStore[Name]>,
  ...args: Parameters<InventoryStore[Name]>
) => ReturnType<InventoryStore[Name]>;

export interface ControlledStore extends InventoryStore {
  /** How often a method has been called. */
  calls(method: Method): number;
  /** Until the returned function is called, or another interceptor takes the method. */
  intercept<Name extends Method>(method: Name, interceptor: Interceptor<Name>): () => void;
  /** Holds back the next call of a method before it reaches the store. Rooms cannot close until you `proceed`. */
  hold(method: Method): { readonly reached: Promise<void>; proceed(): void };
  /** The next save is rejected, so the room undoes all that was unsaved. */
  rejectNextSave(): void;
  /** Every call fails, as in an outage, until the returned function is called. */
  goDown(): () => void;
}

type Untyped = (...args: unknown[]) => Promise<unknown>;

const METHODS: readonly Method[] = [
  "openRoom",
  "closeRoom",
  "findHold",
  "take",
  "load",
  "keys",
  "save",
  "addGrant",
  "waitingGrants",
  "history",
  "pruneHistory",
];

/** A real store that is slow or fails when a test says so. */
export function controlledStore(inner: InventoryStore = memoryStore()): ControlledStore {
  const calls = new Map<Method, number>();
  const interceptors = new Map<Method, Untyped>();
  const intercept = (method: Method, interceptor: unknown): (() => void) => {
    interceptors.set(method, interceptor as Untyped);
    return () => void (interceptors.get(method) === interceptor && interceptors.delete(method));
  };
  const once = (method: Method, interceptor: (call: Untyped) => Promise<unknown>): void => {
    const stop = intercept(method, (call: Untyped) => {
      stop();
      return interceptor(call);
    });
  };
  const methods = METHODS.map((method): [Method, Untyped] => [
    method,
    async (...args) => {
      calls.set(method, (calls.get(method) ?? 0) + 1);
      const call = (): Promise<unknown> => (inner[method] as Untyped)(...args);
      return interceptors.get(method)?.(call, ...args) ?? call();
    },
  ]);
  return {
    ...(Object.fromEntries(methods) as Pick<InventoryStore, Method>),
    durable: inner.durable,
    calls: (method) => calls.get(method) ?? 0,
    intercept,
    hold(method) {
      let proceed = (): void => {};
      const released = new Promise<void>((resolve) => {
        proceed = resolve;
      });
      const reached = new Promise<void>((resolve) =>
        once(method, (call) => {
          resolve();
          return released.then(() => call());
        }),
      );
      return { reached, proceed };
    },
    rejectNextSave: () => once("save", async () => ({ status: "rejected", reason: "A test rejected the save." })),
    goDown() {
      const stops = METHODS.map((method) => intercept(method, () => Promise.reject(new Error("The store is down."))));
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}
