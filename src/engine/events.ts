import type { Change } from "./changes.ts";

/** One event for each change, named by its type, and then `commit` with all of the transaction's changes. */
export type ChangeEvents = { [Each in Change as Each["type"]]: Each } & { commit: readonly Change[] };

/**
 * Delivers events in the order in which they happened, even if a listener causes more.
 * A listener that throws does not stop the others, nor reach the caller of a verb that has already happened.
 */
export class Emitter<Events> {
  readonly #listeners = new Map<keyof Events, Set<(event: never) => unknown>>();
  readonly #onError: (error: unknown) => void;
  #queue: { readonly name: keyof Events; readonly event: unknown }[] = [];
  #delivering = false;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  /** Returns a function that stops the listening. */
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): () => void {
    const own = (event: Events[Name]): unknown => listener(event);
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(own));
    return () => void listeners.delete(own);
  }

  hasListeners(name: keyof Events): boolean {
    return Boolean(this.#listeners.get(name)?.size);
  }

  /** Adds an event to those that the next `deliver` hands out. */
  queue<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    if (this.hasListeners(name)) this.#queue.push({ name, event });
  }

  deliver(): void {
    if (this.#delivering || this.#queue.length === 0) return;
    this.#delivering = true;
    try {
      for (const { name, event } of this.#queue) {
        for (const listener of [...(this.#listeners.get(name) ?? [])]) this.#call(listener, event);
      }
    } finally {
      this.#queue = [];
      this.#delivering = false;
    }
  }

  #call(listener: (event: never) => unknown, event: unknown): void {
    try {
      const result = listener(event as never);
      if (result instanceof Promise) result.catch(this.#onError);
    } catch (error) {
      this.#onError(error);
    }
  }
}

/** Changes are frozen only as they go to a listener, since freezing takes as long as making them. */
export function queueChanges(
  emitter: Pick<Emitter<ChangeEvents>, "queue" | "hasListeners">,
  changes: readonly Change[],
): void {
  for (const change of changes)
    if (emitter.hasListeners(change.type)) emitter.queue(change.type, Object.freeze(change));
  if (changes.length > 0 && emitter.hasListeners("commit")) emitter.queue("commit", frozen(changes));
}

export function frozen(changes: readonly Change[]): readonly Change[] {
  return Object.freeze(changes.map((change) => Object.freeze(change)));
}
