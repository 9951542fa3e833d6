import { notFound } from "../../engine/arguments.ts";
import { type Outcome, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Item, Target } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { MoveOptions } from "../../engine/verbs/move.ts";
import type { WorldItem } from "../../protocol/player-verbs.ts";
import type { Session } from "../players/session.ts";
import type { SavedChests } from "./saved-chests.ts";
import type { Senses } from "./senses.ts";
import { createPile, type Site, type Sites, toWorldItem } from "./sites.ts";

/** What a player does to the world. Each verb checks reach. */
export class WorldVerbs {
  readonly senses: Senses;
  readonly #sites: Sites;
  readonly #savedChests: SavedChests;

  constructor(sites: Sites, senses: Senses, savedChests: SavedChests) {
    this.senses = senses;
    this.#sites = sites;
    this.#savedChests = savedChests;
  }

  async open(session: Session, chestId: string): Promise<Outcome<string>> {
    const site = this.#sites.byChest.get(chestId);
    const refused = this.senses.checkReach(session, site, chestId);
    if (refused || !site?.chest) return refused ?? notFound(chestId);
    let outcome: Outcome<string> = { ok: true, value: site.inventory };
    if (site.chest.saved) {
      outcome = await this.#savedChests.load(site.chest);
      // The player or the chest may have gone meanwhile.
      outcome = session.ended ?? this.senses.checkReachOfChest(session, chestId) ?? outcome;
    }
    if (outcome.ok) session.open(outcome.value, { access: "full", chest: chestId });
    return outcome;
  }

  pickUp(tx: Transaction, session: Session, itemId: string, to: Target, quantity: number | undefined): Item[] {
    const site = this.#sites.byItem.get(itemId);
    refuseIf(this.senses.checkReach(session, site, itemId));
    const { inventory, items } = site as Site;
    const arrived = tx.move(itemId, to, { quantity });
    if (items.size === 1 && tx.itemsIn({ parent: inventory }).length === 0) tx.deleteInventory(inventory);
    return arrived;
  }

  drop(tx: Transaction, session: Session, itemId: string, options: MoveOptions): WorldItem {
    const position = this.senses.positionOf(session) ?? refuse("out_of_reach", "The player is not in the world.");
    const [item] = tx.move(itemId, createPile(tx, this.#sites, position), options);
    return toWorldItem(item as Item, position);
  }
}
