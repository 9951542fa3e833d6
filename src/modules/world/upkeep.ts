import type { Players } from "../../server/players/players.ts";
import type { Session } from "../../server/players/session.ts";
import { Restocking } from "./chests/restocking.ts";
import { Deadlines } from "./deadlines.ts";
import type { Sight } from "./space/sight.ts";
import type { WorldParts } from "./world-parts.ts";
import type { WorldVerbs } from "./world-verbs.ts";

/** How long a restock or a respawn waits after the game's own code has made it throw. */
const FAILED_RETRY_MS = 10_000;

/** All that happens in a world by itself. It needs no timer of its own: it runs before each patch. */
export class Upkeep {
  readonly #parts: WorldParts;
  readonly #verbs: WorldVerbs;
  readonly #sight: Sight;
  readonly #restocking: Restocking;
  readonly #refills: Deadlines;

  constructor(parts: WorldParts, verbs: WorldVerbs, sight: Sight) {
    this.#parts = parts;
    this.#verbs = verbs;
    this.#sight = sight;
    this.#restocking = new Restocking(parts.engine, parts.facts, parts.sites);
    this.#refills = new Deadlines(parts.facts, "refillAt");
  }

  tick(players: Players): void {
    const { hooks, piles, chests, spawners, despawns } = this.#parts;
    const now = Date.now();
    despawns.tick(players.active(), now);
    piles.sweep();
    this.#restocking.schedule(now);
    spawners.schedule(now);
    for (const inventory of this.#refills.due(now, (each) => this.#lacksTable(each))) this.#refill(inventory, now);

    const everyone = players.active().map((session) => ({ session, position: hooks.position(session.client) }));
    this.#verbs.hauling.follow(everyone);
    piles.savePositions(now);
    for (const { session } of everyone) this.#verbs.reach.closeUnreachable(session);
    // Last, as all of the above can run the game's listeners, and those can change the world.
    this.#sight.look(everyone);
    chests.saved.releaseUnused(players.sessions);
    chests.personal.tick(now);
  }

  onLeave(session: Session): void {
    this.#verbs.hauling.letFall(session);
    this.#verbs.bags.forget(session);
    // There may be no further patch.
    this.#parts.despawns.saveDeadlines();
  }

  #lacksTable(inventory: string): boolean {
    const { sites, chests } = this.#parts;
    const chest = sites.byInventory.get(inventory)?.chest;
    return chest !== undefined && chests.loot.checkTable(chest) !== undefined;
  }

  #refill(inventory: string, now: number): void {
    const { engine, facts, hooks, chests, spawners } = this.#parts;
    const { chest, seeded } = facts.of(inventory) ?? {};
    hooks.guarded("A restock or a respawn", undefined, () => {
      if (chest) chests.restock(inventory, chest);
      else if (seeded !== undefined) spawners.respawn(seeded, inventory);
    });
    // One that keeps failing must not hold up those behind it.
    const stillDue = (facts.of(inventory)?.refillAt ?? Number.POSITIVE_INFINITY) <= now;
    if (stillDue) engine.transact(() => facts.update(inventory, { refillAt: now + FAILED_RETRY_MS }));
  }
}
