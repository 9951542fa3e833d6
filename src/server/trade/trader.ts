import type { Client } from "@colyseus/core";
import type { Change } from "../../engine/changes.ts";
import type { RefusalCode } from "../../engine/outcome.ts";
import type { Reads } from "../../engine/reads.ts";
import type { Item } from "../../engine/records.ts";
import { NO_OFFER, type Offer, type TradeState } from "../../protocol/trade-verbs.ts";
import type { Session } from "../players/session.ts";

/** One player's side of trading. */
export class Trader {
  readonly session: Session;
  status: TradeState["status"] = "none";
  partner: Trader | undefined;
  readonly askedBy = new Set<Trader>();
  /** The connection on which they asked. Another one means that they dropped out in between. */
  connection: Client | undefined;
  revision = 0;
  accepted = false;
  refusal: RefusalCode | undefined;
  readonly #reads: Reads;
  #offered: ReadonlySet<string> = new Set();
  #listed: Offer["items"] | undefined;

  constructor(session: Session, reads: Reads) {
    this.session = session;
    this.#reads = reads;
  }

  /** Item ids, none of which is inside another. */
  get offered(): ReadonlySet<string> {
    return this.#offered;
  }

  /** Also to be set when an offered item has changed. */
  set offered(ids: ReadonlySet<string>) {
    this.#offered = ids;
    this.#listed = undefined;
  }

  /** Of some ids, those that are the player's and do not travel inside another of them. */
  outermost(ids: Iterable<string>): Set<string> {
    const own = new Set([...ids].filter((id) => this.owns(id)));
    return new Set([...own].filter((id) => !this.#isWithin(own, (this.#reads.item(id) as Item).place.parent)));
  }

  owns(id: string): boolean {
    return this.#reads.item(id) !== undefined && this.#reads.inventoryOf(id)?.id === this.session.inventory;
  }

  /** Whether a change is to an offered item or to its contents. If a bag left with the item, the bag's change is. */
  isOffered(change: Change): boolean {
    if (change.type === "inventory") return false;
    const places = [change.item.place, ...(change.type === "moved" ? [change.before.place] : [])];
    return this.offered.has(change.item.id) || places.some(({ parent }) => this.#isWithin(this.offered, parent));
  }

  state(): TradeState {
    const { status, partner, revision, refusal } = this;
    return {
      status,
      partner: partner?.session.sessionId ?? "",
      askedBy: [...this.askedBy].map(({ session }) => session.sessionId).sort(),
      revision,
      mine: status === "open" ? this.#offer() : NO_OFFER,
      theirs: status === "open" && partner ? partner.#offer() : NO_OFFER,
      ...(refusal && { refusal }),
    };
  }

  /** The items of the offer, contents included. */
  size(): number {
    return this.status === "open" ? this.#offer().items.length : 0;
  }

  #offer(): Offer {
    if (!this.#listed) {
      const items = [...this.offered].flatMap((id) => {
        // Where it lies is no business of the partner's.
        const { place, ...item } = this.#reads.item(id) as Item;
        return [Object.freeze(item), ...this.#reads.items(id)];
      });
      this.#listed = Object.freeze(items.sort((a, b) => (a.id < b.id ? -1 : 1)));
    }
    return { items: this.#listed, accepted: this.accepted };
  }

  #isWithin(bags: ReadonlySet<string>, parent: string): boolean {
    for (let id: string | undefined = parent; id !== undefined; id = this.#reads.item(id)?.place.parent) {
      if (bags.has(id)) return true;
    }
    return false;
  }
}
