import { type Refusal, refusal } from "../../engine/outcome.ts";
import { MAX_UNANSWERED, type Numbering } from "../../protocol/messages.ts";
import { type Connection, GONE } from "./connection.ts";

const TOO_MANY = Object.freeze(refusal("rate_limited", `At most ${MAX_UNANSWERED} requests may be unanswered.`));
const DUPLICATE = Object.freeze(refusal("rate_limited", "An earlier copy of this request will get its outcome."));

export interface Reply {
  /** An outcome, or its short form. */
  readonly body: object;
  /** Of sending it, in requests. */
  readonly cost: number;
}

/** Must not reject. */
type Perform = () => Promise<Reply>;

/** A plain refusal is the cache's own: the message was not performed. */
type Answer = Promise<Reply["body"]> | Refusal;

/** A request. All but `reply` is about the current connection. */
interface Entry {
  reply: Reply | undefined;
  waiting: ((reply: Reply) => void)[];
  /** Its copies that have no answer yet. */
  unanswered: number;
  /** Its place in the order of answers, from 1. Infinity while its first is to come, and 0 if nobody has asked. */
  answeredAt: number;
}

/** The outcomes that a client may not have received, so that a request which comes again is not applied again. */
export class ReplyCache {
  #lastSeq = 0;
  #unnumbered = 0;
  #connection: Connection | undefined;
  #unanswered = 0;
  #answers = 0;
  /** By `seq`, in rising order. */
  readonly #entries = new Map<number, Entry>();

  get nextSeq(): number {
    return this.#lastSeq + 1;
  }

  /** For a message without numbers. Nothing is kept of it, but only so many may be waiting. */
  unnumbered(connection: Connection, perform: Perform): Answer {
    if (this.#unnumbered >= MAX_UNANSWERED) return TOO_MANY;
    this.#unnumbered++;
    return perform()
      .then(({ body, cost }) => (cost === 0 ? body : paced(connection, body, cost)))
      .finally(() => this.#unnumbered--);
  }

  once({ seq, ack }: Numbering, connection: Connection, perform: Perform): Answer {
    if (connection !== this.#connection) this.#switchTo(connection);
    for (const [each, { reply }] of this.#entries) {
      if (each >= ack) break;
      if (reply) this.#entries.delete(each);
    }
    const known = this.#entries.get(seq);
    if (known) return this.#repeat(known, connection);
    if (seq <= this.#lastSeq) return refusal("bad_request", `seq ${seq} is used. Each must be higher.`);
    this.#lastSeq = seq;
    if (this.#unanswered >= MAX_UNANSWERED || !this.#makeRoom()) return TOO_MANY;
    const entry: Entry = { reply: undefined, waiting: [], unanswered: 0, answeredAt: 0 };
    this.#entries.set(seq, entry);
    void perform().then((reply) => {
      entry.reply = reply;
      for (const resolve of entry.waiting.splice(0)) resolve(reply);
    });
    return this.#answer(entry, connection, 0);
  }

  /** A refusal could pass for the request's outcome, so a copy is refused only while another is sure to get that. */
  #repeat(entry: Entry, connection: Connection): Answer {
    const cost = 1 + (entry.reply?.cost ?? 0);
    const refused = entry.unanswered > 0 && (this.#unanswered >= MAX_UNANSWERED || !connection.budget.admit(cost));
    return refused ? DUPLICATE : this.#answer(entry, connection, 1);
  }

  async #answer(entry: Entry, connection: Connection, surcharge: number): Promise<Reply["body"]> {
    this.#unanswered++;
    entry.unanswered++;
    entry.answeredAt ||= Infinity;
    const reply = entry.reply ?? (await new Promise<Reply>((resolve) => entry.waiting.push(resolve)));
    const cost = reply.cost + surcharge;
    const body = cost === 0 ? reply.body : await paced(connection, reply.body, cost);
    if (connection !== this.#connection) return GONE;
    this.#unanswered--;
    entry.unanswered--;
    entry.answeredAt = Math.min(entry.answeredAt, ++this.#answers);
    return body;
  }

  /** Nothing can reach the old connection, so what waited for it is let go. */
  #switchTo(connection: Connection): void {
    this.#connection = connection;
    this.#unanswered = 0;
    for (const entry of this.#entries.values()) Object.assign(entry, { waiting: [], unanswered: 0, answeredAt: 0 });
  }

  /**
   * `ack` stands still during a long action, so a full cache forgets the outcome that it sent first. The client has
   * that one: it lacks fewer than the cache holds, answers arrive in order, and after a reconnection it asks for all
   * that it lacks before anything new.
   */
  #makeRoom(): boolean {
    if (this.#entries.size < MAX_UNANSWERED) return true;
    let [first, firstAt] = [0, Infinity];
    for (const [seq, { reply, answeredAt }] of this.#entries) {
      if (reply && answeredAt < firstAt) [first, firstAt] = [seq, answeredAt];
    }
    return this.#entries.delete(first);
  }
}

async function paced({ budget, isOpen }: Connection, body: Reply["body"], cost: number): Promise<Reply["body"]> {
  return (await budget.replies.pace(cost, isOpen)) ? body : GONE;
}
