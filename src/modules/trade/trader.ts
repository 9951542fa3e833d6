import type { Client } from "@colyseus/core";
import type { Change } from "../../engine/changes.ts";
import type { InventoryReads } from "../../engine/reads.ts";
import type { Item } from "../../engine/records.ts";
import { isSecretChange } from "../../engine/secret-change.ts";
import type { Player } from "../../verbs/player.ts";
import { NO_OFFER, type Offer, type OfferedItem, type TradeState } from "./trade-verbs.ts";
import type { Offered } from "./verbs.ts";

/** One player's side of trading. */
export class Trader {
  readonly player: Player;
  status: TradeState["status"] = "none";
  partner: Trader | undefined;
  readonly askedBy = new Set<Trader>();
  /** The connection on which they asked. Another one means that they dropped out in between. */
  connection: Client | undefined;
  revision = 0;
  accepted = false;
  refusal: Pick<TradeState, "refusal" | "refusalSide" | "refusalDetails"> | undefined;
  readonly #reads: InventoryReads;
  #offered: Offered = new Map();
  /** Sorted by id. It is kept from one change to the next, so that a change costs little in a large offer. */
  #listed: readonly OfferedItem[] = NO_OFFER.items;
  /** The ids whose rows in the list may be wrong, or missing. */
  readonly #stale = new Set<string>();

  constructor(player: Player, reads: InventoryReads) {
    this.player = player;
    this.#reads = reads;
  }

  /** None is inside another, and no part is more than its stack. */
  get offered(): Offered {
    return this.#offered;
  }

  set offered(offered: Offered) {
    this.#offered = offered;
    this.#listed = NO_OFFER.items;
    this.#stale.clear();
    for (const id of offered.keys()) this.#markWithContents(id);
  }

  /** Takes in a transaction. Returns whether it changed what the players see of the offer. */
  follow(changes: readonly Change[]): boolean {
    const toOffer = changes.filter((change) => this.#isOffered(change));
    if (toOffer.length === 0) return false;
    this.#offered = new Map(Array.from(this.outermost(this.#offered.keys()), (id) => [id, this.#partOf(id)]));
    const moved = new Set<string>();
    for (const change of changes) {
      if (change.type === "inventory") continue;
      this.#stale.add(change.item.id);
      if (change.type === "moved" && change.item.place.parent !== change.before.place.parent) moved.add(change.item.id);
    }
    // A bag that moves within an inventory takes its contents into the offer, or out, with no change of their own.
    for (const id of this.outermost(moved)) this.#markWithContents(id);
    return toOffer.some((change) => !isSecretChange(this.#reads.catalog, change));
  }

  /** Of some ids, those that are the player's and do not travel inside another of them. */
  outermost(ids: Iterable<string>): Set<string> {
    const own = new Set([...ids].filter((id) => this.owns(id)));
    return new Set([...own].filter((id) => !this.#isWithin(own, (this.#reads.item(id) as Item).place.parent)));
  }

  owns(id: string): boolean {
    return this.#reads.item(id) !== undefined && this.#reads.inventoryOf(id)?.id === this.player.inventory;
  }

  /** A part shrinks with its stack, and does not grow back. */
  #partOf(id: string): number | undefined {
    const part = this.#offered.get(id);
    return part && Math.min(part, (this.#reads.item(id) as Item).quantity);
  }

  /** Whether a change is to an offered item or to its contents. If a bag left with the item, the bag's change is. */
  #isOffered(change: Change): boolean {
    if (change.type === "inventory") return false;
    const places = [change.item.place, ...(change.type === "moved" ? [change.before.place] : [])];
    return this.offered.has(change.item.id) || places.some(({ parent }) => this.#isWithin(this.offered, parent));
  }

  state(): TradeState {
    const { status, partner, revision, refusal } = this;
    return {
      status,
      partner: partner?.player.sessionId ?? "",
      askedBy: [...this.askedBy].map(({ player }) => player.sessionId).sort(),
      revision,
      mine: status === "open" ? this.#offer() : NO_OFFER,
      theirs: status === "open" && partner ? partner.#offer() : NO_OFFER,
      ...refusal,
    };
  }

  /** The items of the offer, contents included. */
  size(): number {
    return this.status === "open" ? this.#offer().items.length : 0;
  }

  #offer(): Offer {
    if (this.#stale.size > 0) {
      const rows = [...this.#listed].filter(({ id }) => !this.#stale.has(id));
      for (const id of this.#stale) if (this.owns(id) && this.#isWithin(this.#offered, id)) rows.push(this.#rowOf(id));
      this.#listed = Object.freeze(rows.sort((a, b) => (a.id < b.id ? -1 : 1)));
      this.#stale.clear();
    }
    return { items: this.#listed, accepted: this.accepted };
  }

  #rowOf(id: string): OfferedItem {
    const item = this.#reads.item(id) as Item;
    if (!this.#offered.has(id)) return item;
    // Where it lies, and how much of the stack stays, is no business of the partner's.
    const { place, ...rest } = item;
    return Object.freeze({ ...rest, quantity: this.#offered.get(id) ?? rest.quantity });
  }

  #markWithContents(id: string): void {
    this.#stale.add(id);
    for (const inside of this.#reads.items(id)) this.#stale.add(inside.id);
  }

  #isWithin(bags: Pick<ReadonlySet<string>, "has">, parent: string): boolean {
    for (let id: string | undefined = parent; id !== undefined; id = this.#reads.item(id)?.place.parent) {
      if (bags.has(id)) return true;
    }
    return false;
  }
}
