import { MARKER } from "../../catalog/built-in-templates.ts";
import type { Position, Spawner } from "../../catalog/definitions.ts";
import { type Outcome, refuseIf } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { pointIn } from "../../loot/area.ts";
import { makeDrops } from "../../server/loot/make-drops.ts";
import { toPosition } from "./records.ts";
import { despawning } from "./world-data.ts";
import type { WorldParts } from "./world-parts.ts";
import { stacksOf, tableOf } from "./world-random.ts";

/** How long a try that the ground had no room for waits, if its spawner has no `respawnMs`. */
const CROWDED_RETRY_MS = 5000;

/** A spawner has `maxAlive` berths, each of which holds one spawn at a time and has a marker of its own. */
export class Spawners {
  /** The markers of all that has been seeded, the game's own ids included, by id. */
  readonly markers = new Map<string, string>();
  readonly #parts: WorldParts;
  readonly #berths = new Map<string, Spawner>();
  /** The piles and chests that each berth has in the world. */
  readonly #alive = new Map<string, Set<string>>();
  readonly #vacated = new Set<string>();
  #started = false;

  constructor(parts: WorldParts, spawners: readonly Spawner[]) {
    this.#parts = parts;
    for (const spawner of spawners) {
      const { id, maxAlive = 1 } = spawner;
      for (let number = 1; number <= maxAlive; number++)
        this.#berths.set(number === 1 ? id : `${id}#${number}`, spawner);
    }
    parts.facts.watch((inventory, before, after) => {
      const { seeded, berth } = after ?? before ?? {};
      if (seeded !== undefined && after) this.markers.set(seeded, inventory);
      if (seeded !== undefined && !after) this.markers.delete(seeded);
      // An undo can take a deadline away.
      if (seeded !== undefined && before?.refillAt !== undefined) this.#vacated.add(seeded);
      if (berth === undefined) return;
      const alive = this.#alive.get(berth) ?? new Set<string>();
      if (after) this.#alive.set(berth, alive.add(inventory));
      else if (alive.delete(inventory) && alive.size === 0) this.#vacated.add(berth);
    });
  }

  owns(id: string): boolean {
    return this.#berths.has(id);
  }

  /** Tries each berth that has never been tried in this world. Later calls do nothing. */
  start(): void {
    if (this.#started) return;
    this.#started = true;
    for (const [berth, spawner] of this.#berths) {
      this.#vacated.add(berth);
      const outcome = this.markers.has(berth) ? undefined : this.#try(berth, spawner);
      if (outcome && !outcome.ok) throw new Error(`The spawner "${spawner.id}" failed. ${outcome.message}`);
    }
  }

  /** Sets a deadline for each berth that has become empty. */
  schedule(now: number): void {
    const { facts } = this.#parts;
    for (const berth of this.#vacated) {
      const [marker = "", respawnMs] = [this.markers.get(berth), this.#berths.get(berth)?.respawnMs];
      const known = facts.of(marker);
      const idle = respawnMs !== undefined && known && known.refillAt === undefined && !this.#isAlive(berth);
      if (!idle || facts.commit(marker, { refillAt: now + respawnMs })) this.#vacated.delete(berth);
    }
  }

  respawn(berth: string, marker: string): void {
    const { facts } = this.#parts;
    const spawner = this.#berths.get(berth);
    if (spawner && !this.#isAlive(berth)) this.#try(berth, spawner);
    else facts.commit(marker, { refillAt: undefined });
  }

  #isAlive(berth: string): boolean {
    return Boolean(this.#alive.get(berth)?.size);
  }

  /** The marker changes in the transaction that makes the items, so no crash can have a try happen twice. */
  #try(berth: string, spawner: Spawner): Outcome<unknown> {
    const { host, facts } = this.#parts;
    const markWith = (tx: Transaction, refillAt: number | undefined, tried: number): number => {
      const marker = this.markers.get(berth) ?? facts.create(tx, MARKER, { seeded: berth });
      const { rolls = 0 } = facts.of(marker) ?? {};
      facts.update(tx, marker, { rolls: rolls + tried, refillAt });
      return rolls;
    };
    const outcome = host.transact((tx) => this.#spawn(tx, berth, spawner, markWith(tx, undefined, 1)), {
      reason: "seed",
    });
    this.#vacated.add(berth);
    if (outcome.ok || outcome.code !== "too_many_items") return outcome;
    return host.transact((tx) => markWith(tx, Date.now() + (spawner.respawnMs ?? CROWDED_RETRY_MS), 0));
  }

  #spawn(tx: Transaction, berth: string, spawner: Spawner, tries: number): void {
    const { dice, hooks, piles, shares, chests, sites } = this.#parts;
    const { id, chest: template, area, chance = 1, takeOnly, rollOnOpen, personal, restockMs } = spawner;
    if (chance < 1 && dice.random(berth, tries, "chance")() >= chance) return;
    const point = area ? pointIn(area, dice.random(berth, tries, "point")) : (spawner.position as Position);
    const data = { position: hooks.ground(toPosition(point)), berth, ...despawning(spawner.despawnMs) };
    if (template !== undefined) {
      const chest = {
        id: berth,
        template,
        spawner: id,
        stream: `${berth}\n${tries}`,
        takeOnly,
        rollOnOpen,
        personal,
        restockMs,
      };
      if (!sites.byChest.has(berth)) chests.create(tx, { ...data, chest });
      return;
    }
    const roll = dice.roll(tableOf(spawner), { id }, berth, tries);
    refuseIf(shares.checkGame(stacksOf(tx.catalog, roll)));
    chests.loot.report(
      tx,
      id,
      makeDrops(tx, roll, () => piles.create(tx, data)),
    );
  }
}
