import { notFound } from "../../engine/arguments.ts";
import { type Outcome, type Refusal, refusal, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Item, PartialPlace } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { MoveOptions } from "../../engine/verbs/move.ts";
import { mostThatFits } from "../../server/most-that-fits.ts";
import type { Session } from "../../server/players/session.ts";
import { GroundBags } from "./ground/ground-bags.ts";
import { Hauling } from "./ground/hauling.ts";
import type { WorldItem } from "./records.ts";
import type { Reach } from "./space/reach.ts";
import { type Site, toWorldItem } from "./space/sites.ts";
import type { WorldParts } from "./world-parts.ts";
import { despawning, ownerKeyOf } from "./world-state.ts";

/** What a player does to the world. The gate has checked reach. */
export class WorldVerbs {
  readonly reach: Reach;
  readonly hauling: Hauling;
  readonly bags: GroundBags;
  readonly #parts: WorldParts;
  readonly #mostOpen: number;
  readonly #despawnMs: number | undefined;

  constructor(parts: WorldParts, reach: Reach, despawnMs: number | undefined, mostOpen: number) {
    this.#mostOpen = mostOpen;
    this.reach = reach;
    this.hauling = new Hauling(parts);
    this.bags = new GroundBags(parts);
    this.#parts = parts;
    this.#despawnMs = despawnMs;
  }

  /** Resolves with the id to use as a parent. */
  async open(session: Session, id: string): Promise<Outcome<string>> {
    const { sites, chests, engine, despawns } = this.#parts;
    refuseIf(this.#checkOpenCount(session, id));
    const site = sites.byChest.get(id);
    if (!site?.chest) return this.bags.open(session, id);
    const contents = chests.contentsFor(session, { ...site, chest: site.chest });
    const outcome = contents instanceof Promise ? await contents : contents;
    if (!outcome.ok) return session.ended ?? outcome;
    // The player or the chest may have gone during the load, or in a listener.
    const refused = session.ended ?? this.reach.checkChest(session, id) ?? this.#checkOpenCount(session, id);
    if (refused || sites.byChest.get(id) !== site || !engine.inventoryOf(outcome.value)) return refused ?? notFound(id);
    session.open(outcome.value, { access: despawns.accessTo(site), chest: id });
    return outcome;
  }

  /** With no quantity it takes as much as fits. */
  pickUp(tx: Transaction, itemId: string, to: PartialPlace, quantity: number | undefined): Item[] {
    const { inventory } = this.#parts.sites.byItem.get(itemId) as Site;
    const fits = (units: number): boolean => tx.can((trial) => trial.move(itemId, to, { quantity: units })).ok;
    const { quantity: all } = tx.item(itemId) as Item;
    // At least 1, so that the move itself says why none fits.
    const arrived = tx.move(itemId, to, { quantity: quantity ?? (all === 1 ? 1 : mostThatFits(all, fits) || 1) });
    // Now, and not at the next sweep, which would take a save of its own.
    this.#parts.piles.deleteIfEmpty(tx, inventory);
    return arrived;
  }

  drop(tx: Transaction, session: Session, itemId: string, options: MoveOptions): WorldItem {
    const { hooks, piles, shares } = this.#parts;
    const position = hooks.ground(
      hooks.position(session.client) ?? refuse("out_of_reach", "The player is not in the world."),
    );
    const placedBy = ownerKeyOf(session);
    const pile = piles.create(tx, { position, placedBy, ...despawning(this.#despawnMs) });
    const [item] = tx.move(itemId, pile, options);
    refuseIf(shares.checkOwner(placedBy, pile.parent));
    return toWorldItem(item as Item, { position });
  }

  #checkOpenCount({ opened }: Session, id: string): Refusal | undefined {
    const others = [...opened.values()].filter(({ chest, bag }) => (chest ?? bag ?? id) !== id);
    if (others.length < this.#mostOpen) return undefined;
    return refusal("too_many_open", `A player may have ${this.#mostOpen} chests and bags open. Close one.`);
  }
}
