import { createHook } from "node:async_hooks";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getHeapSpaceStatistics } from "node:v8";

/** Bytes of live objects. Compiled code is left out, as it grows for as long as the optimizer finds work. */
export async function liveBytes() {
  for (let round = 0; round < 4; round++) {
    await nextTurn();
    globalThis.gc();
  }
  return getHeapSpaceStatistics()
    .filter(({ space_name }) => !/code|trusted/.test(space_name))
    .reduce((sum, { space_used_size }) => sum + space_used_size, 0);
}

/** Follows the timers that the package starts, unreferenced ones included. Its result lists those still running. */
export function watchTimers() {
  const source = new URL("../../src/", import.meta.url).href;
  const running = new Map();
  let started = 0;
  const hook = createHook({
    init(id, type) {
      const caller = type === "Timeout" && new Error().stack.split("\n").find((line) => line.includes(source));
      if (caller && ++started) running.set(id, caller.trim());
    },
    destroy: (id) => void running.delete(id),
  }).enable();
  return async () => {
    await nextTurn();
    await nextTurn();
    hook.disable();
    return { started, running: [...running.values()] };
  };
}
