import { EventEmitter, once } from "node:events";
import { memoryStore } from "colyseus-inventory";
import { afterTest } from "./server.ts";

const METHODS = [
  "openRoom",
  "closeRoom",
  "findHold",
  "take",
  "load",
  "save",
  "addGrant",
  "waitingGrants",
  "history",
  "pruneHistory",
];

/** A real store with a test's hands on it: calls can be counted, held back, failed and awaited. */
export function watchedStore(inner = memoryStore()) {
  const events = new EventEmitter();
  const calls = new Map();
  const interceptors = new Map();
  const store = {
    durable: inner.durable,
    calls: (method) => calls.get(method) ?? 0,
    /** `interceptor(call, ...args)` stands in for a method until the returned function is called. */
    intercept(method, interceptor) {
      interceptors.set(method, interceptor);
      const stop = () => void (interceptors.get(method) === interceptor && interceptors.delete(method));
      afterTest(stop);
      return stop;
    },
    /** Holds back the next call of a method, before it reaches the store. */
    hold(method) {
      const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
      const stop = store.intercept(method, async (call) => {
        stop();
        reached.resolve();
        await released.promise;
        return call();
      });
      afterTest(released.resolve);
      return { reached: reached.promise, proceed: released.resolve };
    },
    /** Resolves when a save has released a key. */
    released: (key) => once(events, key),
    /** Resolves when the next room has closed. */
    closed: () => once(events, "closeRoom"),
  };
  for (const method of METHODS) {
    store[method] = async (...args) => {
      calls.set(method, store.calls(method) + 1);
      const call = () => inner[method](...args);
      const result = await (interceptors.get(method)?.(call, ...args) ?? call());
      const saved = method === "save" && result.status === "saved";
      for (const { key, release } of saved ? args[0].holds : []) if (release) events.emit(key);
      events.emit(method);
      return result;
    };
  }
  return store;
}
