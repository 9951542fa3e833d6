import { randomUUID } from "node:crypto";
import type { Presence } from "@colyseus/core";
import { logError } from "../log.ts";
import type { InventoryStore } from "../stores/store.ts";

/** Why a holder keeps a key. */
export interface Denial {
  /** The game's own words, if it refused. */
  readonly message?: string;
  /** For a world: the holder's room, and how long it has been open, which is 0 until it is. */
  readonly room?: { readonly id: string; readonly openForMs: number };
}

/**
 * `gone`: the room does not hold the key, or no longer. With `next`, it is that room's turn, so ask there.
 * `releasing`: it is at work, and will say more when it has saved. `checked`: it has looked at the key's mail.
 */
export type Answer =
  | { readonly answer: "gone"; readonly next?: string }
  | { readonly answer: "releasing"; readonly busyMs?: number }
  | { readonly answer: "checked" }
  | ({ readonly answer: "refused" } & Denial);

/**
 * `ask` is for the key. With `waitedMs` the asker joins a queue, and one who `insists` is not refused.
 * `grant` says that the key has mail.
 */
type Question =
  { readonly type: "ask"; readonly waitedMs?: number; readonly insists?: boolean } | { readonly type: "grant" };

type Message = { readonly key: string; readonly from: string } & (Question | ({ readonly type: "answer" } & Answer));

export interface HandoverListener {
  /** Another room wants a key. A promise means yes, and settles when the key is released. */
  onAsk(key: string, insists?: boolean): "gone" | Denial | Promise<void>;
  /** How much longer the game may need a key that the room has agreed to release. */
  busyMs(key: string): number;
  /** Settles when the mail of a key has been dealt with, and that is saved. */
  onMail(key: string): "gone" | Promise<unknown>;
}

const topicOf = (address: string): string => `inventory:${address}`;

/** A message that is lost costs only time, so a failure to send is no error of the sender's. */
export async function publish(presence: Presence, topic: string, message: unknown): Promise<void> {
  try {
    await presence.publish(topic, message);
  } catch (error) {
    logError("A message to another room could not be sent.", error);
  }
}

/** Tells a key's holder that it has mail. Never rejects: the holder's polling makes up for a missed ping. */
export async function pingHolder(store: InventoryStore, presence: Presence, key: string): Promise<void> {
  const row = await store.findHold(key).catch(() => undefined);
  if (row?.holder) await publish(presence, topicOf(row.holder), { type: "grant", key });
}

/** How often the holder at an address looks for mail that it has not heard of. It is 0 for a script, which never does. */
export function pollMsOf(address: string): number | undefined {
  const [, ms] = address.split("@");
  return ms === undefined ? undefined : Number(ms);
}

/** How rooms ask each other for what they hold. Safety never rests on it: the store's epochs see to that. */
export class Handover {
  /** Random, as two stores on one presence may give their rooms the same name. */
  readonly address: string;
  readonly #presence: Presence;
  readonly #listener: HandoverListener;
  readonly #asking = new Map<string, (from: string, answer: Answer) => void>();
  /** By key: since when each room that queues here has waited. */
  readonly #queues = new Map<string, Map<string, number>>();
  /** By key: the room that this one has just let go first. */
  readonly #successors = new Map<string, string>();

  constructor(presence: Presence, listener: HandoverListener, pollMs: number) {
    this.address = `${randomUUID()}@${Math.ceil(pollMs)}`;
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
  async ask(
    holder: string,
    key: string,
    waitMs: number,
    question: Question = { type: "ask" },
  ): Promise<Answer | undefined> {
    let heard: Answer | undefined;
    const over = Promise.withResolvers<void>();
    const timer = setTimeout(over.resolve, waitMs);
    this.#asking.set(key, (from, answer) => {
      if (from !== holder) return;
      heard = answer;
      if (answer.answer !== "releasing") over.resolve();
    });
    void publish(this.#presence, topicOf(holder), { ...question, key, from: this.address });
    await over.promise;
    clearTimeout(timer);
    this.#asking.delete(key);
    return heard;
  }

  /** The room to queue behind, if this one has only just handed it the key. */
  takeSuccessor(key: string): string | undefined {
    const address = this.#successors.get(key);
    this.#successors.delete(key);
    return address;
  }

  #answer(to: string, key: string, answer: Answer): void {
    void publish(this.#presence, topicOf(to), { type: "answer", key, from: this.address, ...answer });
  }

  readonly #receive = (message: Message): void => {
    const { key, from } = message;
    if (message.type === "answer") this.#asking.get(key)?.(from, message);
    else if (from === undefined) void this.#listener.onMail(key);
    else this.#reply(message);
  };

  #reply(message: Question & Pick<Message, "key" | "from">): void {
    const { key, from } = message;
    const decision = message.type === "ask" ? this.#listener.onAsk(key, message.insists) : this.#listener.onMail(key);
    if (!(decision instanceof Promise)) {
      this.#answer(from, key, decision === "gone" ? { answer: "gone" } : { ...decision, answer: "refused" });
      return;
    }
    this.#answer(from, key, { answer: "releasing", busyMs: this.#listener.busyMs(key) });
    if (message.type === "ask" && message.waitedMs !== undefined) this.#enqueue(key, from, message.waitedMs, decision);
    else void decision.then(() => this.#answer(from, key, { answer: message.type === "ask" ? "gone" : "checked" }));
  }

  /** Once the key is released it is the turn of whoever has waited longest, and the rest queue there. */
  #enqueue(key: string, from: string, waitedMs: number, released: Promise<unknown>): void {
    const known = this.#queues.get(key);
    const queue = (known ?? new Map<string, number>()).set(from, performance.now() - waitedMs);
    if (known) return;
    this.#queues.set(key, queue);
    void released.then(() => {
      this.#queues.delete(key);
      const [next = from, ...rest] = [...queue].sort((a, b) => a[1] - b[1]).map(([address]) => address);
      this.#answer(next, key, { answer: "gone" });
      for (const address of rest) this.#answer(address, key, { answer: "gone", next });
      this.#successors.set(key, next);
      setTimeout(() => this.#successors.get(key) === next && this.#successors.delete(key), 100).unref();
    });
  }
}
