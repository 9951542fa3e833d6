import type { Change } from "../../../engine/changes.ts";
import { type Refusal, refusal } from "../../../engine/outcome.ts";
import type { Host } from "../../../server/host/module.ts";
import type { Audience } from "../../../server/replication/replicated-map.ts";
import type { Player } from "../../../verbs/player.ts";
import type { ReserveOptions } from "../seeding-options.ts";
import type { Entities } from "../space/entities.ts";
import type { WorldData } from "../world-data.ts";
import type { WorldState } from "../world-state.ts";

const RESERVED = Object.freeze(refusal("reserved", "It is reserved for other players for now."));
const NONE: ReadonlySet<string> = new Set();

interface Reservation {
  readonly holders: readonly string[];
  readonly until: number;
  /** How many piles have it. */
  piles: number;
}

const holderFor = (owner: string | number): string => `owner:${owner}`;

/** The same for each login of an owner. A player without an owner id is another holder with each join. */
function holderOf({ owner, ownerKey }: Player): string {
  return owner === undefined ? ownerKey : holderFor(owner);
}

/** Piles that only some players may touch until a time. The piles of one call share a reservation. */
export class Reservations {
  readonly #host: Host;
  readonly #byId = new Map<string, Reservation>();
  readonly #byPile = new Map<string, Reservation>();
  /** Reservations' ids by holder, and a copy of each set for replication, which must not change in place. */
  readonly #held = new Map<string, { readonly ids: Set<string>; copy?: ReadonlySet<string> }>();
  #revision = 0;

  constructor(host: Host, worldState: WorldState, entities: Entities) {
    this.#host = host;
    worldState.watch((pile, before, after) => {
      if (before?.reservation?.id === after?.reservation?.id) return;
      if (before?.reservation) this.#delete(pile, before.reservation.id);
      if (after?.reservation) this.#add(pile, after.reservation, after.reservedUntil ?? 0);
      for (const id of entities.byInventory.get(pile)?.items ?? []) entities.onChanged(id);
    });
    host.timers.at("reservedUntil", (pile) => {
      worldState.commit(pile, { reservation: undefined, reservedUntil: undefined });
    });
    // A game's own verb can take a world item that its request never named.
    host.checkChanges((player, changes) => (this.#byPile.size > 0 ? this.#checkChanges(player, changes) : undefined));
  }

  /** What a new pile needs in its data. */
  create(options: ReserveOptions | undefined): Pick<WorldData, "reservation" | "reservedUntil"> {
    if (!options) return {};
    const { clients = [], owners = [], ms } = options;
    const present = clients.map((client) => holderOf(this.#host.players.require(client)));
    const holders = [...new Set([...present, ...owners.map(holderFor)])];
    return { reservation: { id: this.#host.newId(), holders }, reservedUntil: Date.now() + Math.ceil(ms) };
  }

  check(player: Player, pile: string | undefined): Refusal | undefined {
    const reservation = this.#byPile.get(pile ?? "");
    const isAgainst = reservation && Date.now() < reservation.until && !reservation.holders.includes(holderOf(player));
    return isAgainst ? RESERVED : undefined;
  }

  until(id: string): number | undefined {
    return this.#byId.get(id)?.until;
  }

  /** Shows each player the ids of their own reservations, so that no client learns who else has one. */
  audience(): Audience {
    return {
      keysFor: (player) => {
        const held = this.#held.get(holderOf(player));
        if (held) held.copy ??= new Set(held.ids);
        return held?.copy ?? NONE;
      },
      version: () => this.#revision,
    };
  }

  #checkChanges(player: Player, changes: readonly Change[]): Refusal | undefined {
    for (const change of changes) {
      const refused = this.check(player, change.inventory) ?? ("from" in change && this.check(player, change.from));
      if (refused) return refused;
    }
    return undefined;
  }

  #add(pile: string, { id, holders }: NonNullable<WorldData["reservation"]>, until: number): void {
    const reservation = this.#byId.get(id) ?? { holders, until, piles: 0 };
    this.#byPile.set(pile, reservation);
    if (reservation.piles++ > 0) return;
    this.#byId.set(id, reservation);
    for (const holder of holders)
      this.#held.set(holder, { ids: (this.#held.get(holder)?.ids ?? new Set<string>()).add(id) });
    this.#revision++;
  }

  #delete(pile: string, id: string): void {
    const reservation = this.#byId.get(id);
    this.#byPile.delete(pile);
    if (!reservation || --reservation.piles > 0) return;
    this.#byId.delete(id);
    for (const holder of reservation.holders) {
      const ids = this.#held.get(holder)?.ids;
      if (ids?.delete(id) && ids.size > 0) this.#held.set(holder, { ids });
      else this.#held.delete(holder);
    }
    this.#revision++;
  }
}
