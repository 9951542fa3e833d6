import type { Position } from "../../catalog/definitions.ts";
import { notFound } from "../../engine/arguments.ts";
import { type Refusal, refusal } from "../../engine/outcome.ts";
import { toPosition } from "../../protocol/player-verbs.ts";
import { logError } from "../log.ts";
import type { WorldOptions } from "../options.ts";
import type { Session } from "../players/session.ts";
import type { Site, Sites } from "./sites.ts";
import { distance, isPosition, SpatialIndex } from "./spatial-index.ts";

/** What has come into sight stays until it is this much farther, so that it does not flicker at the edge. */
export const SIGHT_MARGIN = 1.1;

/** A set is replaced, never changed, so that one which is the same object has nothing new. */
export interface Seen {
  readonly position: Position | undefined;
  readonly worldItems: ReadonlySet<string>;
  /** The inventory ids of chests' sites. */
  readonly chests: ReadonlySet<string>;
  /** Session ids, the player's own included. */
  readonly players: ReadonlySet<string>;
}

const NONE: ReadonlySet<string> = new Set();
const BLIND: Seen = { position: undefined, worldItems: NONE, chests: NONE, players: NONE };

/** What each player sees and reaches. */
export class Senses {
  readonly #sites: Sites;
  readonly #options: WorldOptions;
  #seen = new Map<Session, Seen>();
  #warned = false;

  constructor(sites: Sites, options: WorldOptions) {
    this.#sites = sites;
    this.#options = options;
  }

  seenBy(session: Session): Seen {
    return this.#seen.get(session) ?? BLIND;
  }

  /** Asks the game afresh. A throw or a bad answer puts the player nowhere. */
  positionOf({ client }: Session): Position | undefined {
    try {
      const position = this.#options.position(client) ?? undefined;
      if (position === undefined || isPosition(position)) return position && toPosition(position);
      throw new TypeError("It must return undefined, or { x, y } with finite numbers.");
    } catch (error) {
      if (!this.#warned) logError("world.position failed, so the player is nowhere. This is logged once.", error);
      this.#warned = true;
      return undefined;
    }
  }

  /** What is out of sight is refused as if it did not exist. */
  #checkReach(session: Session, site: Site | undefined, id: string): Refusal | undefined {
    const position = this.positionOf(session);
    if (!site || !position) return notFound(id);
    const away = distance(position, site.position);
    if (away <= this.#options.reach) return undefined;
    const { chests, worldItems } = this.seenBy(session);
    const known = away <= this.#options.sight || chests.has(site.inventory) || worldItems.has(id);
    return known ? refusal("out_of_reach", "It is too far away.") : notFound(id);
  }

  checkReachOfChest(session: Session, chestId: string): Refusal | undefined {
    return this.#checkReach(session, this.#sites.byChest.get(chestId), chestId);
  }

  checkReachOfItem(session: Session, itemId: string): Refusal | undefined {
    return this.#checkReach(session, this.#sites.byItem.get(itemId), itemId);
  }

  /** Looks again only for players for whom something may have changed, and closes chests that are out of sight. */
  look(sessions: readonly Session[]): void {
    const here = sessions.map((session) => ({ session, position: this.positionOf(session) }));
    const moved = ({ session, position }: (typeof here)[number]): boolean => {
      const last = this.#seen.get(session);
      return !last || (position && last.position ? distance(position, last.position) > 0 : position !== last.position);
    };
    const changed = this.#sites.takeChanged();
    const playersChanged = here.length !== this.#seen.size || here.some(moved);
    if (changed || playersChanged) {
      const players = new SpatialIndex<{ id: string; position: Position }>(this.#options.sight * SIGHT_MARGIN);
      for (const { session, position } of here) if (position) players.add({ id: session.sessionId, position });
      const next = here.map((each): [Session, Seen] => {
        const last = { ...this.seenBy(each.session), position: each.position };
        return [
          each.session,
          {
            ...last,
            ...((moved(each) || (each.position && changed?.hasNear(each.position))) && this.#lookAtSites(last)),
            ...(playersChanged && { players: this.#lookAtPlayers(each.session, last, players) }),
          },
        ];
      });
      this.#seen = new Map(next);
    }
    for (const session of sessions) this.#closeUnseenChests(session);
  }

  #sees(from: Position, to: Position, already: boolean): boolean {
    return distance(from, to) <= this.#options.sight * (already ? SIGHT_MARGIN : 1);
  }

  #lookAtSites(last: Seen): Pick<Seen, "worldItems" | "chests"> {
    const [worldItems, chests] = [new Set<string>(), new Set<string>()];
    const { position } = last;
    if (!position) return { worldItems, chests };
    this.#sites.index.near(position, (site) => {
      if (site.chest && this.#sees(position, site.position, last.chests.has(site.inventory)))
        chests.add(site.inventory);
      for (const id of site.items) if (this.#sees(position, site.position, last.worldItems.has(id))) worldItems.add(id);
    });
    return { worldItems, chests };
  }

  #lookAtPlayers(session: Session, last: Seen, all: SpatialIndex<{ id: string; position: Position }>): Set<string> {
    const players = new Set([session.sessionId]);
    const { position } = last;
    if (!position) return players;
    all.near(position, (other) => {
      if (this.#sees(position, other.position, last.players.has(other.id))) players.add(other.id);
    });
    return players;
  }

  #closeUnseenChests(session: Session): void {
    for (const [inventory, { chest }] of session.opened) {
      if (chest === undefined) continue;
      const site = this.#sites.byChest.get(chest);
      if (!site || !this.seenBy(session).chests.has(site.inventory)) session.close(inventory);
    }
  }
}
