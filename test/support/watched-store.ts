import { EventEmitter, once } from "node:events";
import { controlledStore } from "colyseus-inventory/testing";
import { afterTest } from "./server.ts";

/** A controlled store that lets go when its test ends, and tells when keys are released and rooms closed. */
export function watchedStore(inner?) {
  const events = new EventEmitter();
  const store = controlledStore(inner);
  return {
    ...store,
    intercept(method, interceptor) {
      const stop = store.intercept(method, interceptor);
      afterTest(stop);
      return stop;
    },
    hold(method) {
      const held = store.hold(method);
      afterTest(held.proceed);
      return held;
    },
    async save(save) {
      const result = await store.save(save);
      for (const { key, release } of result.status === "saved" ? save.holds : []) if (release) events.emit(key);
      return result;
    },
    async closeRoom(room) {
      await store.closeRoom(room);
      events.emit("closeRoom");
    },
    /** Resolves when a save has released a key. */
    released: (key) => once(events, key),
    /** Resolves when the next room has closed. */
    closed: () => once(events, "closeRoom"),
  };
}
