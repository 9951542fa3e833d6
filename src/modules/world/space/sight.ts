import type { Position } from "../../../catalog/definitions.ts";
import type { Audience } from "../../../server/replication/replicated-map.ts";
import type { Player } from "../../../verbs/player.ts";
import type { Entities, Entity, Stir } from "./entities.ts";
import { distance, SpatialIndex } from "./spatial-index.ts";
import { Visible } from "./visible.ts";

/** What has come into sight stays until it is this much farther, so that it does not flicker at the edge. */
export const SIGHT_MARGIN = 1.1;

export interface PlayerPosition {
  readonly player: Player;
  readonly position: Position | undefined;
}

/**
 * World items by id, and chests and actors by their inventories' ids. `gear` has the actors again, and players by session
 * id, the viewer's own included.
 */
type Sort = "worldItems" | "chests" | "actors" | "gear";

interface Viewer extends Readonly<Record<Sort, Visible>> {
  readonly sessionId: string;
  position: Position | undefined;
  /** As of the last look. It differs from `position` only during a look. */
  last: Position | undefined;
}

const NONE: ReadonlySet<string> = new Set();

const positionOf = ({ position }: Entity): Position => position;

function between(a: Position | undefined, b: Position | undefined): number {
  // Nowhere is out of sight, even of a sight that is infinite.
  return a && b ? distance(a, b) : Number.NaN;
}

/** What each player sees. It is changed in place, and only for what has crossed the edge of their sight. */
export class Sight {
  readonly #entities: Entities;
  readonly #range: number;
  readonly #margin: number;
  /** Also those who have left, whose last changes replication may not have taken. */
  readonly #viewers = new WeakMap<Player, Viewer>();
  readonly #present = new Map<Player, Viewer>();
  readonly #index: SpatialIndex<Viewer>;
  /** Rises whenever anybody may see something else. */
  #revision = 0;

  constructor(entities: Entities, range: number) {
    this.#entities = entities;
    this.#range = range;
    this.#margin = range * SIGHT_MARGIN;
    this.#index = new SpatialIndex(this.#margin);
  }

  sees(player: Player, sort: Sort, key: string): boolean {
    return this.#present.get(player)?.[sort].keys.has(key) ?? false;
  }

  audience(sort: Sort): Audience {
    return {
      keysFor: (player) => this.#present.get(player)?.[sort].keys ?? NONE,
      takeToggled: (player) => this.#viewers.get(player)?.[sort].takeToggled() ?? NONE,
      version: () => this.#revision,
    };
  }

  look(everyone: readonly PlayerPosition[]): void {
    const stirred = this.#entities.takeStirred(everyone.length > 0);
    const moved = this.#follow(everyone);
    if (!stirred && moved.length === 0) return;
    this.#revision++;
    // Partings first, as a player who comes can have the session id of one who goes.
    for (const viewer of moved) this.#part(viewer);
    for (const viewer of moved) this.#index.move(viewer, viewer.last, viewer.position);
    for (const viewer of moved) {
      this.#meet(viewer);
      this.#lookAround(viewer, this.#entities.index);
      if (this.#entities.byActor.size > 0) this.#lookAround(viewer, this.#entities.actorIndex);
    }
    if (stirred) {
      for (const viewer of this.#present.values()) {
        for (const cube of stirred.near(viewer.last, viewer.position))
          for (const stir of cube) this.#check(viewer, stir);
      }
    }
    for (const viewer of moved) viewer.last = viewer.position;
  }

  /** Returns those who have come, moved or gone. */
  #follow(everyone: readonly PlayerPosition[]): Viewer[] {
    const moved: Viewer[] = [];
    for (const { player, position } of everyone) {
      const known = this.#present.get(player);
      const away = between(known?.last, position);
      if (known && (known.last === position || away === 0 || (away > 0 && this.#range === Infinity))) continue;
      moved.push(Object.assign(known ?? this.#admit(player), { position }));
    }
    if (this.#present.size === everyone.length) return moved;
    const staying = new Set(everyone.map(({ player }) => player));
    for (const [player, viewer] of this.#present) {
      if (staying.has(player)) continue;
      this.#present.delete(player);
      moved.push(Object.assign(viewer, { position: undefined }));
    }
    return moved;
  }

  #admit(player: Player): Viewer {
    const { sessionId } = player;
    const [worldItems, chests, actors, gear] = [new Visible(), new Visible(), new Visible(), new Visible()];
    const viewer = { sessionId, position: undefined, last: undefined, worldItems, chests, actors, gear };
    gear.set(sessionId, true);
    this.#viewers.set(player, viewer);
    this.#present.set(player, viewer);
    return viewer;
  }

  #part(viewer: Viewer): void {
    for (const cube of this.#index.near(viewer.last)) {
      for (const other of cube) {
        if (between(viewer.position, other.position) <= this.#margin || other.sessionId === viewer.sessionId) continue;
        if (between(viewer.last, other.last) <= this.#margin) acquaint(viewer, other, false);
      }
    }
  }

  #meet(viewer: Viewer): void {
    for (const cube of this.#index.near(viewer.position)) {
      for (const other of cube) {
        if (between(viewer.last, other.last) <= this.#range) continue;
        if (between(viewer.position, other.position) <= this.#range) acquaint(viewer, other, true);
      }
    }
  }

  /** Right for what has stayed where it was. `#check` sees to the rest. */
  #lookAround(viewer: Viewer, entities: SpatialIndex<Entity>): void {
    const { last, position } = viewer;
    // What has crossed an edge lies within one step of it. Twice that leaves room for rounding.
    const slack = 2 * between(last, position) + this.#range * 1e-9;
    const [inner, outer] = [Math.max(0, this.#range - slack) ** 2, (this.#margin + slack) ** 2];
    const { x = 0, y = 0, z = 0 } = position ?? {};
    for (const cube of entities.near(last, position)) {
      const { things, xyz } = cube.pack(positionOf);
      for (let index = 0; index < things.length; index++) {
        const dx = (xyz[3 * index] as number) - x;
        const dy = (xyz[3 * index + 1] as number) - y;
        const dz = (xyz[3 * index + 2] as number) - z;
        const squared = dx * dx + dy * dy + dz * dz;
        // For a player who comes or goes the bounds are NaN, and nothing is skipped.
        if (squared < inner || squared > outer) continue;
        const entity = things[index] as Entity;
        const [before, now] = [between(last, entity.position), between(position, entity.position)];
        const comes = now <= this.#range && !(before <= this.#range);
        if (!comes && (now <= this.#margin || !(before <= this.#margin))) continue;
        if (entity.chest) viewer.chests.set(entity.inventory, comes);
        if (entity.actor) show(viewer, entity.actor, comes);
        for (const id of entity.items) viewer.worldItems.set(id, comes);
      }
    }
  }

  #check(viewer: Viewer, stir: Stir): void {
    const entity = (stir.sort === "worldItems" ? this.#entities.byItem : this.#entities.byInventory).get(stir.key);
    const away = between(viewer.position, entity?.position);
    if (away <= this.#range) show(viewer, stir, true);
    else if (!(away <= this.#margin)) show(viewer, stir, false);
  }
}

function show(viewer: Viewer, { sort, key }: Stir, visible: boolean): void {
  if (viewer[sort].set(key, visible) && sort === "actors") viewer.gear.set(key, visible);
}

function acquaint(first: Viewer, second: Viewer, visible: boolean): void {
  first.gear.set(second.sessionId, visible);
  second.gear.set(first.sessionId, visible);
}
