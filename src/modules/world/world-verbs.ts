import { notFound } from "../../engine/arguments.ts";
import { mostThatFits } from "../../engine/most-that-fits.ts";
import { type Outcome, type Refusal, refusal, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Item, PartialPlace } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { MoveOptions } from "../../engine/verbs/move.ts";
import type { Player } from "../../verbs/player.ts";
import type { Despawns } from "./despawns.ts";
import { Hauling } from "./ground/hauling.ts";
import type { WorldItem } from "./records.ts";
import { type Entity, toWorldItem } from "./space/entities.ts";
import type { Reach } from "./space/reach.ts";
import { despawning } from "./world-data.ts";
import type { WorldParts } from "./world-parts.ts";

/** What a player does to the world. Their access has been checked. */
export class WorldVerbs {
  readonly reach: Reach;
  readonly hauling: Hauling;
  readonly #despawns: Despawns;
  readonly #parts: WorldParts;
  readonly #maxOpen: number;
  readonly #despawnMs: number | undefined;

  constructor(parts: WorldParts, reach: Reach, despawns: Despawns, despawnMs: number | undefined, maxOpen: number) {
    this.#maxOpen = maxOpen;
    this.reach = reach;
    this.hauling = new Hauling(parts);
    this.#despawns = despawns;
    this.#parts = parts;
    this.#despawnMs = despawnMs;
  }

  /** Resolves with the id to use as a parent. */
  async open(player: Player, id: string): Promise<Outcome<string>> {
    const { entities, chests, host } = this.#parts;
    refuseIf(this.#checkOpenCount(player, id));
    const entity = entities.byChest.get(id);
    if (!entity?.chest) return this.#openBag(player, id);
    const contents = chests.contentsFor(player, { ...entity, chest: entity.chest });
    const outcome = contents instanceof Promise ? await contents : contents;
    if (!outcome.ok) return player.ended ?? outcome;
    // The player or the chest may have gone during the load, or in a listener.
    const refused = player.ended ?? this.reach.checkChest(player, id) ?? this.#checkOpenCount(player, id);
    if (refused || entities.byChest.get(id) !== entity || !host.reads.inventoryOf(outcome.value))
      return refused ?? notFound(id);
    player.open(outcome.value, { access: this.#despawns.accessTo(entity), chest: id });
    return outcome;
  }

  /** With no quantity it takes as much as fits. */
  pickUp(tx: Transaction, itemId: string, to: PartialPlace, quantity: number | undefined): Item[] {
    const { inventory } = this.#parts.entities.byItem.get(itemId) as Entity;
    const fits = (units: number): boolean => tx.can((trial) => trial.move(itemId, to, { quantity: units })).ok;
    const { quantity: all } = tx.item(itemId) as Item;
    // At least 1, so that the move itself says why none fits.
    const arrived = tx.move(itemId, to, { quantity: quantity ?? (all === 1 ? 1 : mostThatFits(all, fits) || 1) });
    // Now, and not at the next sweep, which would take a save of its own.
    this.#parts.piles.deleteIfEmpty(tx, inventory);
    return arrived;
  }

  drop(tx: Transaction, player: Player, itemId: string, options: MoveOptions): WorldItem {
    const { hooks, piles } = this.#parts;
    const position = hooks.ground(
      hooks.position(player.client) ?? refuse("out_of_reach", "The player is not in the world."),
    );
    const pile = piles.create(tx, { position, placedBy: player.ownerKey, ...despawning(this.#despawnMs) });
    const [item] = tx.move(itemId, pile, options);
    return toWorldItem(tx, item as Item, { position });
  }

  #openBag(player: Player, id: string): Outcome<string> {
    const { host, piles } = this.#parts;
    if (host.reads.containers(id).length === 0) return refusal("not_accepted", "That item has no containers.");
    const entity = piles.isolate(id);
    if (!entity.ok) return entity;
    if (player.ended) return player.ended;
    player.open(entity.value.inventory, { access: this.#despawns.accessTo(entity.value), bag: id });
    return { ok: true, value: id };
  }

  #checkOpenCount({ opened }: Player, id: string): Refusal | undefined {
    const others = [...opened.values()].filter(({ chest, bag }) => (chest ?? bag ?? id) !== id);
    if (others.length < this.#maxOpen) return undefined;
    return refusal("too_many_open", `A player may have ${this.#maxOpen} chests and bags open. Close one.`);
  }
}
