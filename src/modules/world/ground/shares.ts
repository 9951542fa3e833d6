import type { Change } from "../../../engine/changes.ts";
import { type Refusal, refusal, refuseIf } from "../../../engine/outcome.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import type { Host } from "../../../server/host/module.ts";
import type { Player } from "../../../verbs/player.ts";
import type { Entities } from "../space/entities.ts";
import { GAME } from "../world-data.ts";
import type { WorldOptions } from "../world-options.ts";
import type { WorldState } from "../world-state.ts";
import type { Piles } from "./piles.ts";

const DEFAULT_MAX_ITEMS = 50_000;
const DEFAULT_MAX_ITEMS_PER_OWNER = 1000;

/** Whether a `placedBy` is that of a player without an owner id, who gets a new one with each join. */
function isGuest(placedBy: string | undefined): boolean {
  return placedBy?.startsWith("unsaved:") === true;
}

interface Charge {
  readonly placedBy: string | undefined;
  /** A pile's items at any depth. 1 for a chest, or the marker of an id, that a player's verb made. */
  readonly items: number;
  /** What it adds to its share: a player pays for the contents of bags too, and the game does not. */
  readonly cost: number;
}

/**
 * Divides the ground's `maxItems`. Each owner has a share, and all players together get half at most, so that no number
 * of them can crowd out the game. Guests, present or gone, get half of that, so that rejoining cannot crowd out owners.
 * Piles of format 1 do not say who placed them: they count as one owner's, and only up to one share, so that a world
 * which they fill has room again.
 */
export class Shares {
  readonly #host: Host;
  readonly #entities: Entities;
  readonly #worldState: WorldState;
  readonly #max: { readonly all: number; readonly players: number; readonly guests: number; readonly owner: number };
  readonly #charges = new Map<string, Charge>();
  /** By `placedBy`. */
  readonly #used = new Map<string | undefined, number>();
  #usedByGuests = 0;
  #total = 0;
  /** The world items that the open transaction has added for the game. */
  #uncommitted = 0;

  constructor(
    { host, worldState, entities, piles }: { host: Host; worldState: WorldState; entities: Entities; piles: Piles },
    { maxItems = DEFAULT_MAX_ITEMS, maxItemsPerOwner }: WorldOptions,
  ) {
    this.#worldState = worldState;
    this.#host = host;
    this.#entities = entities;
    const owner = maxItemsPerOwner ?? Math.min(DEFAULT_MAX_ITEMS_PER_OWNER, Math.ceil(maxItems / 10));
    const guests = Math.max(owner, Math.ceil(maxItems / 4));
    this.#max = { all: maxItems, players: Math.ceil(maxItems / 2), guests, owner };
    // Any verb or action can add to a bag on the ground, so the check is on the transaction.
    host.checkChanges((player, changes) =>
      player === host.players.acting()[0] ? this.#checkPlayer(player, changes) : undefined,
    );
    host.on("changes", (changes, _, [player]) => {
      this.#uncommitted = 0;
      // Adding to a bag is like dropping it: the whole bag joins that player's share.
      for (const inventory of (player && this.#grownBy(changes)?.keys()) ?? []) {
        const entity = this.#charges.has(inventory) && entities.byInventory.get(inventory);
        if (entity && player) piles.reassign(entity, player.ownerKey);
      }
      for (const change of changes) {
        this.#recount(change.inventory, change.type === "inventory");
        if (change.type === "moved") this.#recount(change.from, false);
      }
    });
  }

  /** Ends a transaction unless the game may add some more world items. */
  chargeGame(tx: Transaction, added: number): void {
    this.#uncommitted += added;
    this.#host.onRollback(tx, () => {
      this.#uncommitted -= added;
    });
    const used = this.#usedBy(GAME) + Math.min(this.#usedByPlayers(), this.#max.players);
    refuseIf(used + this.#uncommitted > this.#max.all ? this.#full() : undefined);
  }

  /** Refuses unless a player may pay for all that a transaction has placed or added to. */
  #checkPlayer({ ownerKey }: Player, changes: readonly Change[]): Refusal | undefined {
    const grown = this.#grownBy(changes);
    if (!grown) return undefined;
    let [own, guests, players] = [this.#usedBy(ownerKey), this.#usedByGuests, this.#usedByPlayers()];
    for (const [inventory, items] of grown) {
      const { placedBy, cost = 0 } = this.#charges.get(inventory) ?? {};
      own += items - (placedBy === ownerKey ? cost : 0);
      guests += items - (isGuest(placedBy) ? cost : 0);
      players += items - (placedBy === GAME || placedBy === undefined ? 0 : cost);
    }
    if (own > this.#max.owner) {
      const message = `A player may have ${this.#max.owner} items on the ground, with what is in bags. Pick some up.`;
      return refusal("too_many_items", message);
    }
    if (isGuest(ownerKey) && guests > this.#max.guests) return this.#full();
    return players > this.#max.players || players + this.#usedBy(GAME) > this.#max.all ? this.#full() : undefined;
  }

  /** The `items` of each inventory that has more than is counted for it, after changes that are not counted yet. */
  #grownBy(changes: readonly Change[]): Map<string, number> | undefined {
    let grown: Map<string, number> | undefined;
    for (const change of changes) {
      const { inventory } = change;
      const counted = this.#charges.get(inventory);
      if (!counted && (change.type !== "inventory" || change.before)) continue;
      const items = this.#measure(inventory)?.items ?? 0;
      if (items > (counted?.items ?? 0)) grown = (grown ?? new Map<string, number>()).set(inventory, items);
    }
    return grown;
  }

  #full(): Refusal {
    return refusal("too_many_items", "The ground has no room for more items.");
  }

  #usedBy(placedBy: string | undefined): number {
    return this.#used.get(placedBy) ?? 0;
  }

  #usedByPlayers(): number {
    const unknown = this.#usedBy(undefined);
    return this.#total - this.#usedBy(GAME) - unknown + Math.min(unknown, this.#max.owner, this.#max.players / 2);
  }

  /** Undefined for what is in no share: corpses and actors, which have bounds of their own, and the game's chests. */
  #measure(inventory: string): Charge | undefined {
    const data = this.#worldState.stored(inventory);
    if (!data || data.chest?.corpse || data.actor) return undefined;
    const entity = this.#entities.byInventory.get(inventory);
    const { placedBy } = entity ?? data;
    const isPlayers = placedBy !== undefined && placedBy !== GAME;
    if (data.chest || !data.position) return isPlayers ? { placedBy, items: 1, cost: 1 } : undefined;
    const items = this.#host.reads.itemCount(inventory);
    return { placedBy, items, cost: entity && placedBy === GAME ? entity.items.size : items };
  }

  #recount(inventory: string, mayBeNew: boolean): void {
    const before = this.#charges.get(inventory);
    if (!before && !mayBeNew) return;
    if (before) this.#add(before.placedBy, -before.cost);
    const after = this.#measure(inventory);
    if (after) this.#add(after.placedBy, after.cost);
    if (after) this.#charges.set(inventory, after);
    else this.#charges.delete(inventory);
  }

  #add(placedBy: string | undefined, cost: number): void {
    const used = this.#usedBy(placedBy) + cost;
    if (used > 0) this.#used.set(placedBy, used);
    else this.#used.delete(placedBy);
    if (isGuest(placedBy)) this.#usedByGuests += cost;
    this.#total += cost;
  }
}
