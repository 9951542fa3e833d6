import { quote } from "../catalog/json.ts";
import { didYouMean } from "../catalog/suggest.ts";
import { appended } from "./appended.ts";
import type { Change } from "./changes.ts";

/** One event for each change, named by its type, and then `commit` with all of the transaction's changes. */
export type ChangeEvents = { [Each in Change as Each["type"]]: Each } & { commit: readonly Change[] };

/** An object, so that the compiler finds an event that is missing from it. */
export type EventNames<Events> = { readonly [Name in keyof Events]: true };

export const CHANGE_EVENTS: EventNames<ChangeEvents> = {
  added: true,
  removed: true,
  changed: true,
  moved: true,
  inventory: true,
  commit: true,
};

/** A listener of a misspelled event would never be called. */
export function checkListening(known: object, name: unknown, listener: unknown): void {
  if (typeof name !== "string" || !Object.hasOwn(known, name)) {
    const names = Object.keys(known);
    const repair = didYouMean(String(name), names) || ` The events are ${names.join(", ")}.`;
    throw new TypeError(`There is no event ${quote(name)}.${repair}`);
  }
  if (typeof listener !== "function") throw new TypeError(`A listener must be a function, not ${quote(listener)}.`);
}

type Listener = (event: never) => unknown;

/** The listeners of one event. */
interface Channel {
  readonly listeners: Set<Listener>;
  /** A copy that a delivery can walk while listeners come and go. It is made anew after they have. */
  snapshot: readonly Listener[] | undefined;
}

/**
 * Delivers events in the order in which they happened, even if a listener causes more.
 * A listener that throws does not stop the others, nor reach the caller of a verb that has already happened.
 */
export class Emitter<Events> {
  readonly #channels = new Map<keyof Events, Channel>();
  readonly #onError: (error: unknown) => void;
  #queue: { readonly channel: Channel; readonly event: unknown }[] = [];
  #delivering = false;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  /** Returns a function that stops the listening. */
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => unknown): () => void {
    const own = (event: Events[Name]): unknown => listener(event);
    const channel = this.#channels.get(name) ?? { listeners: new Set(), snapshot: undefined };
    this.#channels.set(name, channel);
    channel.listeners.add(own);
    channel.snapshot = undefined;
    return () => {
      channel.listeners.delete(own);
      channel.snapshot = undefined;
    };
  }

  hasListeners(name: keyof Events): boolean {
    return Boolean(this.#channels.get(name)?.listeners.size);
  }

  /** Adds an event to those that the next `deliver` hands out. */
  queue<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    const channel = this.#channels.get(name);
    if (channel?.listeners.size) this.#queue = appended(this.#queue, { channel, event });
  }

  deliver(): void {
    if (this.#delivering || this.#queue.length === 0) return;
    this.#delivering = true;
    try {
      for (const { channel, event } of this.#queue) {
        channel.snapshot ??= [...channel.listeners];
        for (const listener of channel.snapshot) this.#call(listener, event);
      }
    } finally {
      this.#queue = [];
      this.#delivering = false;
    }
  }

  #call(listener: Listener, event: unknown): void {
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
