import assert from "node:assert/strict";
import { mock } from "node:test";
import { afterTest } from "../support/server.ts";

/** Stops the clock that rates go by, and returns a function that moves it on. */
export function stopMonotonicClock() {
  let now = Math.ceil(performance.now());
  const stopped = mock.method(performance, "now", () => now);
  afterTest(() => stopped.mock.restore());
  return (ms) => {
    now += ms;
  };
}

/** Makes some requests at once, and counts those that were not refused for their rate. */
export const passed = async (count, request) => {
  const outcomes = await Promise.all(Array.from({ length: count }, request));
  assert.ok(outcomes.every(({ ok, code }) => ok || code === "rate_limited"));
  return outcomes.filter(({ ok }) => ok).length;
};

export async function patchesUntil(room, condition) {
  while (!condition()) await room.waitForNextPatch();
}

/** Follows a promise that should be waiting. `settlesSoon` gives it many times the patches that it would need. */
export function watch(promise) {
  let settled = false;
  const settle = () => {
    settled = true;
  };
  promise.then(settle, settle);
  return {
    promise,
    async settlesSoon(room) {
      let patches = 0;
      await patchesUntil(room, () => settled || ++patches > 20);
      return settled;
    },
  };
}
