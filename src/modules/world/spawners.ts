import { MARKER } from "../../catalog/built-in-templates.ts";
import type { Position, Spawner } from "../../catalog/definitions.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { pointIn } from "../../loot/area.ts";
import { makeDrops } from "../../server/loot/make-drops.ts";
import { drainSlice, type Job } from "../../slices.ts";
import { toPosition } from "./records.ts";
import { despawning } from "./world-data.ts";
import type { WorldParts } from "./world-parts.ts";
import { stacksOf, tableOf } from "./world-random.ts";

/** How long a try that the ground had no room for waits, if its spawner has no `respawnMs`. */
const CROWDED_RETRY_MS = 5000;

/** A spawner has `maxAlive` spawn slots, each of which holds one spawn at a time and has a marker of its own. */
export class Spawners {
  /** The markers of all that has been seeded, the game's own ids included, by id. */
  readonly markers = new Map<string, string>();
  readonly #parts: WorldParts;
  readonly #spawnSlots = new Map<string, Spawner>();
  /** The piles and chests that each spawn slot has in the world. */
  readonly #alive = new Map<string, Set<string>>();
  readonly #vacated = new Set<string>();
  /** Shared by the calls of `start`, so that each spawn slot is tried by one of them. */
  readonly #unstarted = this.#spawnSlots.entries();

  constructor(parts: WorldParts, spawners: readonly Spawner[]) {
    this.#parts = parts;
    for (const spawner of spawners) {
      const { id, maxAlive = 1 } = spawner;
      for (let number = 1; number <= maxAlive; number++)
        this.#spawnSlots.set(number === 1 ? id : `${id}#${number}`, spawner);
    }
    parts.worldState.watch((inventory, before, after) => {
      const { seeded, berth: spawnSlot } = after ?? before ?? {};
      if (seeded !== undefined && after) this.markers.set(seeded, inventory);
      if (seeded !== undefined && !after) this.markers.delete(seeded);
      // An undo can take a deadline away.
      if (seeded !== undefined && before?.refillAt !== undefined) this.#vacated.add(seeded);
      if (spawnSlot === undefined) return;
      const alive = this.#alive.get(spawnSlot) ?? new Set<string>();
      if (after) this.#alive.set(spawnSlot, alive.add(inventory));
      else if (alive.delete(inventory) && alive.size === 0) this.#vacated.add(spawnSlot);
    });
  }

  owns(id: string): boolean {
    return this.#spawnSlots.has(id);
  }

  /** Tries each spawn slot that has never been tried in this world. */
  *start(): Job {
    for (const [spawnSlot, spawner] of this.#unstarted) {
      if (!this.#isAlive(spawnSlot)) this.#vacated.add(spawnSlot);
      const outcome = this.markers.has(spawnSlot) ? undefined : this.#try(spawnSlot, spawner);
      if (outcome && !outcome.ok) throw new Error(`The spawner "${spawner.id}" failed. ${outcome.message}`);
      yield;
    }
  }

  /** Sets a deadline for each spawn slot that has become empty. */
  schedule(now: number): void {
    const { worldState } = this.#parts;
    drainSlice(this.#vacated, (spawnSlot) => {
      const [marker = "", respawnMs] = [this.markers.get(spawnSlot), this.#spawnSlots.get(spawnSlot)?.respawnMs];
      const known = worldState.of(marker);
      const idle = respawnMs !== undefined && known && known.refillAt === undefined && !this.#isAlive(spawnSlot);
      return !idle || worldState.commit(marker, { refillAt: now + respawnMs });
    });
  }

  respawn(spawnSlot: string, marker: string): void {
    const { worldState } = this.#parts;
    const spawner = this.#spawnSlots.get(spawnSlot);
    if (spawner && !this.#isAlive(spawnSlot)) this.#try(spawnSlot, spawner);
    else worldState.commit(marker, { refillAt: undefined });
  }

  #isAlive(spawnSlot: string): boolean {
    return Boolean(this.#alive.get(spawnSlot)?.size);
  }

  /** The marker changes in the transaction that makes the items, so no crash can have a try happen twice. */
  #try(spawnSlot: string, spawner: Spawner): Outcome<unknown> {
    const { host, worldState } = this.#parts;
    const markWith = (tx: Transaction, refillAt: number | undefined, tried: number): number => {
      const marker = this.markers.get(spawnSlot) ?? worldState.create(tx, MARKER, { seeded: spawnSlot });
      const { rolls = 0 } = worldState.of(marker) ?? {};
      worldState.update(tx, marker, { rolls: rolls + tried, refillAt });
      return rolls;
    };
    const outcome = host.transact((tx) => this.#spawn(tx, spawnSlot, spawner, markWith(tx, undefined, 1)), {
      reason: "seed",
    });
    if (!this.#isAlive(spawnSlot)) this.#vacated.add(spawnSlot);
    if (outcome.ok || outcome.code !== "too_many_items") return outcome;
    return host.transact((tx) => markWith(tx, Date.now() + (spawner.respawnMs ?? CROWDED_RETRY_MS), 0));
  }

  #spawn(tx: Transaction, spawnSlot: string, spawner: Spawner, tries: number): void {
    const { random, hooks, piles, shares, chests, entities } = this.#parts;
    const { id, chest: template, area, chance = 1, takeOnly, rollOnOpen, personal, restockMs } = spawner;
    if (chance < 1 && random.stream(spawnSlot, tries, "chance")() >= chance) return;
    const point = area ? pointIn(area, random.stream(spawnSlot, tries, "point")) : (spawner.position as Position);
    const data = { position: hooks.ground(toPosition(point)), berth: spawnSlot, ...despawning(spawner.despawnMs) };
    if (template !== undefined) {
      const chest = {
        id: spawnSlot,
        template,
        spawner: id,
        stream: `${spawnSlot}\n${tries}`,
        takeOnly,
        rollOnOpen,
        personal,
        restockMs,
      };
      if (!entities.byChest.has(spawnSlot)) chests.create(tx, { ...data, chest });
      return;
    }
    const roll = random.roll(tableOf(spawner), { id }, spawnSlot, tries);
    shares.chargeGame(tx, stacksOf(tx.catalog, roll));
    chests.loot.report(
      tx,
      id,
      makeDrops(tx, roll, () => piles.create(tx, data)),
    );
  }
}
