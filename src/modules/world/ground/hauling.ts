import { DONE, type Outcome, refusal } from "../../../engine/outcome.ts";
import type { Session } from "../../../server/players/session.ts";
import type { Whereabouts } from "../space/sight.ts";
import type { Site } from "../space/sites.ts";
import { distance } from "../space/spatial-index.ts";
import type { WorldParts } from "../world-parts.ts";

/** World items that players have in their hands. One stays in the world meanwhile, so no crash can lose it. */
export class Hauling {
  readonly #parts: WorldParts;
  readonly #hauled = new Map<Session, Site>();

  constructor(parts: WorldParts) {
    this.#parts = parts;
  }

  haul(session: Session, itemId: string): Outcome<void> {
    const current = this.#siteOf(session);
    if (current) return current.items.has(itemId) ? DONE : refusal("busy", "The player is hauling something else.");
    const site = this.#parts.piles.isolate(itemId);
    if (!site.ok) return site;
    this.#hauled.set(session, site.value);
    this.#parts.piles.move(site.value, site.value.position, session.sessionId);
    return DONE;
  }

  /** It falls where the player is, or else where they were last. Does nothing if they haul nothing. */
  putDown(session: Session, position = this.#parts.hooks.position(session.client)): void {
    const { piles, hooks } = this.#parts;
    const site = this.#siteOf(session);
    this.#hauled.delete(session);
    if (site) piles.move(site, hooks.ground(position ?? site.position), undefined);
  }

  /** For a player who has gone, whose position the game may have forgotten. */
  letFall(session: Session): void {
    const site = this.#siteOf(session);
    if (site) this.putDown(session, site.position);
  }

  follow(everyone: readonly Whereabouts[]): void {
    if (this.#hauled.size === 0) return;
    for (const { session, position } of everyone) {
      const site = this.#siteOf(session);
      if (!site) continue;
      if (!position) this.letFall(session);
      else if (distance(position, site.position) > 0) this.#parts.piles.move(site, position, session.sessionId);
    }
  }

  /** Forgets a site that has been emptied, or that the game has moved away. */
  #siteOf(session: Session): Site | undefined {
    const site = this.#hauled.get(session);
    if (site?.hauledBy === session.sessionId && site.items.size > 0) return site;
    if (site?.hauledBy === session.sessionId) site.hauledBy = undefined;
    this.#hauled.delete(session);
    return undefined;
  }
}
