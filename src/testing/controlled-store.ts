import { memoryStore } from "../stores/memory.ts";
import type { InventoryStore, MailStore } from "../stores/store.ts";

type Method = Exclude<keyof InventoryStore, "durable">;

/** Stands in for a call. `call` passes it on to the real store. */
export type Interceptor<Name extends Method> = (
  call: () => ReturnType<MailStore[Name]>,
  ...args: Parameters<MailStore[Name]>
) => ReturnType<MailStore[Name]>;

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
  "findGrant",
  "erase",
  "search",
  "pruneIndexes",
  "history",
  "pruneHistory",
];

/** A real store that is slow or fails when a test says so. */
export function controlledStore(inner: InventoryStore = memoryStore()): ControlledStore {
  const calls = new Map<Method, number>();
  const interceptors = new Map<Method, Untyped>();
  /** Oldest first. Each resolves when its call may proceed. */
  const holds = new Map<Method, (() => Promise<void>)[]>();
  const outages = new Set<symbol>();
  let rejections = 0;
  // An older store lacks some, and the plugin must see that.
  const methods = METHODS.filter((method) => method in inner).map((method): [Method, Untyped] => [
    method,
    async (...args) => {
      calls.set(method, (calls.get(method) ?? 0) + 1);
      const call = (): Promise<unknown> => (inner[method] as Untyped)(...args);
      // A call's outcome is decided when it is made, however long it is then held.
      const [down, interceptor] = [outages.size > 0, interceptors.get(method)];
      const rejected = !down && method === "save" && rejections > 0;
      if (rejected) rejections--;
      const hold = holds.get(method)?.shift();
      if (hold) await hold();
      if (down) throw new Error("The store is down.");
      if (rejected) return { status: "rejected", reason: "A test rejected the save." };
      return interceptor?.(call, ...args) ?? call();
    },
  ]);
  return {
    ...(Object.fromEntries(methods) as Pick<InventoryStore, Method>),
    durable: inner.durable,
    calls: (method) => calls.get(method) ?? 0,
    intercept(method, interceptor) {
      const own = interceptor as unknown as Untyped;
      interceptors.set(method, own);
      return () => void (interceptors.get(method) === own && interceptors.delete(method));
    },
    hold(method) {
      const [reached, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
      const hold = (): Promise<void> => {
        reached.resolve();
        return released.promise;
      };
      holds.set(method, [...(holds.get(method) ?? []), hold]);
      return { reached: reached.promise, proceed: () => released.resolve() };
    },
    rejectNextSave: () => void rejections++,
    goDown() {
      const outage = Symbol();
      outages.add(outage);
      return () => void outages.delete(outage);
    },
  };
}
