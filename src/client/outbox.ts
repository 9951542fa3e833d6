import type { Catalog } from "../catalog/catalog.ts";
import { deepFreeze, isRecord } from "../catalog/json.ts";
import { type Outcome, type Refusal, refusal } from "../engine/outcome.ts";
import { MAX_UNANSWERED, REQUEST, type Welcome } from "../protocol/messages.ts";
import { expandItems, shortenRequest } from "../protocol/short-form.ts";
import type { Verb } from "../verbs/define-verb.ts";
import type { InventoryRequest } from "./built-in-modules.ts";
import { ask, type ClientRoom } from "./client-room.ts";

/** A message over 4 KB makes the server close the connection. The rest of that is for the frame and lists' headers. */
const MAX_REQUEST_BYTES = 3900;
const MAX_PENDING = 10_000;
/** A reply is empty if something on the server, such as a test's spy, stood in for the handler. */
const MAX_SENDS = 3;

/** What a client makes of a request when it is asked for. */
export interface Intent {
  /** Set if it is predicted. */
  readonly verb: Verb | undefined;
  /** The ids of the items that it acts on. */
  readonly items: readonly string[];
}

/** A request that is predicted. */
export type Guess = Pick<Pending, "seq" | "request"> & { readonly verb: Verb };

interface Pending extends Intent {
  readonly seq: number;
  readonly request: InventoryRequest;
  readonly resolve: (outcome: Outcome<unknown>) => void;
  /** The connection on which it was last sent. */
  sentOn?: object;
  sends: number;
}

/** Stands for a connection, from its greeting to its drop. */
interface Greeting extends Welcome {
  readonly catalog: Catalog;
}

/** Numbers requests and keeps each until its outcome comes, sending it again after a reconnection. */
export class Outbox {
  readonly #room: ClientRoom;
  readonly #onChange: () => void;
  readonly #pending = new Set<Pending>();
  readonly #guesses = new Set<Pending>();
  /** For each item, how many pending requests act on it. */
  readonly #items = new Map<string, number>();
  #snapshot: readonly InventoryRequest[] | undefined;
  #welcome: Greeting | undefined;
  #token: string | undefined;
  #nextSeq = 1;
  #pause: ReturnType<typeof setTimeout> | undefined;
  #closed: Refusal | undefined;

  constructor(room: ClientRoom, onChange: () => void) {
    this.#room = room;
    this.#onChange = onChange;
  }

  get pending(): readonly InventoryRequest[] {
    this.#snapshot ??= Object.freeze([...this.#pending].map(({ request }) => request));
    return this.#snapshot;
  }

  /** Oldest first. */
  get guesses(): Iterable<Guess> {
    return this.#guesses as Iterable<Guess>;
  }

  actsOn(itemId: string): boolean {
    return this.#items.has(itemId);
  }

  send(unchecked: InventoryRequest, intentOf: (request: InventoryRequest) => Intent): Promise<Outcome<unknown>> {
    const copy = this.#closed ?? copyRequest(unchecked);
    if (!copy.ok) return Promise.resolve(copy);
    if (this.#pending.size >= MAX_PENDING) {
      return Promise.resolve(refusal("rate_limited", `${MAX_PENDING} requests are waiting already.`));
    }
    return new Promise((resolve) => {
      const pending = { ...intentOf(copy.value), seq: this.#nextSeq++, request: copy.value, resolve, sends: 0 };
      this.#pending.add(pending);
      if (pending.verb) this.#guesses.add(pending);
      this.#countItems(pending.items, 1);
      this.#pump();
      this.#changed();
    });
  }

  /** Holds requests back until the next `resume`. */
  suspend(): void {
    this.#welcome = undefined;
  }

  resume(welcome: Greeting): void {
    if (welcome.token !== this.#token) {
      this.#refuseAll("The server restarted.");
      [this.#token, this.#nextSeq] = [welcome.token, welcome.nextSeq];
    }
    this.#welcome = welcome;
    this.#pump();
  }

  close(why: string): void {
    clearTimeout(this.#pause);
    this.#welcome = undefined;
    this.#closed = cutOff(why, false);
    this.#refuseAll(why);
  }

  #pump(): void {
    const welcome = this.#welcome;
    const [oldest] = this.#pending;
    // A new socket is open before the server has taken it, and nothing may overtake what must be sent again.
    if (!welcome || !oldest || !this.#room.connection.isOpen || this.#room.reconnection.isReconnecting) return;
    let unanswered = 0;
    for (const pending of this.#pending) {
      if (this.#pause !== undefined || ++unanswered > MAX_UNANSWERED) return;
      if (pending.sentOn === welcome) continue;
      void this.#transmit(pending, welcome, oldest.seq);
      if (welcome.maxMessagesPerSecond === undefined) continue;
      // Half the room's allowance: the game's own messages need the rest.
      this.#pause = setTimeout(() => {
        this.#pause = undefined;
        this.#pump();
      }, 2000 / welcome.maxMessagesPerSecond);
    }
  }

  async #transmit(pending: Pending, welcome: Greeting, ack: number): Promise<void> {
    pending.sentOn = welcome;
    let reply: unknown;
    const { request, seq } = pending;
    const predicted = pending.verb !== undefined;
    try {
      reply = await ask(this.#room, REQUEST, shortenRequest(request, { seq, ack, predicted }));
      if (Array.isArray(reply)) reply = { ok: true, value: expandItems(welcome.catalog, reply, Object(request).to) };
    } catch {
      if (!this.#room.connection.isOpen) return;
    }
    if (isRecord(reply) || ++pending.sends >= MAX_SENDS) {
      if (this.#pending.delete(pending)) this.#countItems(pending.items, -1);
      this.#guesses.delete(pending);
      pending.resolve(deepFreeze(toOutcome(reply)));
      this.#changed();
    } else pending.sentOn = undefined;
    this.#pump();
  }

  #refuseAll(why: string): void {
    if (this.#pending.size === 0) return;
    for (const { resolve, sentOn, sends } of this.#pending) resolve(cutOff(why, sentOn !== undefined || sends > 0));
    this.#pending.clear();
    this.#guesses.clear();
    this.#items.clear();
    this.#changed();
  }

  #countItems(ids: readonly string[], by: number): void {
    for (const id of ids) {
      const count = (this.#items.get(id) ?? 0) + by;
      if (count > 0) this.#items.set(id, count);
      else this.#items.delete(id);
    }
  }

  #changed(): void {
    this.#snapshot = undefined;
    this.#onChange();
  }
}

function cutOff(why: string, sent: boolean): Refusal {
  const fate = sent ? "may or may not have been applied" : "was not sent";
  return deepFreeze(refusal("disconnected", `${why} The request ${fate}.`, { sent }));
}

function toOutcome(reply: unknown): Outcome<unknown> {
  if (!isRecord(reply)) return refusal("server_error", "The server gave no outcome.");
  return reply.ok ? { ok: true, value: reply.value } : (reply as Outcome<unknown>);
}

/** A copy through JSON: the caller may change its objects, and what JSON cannot hold has no known size. */
function copyRequest(request: InventoryRequest): Outcome<InventoryRequest> {
  let text: string;
  try {
    text = JSON.stringify(request);
  } catch {
    return refusal("bad_request", "A request must be plain JSON.");
  }
  const copy = JSON.parse(text);
  if (packedSize(copy) > MAX_REQUEST_BYTES) {
    return refusal("bad_request", `A request must be at most ${MAX_REQUEST_BYTES} bytes.`);
  }
  return { ok: true, value: deepFreeze(copy) };
}

/** MessagePack is no longer than JSON, except that a float takes nine bytes: as many as eight digits and a comma. */
function packedSize(json: unknown): number {
  const widen = (_: string, value: unknown): unknown =>
    typeof value === "number" && value !== (value | 0) ? 10_000_000 : value;
  return new TextEncoder().encode(JSON.stringify(json, widen)).length;
}
