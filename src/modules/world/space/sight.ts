import type { Position } from "../../../catalog/definitions.ts";
import type { Player } from "../../../verbs/player.ts";
import type { Entities } from "./entities.ts";
import { distance, SpatialIndex } from "./spatial-index.ts";

/** What has come into sight stays until it is this much farther, so that it does not flicker at the edge. */
export const SIGHT_MARGIN = 1.1;

/** The sets are immutable, so a change can be detected by comparing references. */
export interface Seen {
  readonly position: Position | undefined;
  readonly worldItems: ReadonlySet<string>;
  /** The inventory ids of chests' entities. */
  readonly chests: ReadonlySet<string>;
  /** Session ids, the player's own included. */
  readonly players: ReadonlySet<string>;
}

export interface PlayerPosition {
  readonly player: Player;
  readonly position: Position | undefined;
}

type PlayerIndex = SpatialIndex<{ readonly id: string; readonly position: Position }>;

const NONE: ReadonlySet<string> = new Set();
const NOTHING_SEEN: Seen = { position: undefined, worldItems: NONE, chests: NONE, players: NONE };

/** What each player sees. */
export class Sight {
  /** Rises whenever anybody may see something else. */
  revision = 0;
  readonly #entities: Entities;
  readonly #range: number;
  #seen = new Map<Player, Seen>();

  constructor(entities: Entities, range: number) {
    this.#entities = entities;
    this.#range = range;
  }

  seenBy(player: Player): Seen {
    return this.#seen.get(player) ?? NOTHING_SEEN;
  }

  /** Looks again only for players who have moved, or near whom something has changed. */
  look(everyone: readonly PlayerPosition[]): void {
    const changed = this.#entities.takeChanged();
    const moved = new Set(everyone.filter((each) => this.#hasMoved(each)));
    const playersChanged = moved.size > 0 || everyone.length !== this.#seen.size;
    if (!changed && !playersChanged) return;
    const index: PlayerIndex = new SpatialIndex(this.#range * SIGHT_MARGIN);
    for (const { player, position } of everyone) if (position) index.add({ id: player.sessionId, position });
    const next = everyone.map((each): [Player, Seen] => {
      const { player, position } = each;
      const last = { ...this.seenBy(player), position };
      const entities = (moved.has(each) || (position && changed?.hasNear(position))) && this.#lookAtEntities(last);
      return [
        player,
        { ...last, ...entities, ...(playersChanged && { players: this.#lookAtPlayers(player, last, index) }) },
      ];
    });
    this.#seen = new Map(next);
    this.revision++;
  }

  #hasMoved({ player, position }: PlayerPosition): boolean {
    const last = this.#seen.get(player);
    if (!last || !position || !last.position) return !last || position !== last.position;
    return this.#range < Number.POSITIVE_INFINITY && distance(position, last.position) > 0;
  }

  #sees(from: Position, to: Position, id: string, before: ReadonlySet<string>): boolean {
    const away = distance(from, to);
    return away <= this.#range || (away <= this.#range * SIGHT_MARGIN && before.has(id));
  }

  #lookAtEntities({ position, ...last }: Seen): Pick<Seen, "worldItems" | "chests"> {
    const [worldItems, chests] = [new Set<string>(), new Set<string>()];
    if (!position) return { worldItems, chests };
    this.#entities.index.near(position, (entity) => {
      if (entity.chest && this.#sees(position, entity.position, entity.inventory, last.chests))
        chests.add(entity.inventory);
      for (const id of entity.items) if (this.#sees(position, entity.position, id, last.worldItems)) worldItems.add(id);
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
