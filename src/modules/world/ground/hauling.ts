import { DONE, type Outcome, refusal } from "../../../engine/outcome.ts";
import type { Player } from "../../../verbs/player.ts";
import type { Entity } from "../space/entities.ts";
import type { PlayerPosition } from "../space/sight.ts";
import { distance } from "../space/spatial-index.ts";
import type { WorldParts } from "../world-parts.ts";

/** World items that players have in their hands. One stays in the world meanwhile, so no crash can lose it. */
export class Hauling {
  readonly #parts: WorldParts;
  readonly #hauled = new Map<Player, Entity>();

  constructor(parts: WorldParts) {
    this.#parts = parts;
  }

  haul(player: Player, itemId: string): Outcome<void> {
    const current = this.#entityOf(player);
    if (current) return current.items.has(itemId) ? DONE : refusal("busy", "The player is hauling something else.");
    const entity = this.#parts.piles.isolate(itemId);
    if (!entity.ok) return entity;
    this.#hauled.set(player, entity.value);
    this.#parts.piles.move(entity.value, entity.value.position, player.sessionId);
    return DONE;
  }

  /** It falls where the player is, or else where they were last. Does nothing if they haul nothing. */
  putDown(player: Player, position = this.#parts.hooks.position(player.client)): void {
    const { piles, hooks } = this.#parts;
    const entity = this.#entityOf(player);
    this.#hauled.delete(player);
    if (entity) piles.move(entity, hooks.ground(position ?? entity.position), undefined);
  }

  /** For a player who has gone, whose position the game may have forgotten. */
  dropInPlace(player: Player): void {
    const entity = this.#entityOf(player);
    if (entity) this.putDown(player, entity.position);
  }

  follow(everyone: readonly PlayerPosition[]): void {
    if (this.#hauled.size === 0) return;
    for (const { player, position } of everyone) {
      const entity = this.#entityOf(player);
      if (!entity) continue;
      if (!position) this.dropInPlace(player);
      else if (distance(position, entity.position) > 0) this.#parts.piles.move(entity, position, player.sessionId);
    }
  }

  /** Forgets an entity that has been emptied, or that the game has moved away. */
  #entityOf(player: Player): Entity | undefined {
    const entity = this.#hauled.get(player);
    if (entity?.hauledBy === player.sessionId && entity.items.size > 0) return entity;
    if (entity?.hauledBy === player.sessionId) entity.hauledBy = undefined;
    this.#hauled.delete(player);
    return undefined;
  }
}
