import { notFound } from "../../engine/arguments.ts";
import { type Outcome, refuse } from "../../engine/outcome.ts";
import type { Item, Target } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { MoveOptions } from "../../engine/verbs/move.ts";
import type { WorldItem } from "../../protocol/player-verbs.ts";
import type { Session } from "../players/session.ts";
import type { SavedChests } from "./saved-chests.ts";
import type { Senses } from "./senses.ts";
import { createPile, type Site, type Sites, toWorldItem } from "./sites.ts";

/** What a player does to the world. The gate has checked reach. */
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
    if (!site?.chest) return notFound(chestId);
    let outcome: Outcome<string> = { ok: true, value: site.inventory };
    if (site.chest.saved) {
      outcome = await this.#savedChests.load(site.chest);
      // The player or the chest may have gone meanwhile.
      outcome = session.ended ?? this.senses.checkReachOfChest(session, chestId) ?? outcome;
    }
    if (outcome.ok) session.open(outcome.value, { access: "full", chest: chestId });
    return outcome;
  }

  pickUp(tx: Transaction, itemId: string, to: Target, quantity: number | undefined): Item[] {
    const { inventory, items } = this.#sites.byItem.get(itemId) as Site;
    const arrived = tx.move(itemId, to, { quantity });
    // Now, and not at the next sweep, which would take a save of its own.
    const emptied = items.size === 1 && tx.itemsIn({ parent: inventory }).length === 0;
    if (emptied && !this.#sites.kept.has(inventory)) tx.deleteInventory(inventory);
    return arrived;
  }

  drop(tx: Transaction, session: Session, itemId: string, options: MoveOptions): WorldItem {
    const position = this.senses.positionOf(session) ?? refuse("out_of_reach", "The player is not in the world.");
    const [item] = tx.move(itemId, createPile(tx, this.#sites, position), options);
    return toWorldItem(item as Item, position);
  }
}
