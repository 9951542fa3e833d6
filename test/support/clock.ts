import { mock } from "node:test";
import { afterTest } from "./server.ts";

/** Stops the wall clock for one test, and returns a function that moves it on. Timers run as usual. */
export function stopClock(now = Date.now()) {
  mock.timers.enable({ apis: ["Date"], now });
  afterTest(() => mock.timers.reset());
  return (ms) => mock.timers.tick(ms);
}
