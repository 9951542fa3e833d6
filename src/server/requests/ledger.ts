import { type Outcome, type Refusal, refusal } from "../../engine/outcome.ts";
import { MOST_UNANSWERED, type Numbering } from "../../protocol/messages.ts";

const TOO_MANY = Object.freeze(refusal("rate_limited", `At most ${MOST_UNANSWERED} requests may be unanswered.`));

/** The outcomes that a client may not have received, so that a request which comes again is not applied again. */
export class Ledger {
  #lastSeq = 0;
  #unnumbered = 0;
  readonly #outcomes = new Map<number, Promise<Outcome<unknown>>>();

  get nextSeq(): number {
    return this.#lastSeq + 1;
  }

  /** For a message without numbers. Nothing is kept of it, but only so many may be waiting. */
  unnumbered(perform: () => Promise<Outcome<unknown>>): Promise<Outcome<unknown>> | Refusal {
    if (this.#unnumbered >= MOST_UNANSWERED) return TOO_MANY;
    this.#unnumbered++;
    return perform().finally(() => this.#unnumbered--);
  }

  /** A plain refusal is the ledger's own: the request was neither performed nor known. */
  once({ seq, ack }: Numbering, perform: () => Promise<Outcome<unknown>>): Promise<Outcome<unknown>> | Refusal {
    for (const received of this.#outcomes.keys()) {
      if (received >= ack) break;
      this.#outcomes.delete(received);
    }
    const known = this.#outcomes.get(seq);
    if (known) return known;
    if (seq <= this.#lastSeq) return refusal("bad_request", `seq ${seq} is used. Each must be higher.`);
    this.#lastSeq = seq;
    if (this.#outcomes.size >= MOST_UNANSWERED) return TOO_MANY;
    const outcome = perform();
    this.#outcomes.set(seq, outcome);
    return outcome;
  }
}
