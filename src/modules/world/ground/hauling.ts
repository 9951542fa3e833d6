import { DONE, type Outcome, refusal } from "../../../engine/outcome.ts";
import type { Player } from "../../../verbs/player.ts";
import type { Whereabouts } from "../space/sight.ts";
import type { Site } from "../space/sites.ts";
import { distance } from "../space/spatial-index.ts";
import type { WorldParts } from "../world-parts.ts";

/** World items that players have in their hands. One stays in the world meanwhile, so no crash can lose it. */
export class Hauling {
  readonly #parts: WorldParts;
  readonly #hauled = new Map<Player, Site>();

  constructor(parts: WorldParts) {
    this.#parts = parts;
  }

  haul(player: Player, itemId: string): Outcome<void> {
    const current = this.#siteOf(player);
    if (current) return current.items.has(itemId) ? DONE : refusal("busy", "The player is hauling something else.");
    const site = this.#parts.piles.isolate(itemId);
    if (!site.ok) return site;
    this.#hauled.set(player, site.value);
    this.#parts.piles.move(site.value, site.value.position, player.sessionId);
    return DONE;
  }

  /** It falls where the player is, or else where they were last. Does nothing if they haul nothing. */
  putDown(player: Player, position = this.#parts.hooks.position(player.client)): void {
    const { piles, hooks } = this.#parts;
    const site = this.#siteOf(player);
    this.#hauled.delete(player);
    if (site) piles.move(site, hooks.ground(position ?? site.position), undefined);
  }

  /** For a player who has gone, whose position the game may have forgotten. */
  letFall(player: Player): void {
    const site = this.#siteOf(player);
    if (site) this.putDown(player, site.position);
  }

  follow(everyone: readonly Whereabouts[]): void {
    if (this.#hauled.size === 0) return;
    for (const { player, position } of everyone) {
      const site = this.#siteOf(player);
      if (!site) continue;
      if (!position) this.letFall(player);
      else if (distance(position, site.position) > 0) this.#parts.piles.move(site, position, player.sessionId);
    }
  }

  /** Forgets a site that has been emptied, or that the game has moved away. */
  #siteOf(player: Player): Site | undefined {
    const site = this.#hauled.get(player);
    if (site?.hauledBy === player.sessionId && site.items.size > 0) return site;
    if (site?.hauledBy === player.sessionId) site.hauledBy = undefined;
    this.#hauled.delete(player);
    return undefined;
  }
}
