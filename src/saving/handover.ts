import { randomUUID } from "node:crypto";
import type { Presence } from "@colyseus/core";
import { logError } from "../log.ts";

/** Why a holder keeps a key. */
export interface Denial {
  /** The game's own words, if it refused. */
  readonly message?: string;
  /** For a world: the holder's room, and how long it has been open, which is 0 until it is. */
  readonly room?: { readonly id: string; readonly openForMs: number };
}

/** `gone`: the room does not hold the key, or no longer. `releasing`: it will say `gone` when it has saved. */
export type Answer =
  | { readonly answer: "gone" }
  | { readonly answer: "releasing"; readonly busyMs?: number }
  | ({ readonly answer: "refused" } & Denial);

type Message =
  | { readonly type: "ask"; readonly key: string; readonly from: string }
  | ({ readonly type: "answer"; readonly key: string; readonly from: string } & Answer)
  | { readonly type: "grant"; readonly key: string };

export interface HandoverListener {
  /** Another room wants a key. A promise means yes, and settles when the key is released. */
  onAsk(key: string): "gone" | Denial | Promise<void>;
  /** How much longer the game may need a key that the room has agreed to release. */
  busyMs(key: string): number;
  onGrant(key: string): void;
}

function topicOf(address: string): string {
  return `inventory:${address}`;
}

/** A message that is lost costs only time, so a failure to send is no error of the sender's. */
export async function tell(presence: Presence, address: string, message: Message): Promise<void> {
  try {
    await presence.publish(topicOf(address), message);
  } catch (error) {
    logError("A message to another room could not be sent.", error);
  }
}

/** How rooms ask each other for what they hold. Safety never rests on it: the store's epochs see to that. */
export class Handover {
  /** Random, as two stores on one presence may give their rooms the same name. */
  readonly address = randomUUID();
  readonly #presence: Presence;
  readonly #listener: HandoverListener;
  readonly #asking = new Map<string, (from: string, answer: Answer) => void>();

  constructor(presence: Presence, listener: HandoverListener) {
    this.#presence = presence;
    this.#listener = listener;
  }

  async start(): Promise<void> {
    await this.#presence.subscribe(topicOf(this.address), this.#receive);
  }

  async stop(): Promise<void> {
    await this.#presence.unsubscribe(topicOf(this.address), this.#receive);
  }

  /** Waits up to `waitMs` for a holder's last word. Undefined is silence. */
  async ask(holder: string, key: string, waitMs: number): Promise<Answer | undefined> {
    let heard: Answer | undefined;
    const over = Promise.withResolvers<void>();
    const timer = setTimeout(over.resolve, waitMs);
    this.#asking.set(key, (from, answer) => {
      if (from !== holder) return;
      heard = answer;
      if (answer.answer !== "releasing") over.resolve();
    });
    void tell(this.#presence, holder, { type: "ask", key, from: this.address });
    await over.promise;
    clearTimeout(timer);
    this.#asking.delete(key);
    return heard;
  }

  readonly #receive = (message: Message): void => {
    const { key } = message;
    if (message.type === "grant") this.#listener.onGrant(key);
    if (message.type === "answer") this.#asking.get(key)?.(message.from, message);
    if (message.type !== "ask") return;
    const reply = (answer: Answer): Promise<void> =>
      tell(this.#presence, message.from, { type: "answer", key, from: this.address, ...answer });
    const decision = this.#listener.onAsk(key);
    if (decision instanceof Promise) {
      void reply({ answer: "releasing", busyMs: this.#listener.busyMs(key) });
      void decision.then(() => reply({ answer: "gone" }));
    } else void reply(decision === "gone" ? { answer: "gone" } : { ...decision, answer: "refused" });
  };
}
