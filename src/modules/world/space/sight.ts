import type { Position } from "../../../catalog/definitions.ts";
import type { Player } from "../../../verbs/player.ts";
import type { Sites } from "./sites.ts";
import { distance, SpatialIndex } from "./spatial-index.ts";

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

export interface Whereabouts {
  readonly player: Player;
  readonly position: Position | undefined;
}

type PlayerIndex = SpatialIndex<{ readonly id: string; readonly position: Position }>;

const NONE: ReadonlySet<string> = new Set();
const BLIND: Seen = { position: undefined, worldItems: NONE, chests: NONE, players: NONE };

/** What each player sees. */
export class Sight {
  /** Rises whenever anybody may see something else. */
  revision = 0;
  readonly #sites: Sites;
  readonly #range: number;
  #seen = new Map<Player, Seen>();

  constructor(sites: Sites, range: number) {
    this.#sites = sites;
    this.#range = range;
  }

  seenBy(player: Player): Seen {
    return this.#seen.get(player) ?? BLIND;
  }

  /** Looks again only for players who have moved, or near whom something has changed. */
  look(everyone: readonly Whereabouts[]): void {
    const changed = this.#sites.takeChanged();
    const moved = new Set(everyone.filter((each) => this.#hasMoved(each)));
    const regrouped = moved.size > 0 || everyone.length !== this.#seen.size;
    if (!changed && !regrouped) return;
    const index: PlayerIndex = new SpatialIndex(this.#range * SIGHT_MARGIN);
    for (const { player, position } of everyone) if (position) index.add({ id: player.sessionId, position });
    const next = everyone.map((each): [Player, Seen] => {
      const { player, position } = each;
      const last = { ...this.seenBy(player), position };
      const sites = (moved.has(each) || (position && changed?.hasNear(position))) && this.#lookAtSites(last);
      return [player, { ...last, ...sites, ...(regrouped && { players: this.#lookAtPlayers(player, last, index) }) }];
    });
    this.#seen = new Map(next);
    this.revision++;
  }

  #hasMoved({ player, position }: Whereabouts): boolean {
    const last = this.#seen.get(player);
    if (!last || !position || !last.position) return !last || position !== last.position;
    return this.#range < Number.POSITIVE_INFINITY && distance(position, last.position) > 0;
  }

  #sees(from: Position, to: Position, id: string, before: ReadonlySet<string>): boolean {
    const away = distance(from, to);
    return away <= this.#range || (away <= this.#range * SIGHT_MARGIN && before.has(id));
  }

  #lookAtSites({ position, ...last }: Seen): Pick<Seen, "worldItems" | "chests"> {
    const [worldItems, chests] = [new Set<string>(), new Set<string>()];
    if (!position) return { worldItems, chests };
    this.#sites.index.near(position, (site) => {
      if (site.chest && this.#sees(position, site.position, site.inventory, last.chests)) chests.add(site.inventory);
      for (const id of site.items) if (this.#sees(position, site.position, id, last.worldItems)) worldItems.add(id);
    });
    return { worldItems, chests };
  }

  #lookAtPlayers({ sessionId }: Player, { position, players: before }: Seen, index: PlayerIndex): Set<string> {
    const players = new Set([sessionId]);
    if (!position) return players;
    index.near(position, (other) => {
      if (this.#sees(position, other.position, other.id, before)) players.add(other.id);
    });
    return players;
  }
}
