import { logError } from "../log.ts";

/** A room's timers. None outlives the room, and a callback that throws is logged. */
export class Timers {
  readonly #running = new Set<NodeJS.Timeout>();
  #stopped = false;

  /** Calls back once, unless the function that this returns is called first. It is not saved. */
  after(ms: number, callback: () => unknown): () => void {
    if (this.#stopped) return () => {};
    const timer = setTimeout(async () => {
      this.#running.delete(timer);
      try {
        await callback();
      } catch (error) {
        logError("A timer's callback threw.", error);
      }
    }, ms).unref();
    this.#running.add(timer);
    return () => {
      clearTimeout(timer);
      this.#running.delete(timer);
    };
  }

  stop(): void {
    this.#stopped = true;
    for (const timer of this.#running) clearTimeout(timer);
    this.#running.clear();
  }
}
