import { type Change, inventoriesTouched } from "../../engine/changes.ts";
import type { Opened } from "../../protocol/records.ts";
import type { Player } from "../../verbs/player.ts";
import type { Entity } from "./space/entities.ts";
import { despawning, type WorldData } from "./world-data.ts";
import type { WorldParts } from "./world-parts.ts";

/** Overtime, in which use keeps an entity past its first deadline, is its `despawnMs` but at least this long. */
const MIN_OVERTIME_MS = 300_000;
/** How long after its overtime and its last deadline an open entity stays, so that players can take their things. */
const GRACE_MS = 60_000;

function overtimeEnd({ overtimeEndsAt, despawnAt = Infinity, despawnMs = 0 }: WorldData): number {
  return overtimeEndsAt ?? despawnAt + Math.max(despawnMs, MIN_OVERTIME_MS);
}

/**
 * Destroys piles and chests whose time is up. One stays while it is open, and its time starts again when something is
 * put in. So that nobody can keep it for ever, it is take-only once its overtime has ended.
 */
export class Despawns {
  readonly #parts: WorldParts;
  /** The entities that have a deadline. */
  readonly #expiring = new Set<string>();
  /** Those of them that players keep by having them open. It is worked out once a patch at most. */
  #keptOpen: Set<string> | undefined;
  /** When something was last put into each entity. Kept after the new deadline is committed, as that can be undone. */
  readonly #putAt = new Map<string, number>();
  /** The entities whose deadline may be behind `#putAt`. */
  readonly #outdated = new Set<string>();

  constructor(parts: WorldParts) {
    this.#parts = parts;
    parts.host.timers.at("despawnAt", (inventory, now) => this.#onDue(inventory, now));
    parts.worldState.watch((inventory, _, after) => {
      this.#expiring[after?.despawnAt === undefined ? "delete" : "add"](inventory);
      if (!after) this.#putAt.delete(inventory);
      else if (this.#putAt.has(inventory)) this.#outdated.add(inventory);
    });
    parts.host.on("changes", (changes, cause) => {
      if (cause === "commit" && this.#expiring.size > 0) this.#notePuts(changes);
    });
  }

  accessTo({ inventory, chest }: Entity, now = Date.now()): Opened["access"] {
    return chest?.takeOnly || now >= overtimeEnd(this.#parts.worldState.of(inventory) ?? {}) ? "take" : "full";
  }

  /** Makes take-only what players have open past its overtime. */
  tick(players: readonly Player[], now: number): void {
    this.#keptOpen = undefined;
    if (this.#expiring.size === 0) return;
    this.saveDeadlines();
    for (const player of players) {
      for (const [inventory, opened] of player.opened) {
        const entity = opened.access === "full" && this.#expiringEntityOf(inventory);
        const isOver = entity && now >= overtimeEnd(this.#parts.worldState.stored(entity.inventory) ?? {});
        if (isOver) player.open(inventory, { ...opened, access: "take" });
      }
    }
  }

  saveDeadlines(): void {
    for (const inventory of this.#outdated) this.#saveDeadline(inventory);
  }

  #saveDeadline(inventory: string): void {
    const { worldState } = this.#parts;
    const known = worldState.stored(inventory) ?? {};
    const despawnAt = (this.#putAt.get(inventory) ?? 0) + (known.despawnMs ?? 0);
    const isCurrent = despawnAt <= (known.despawnAt ?? Infinity);
    if (isCurrent || worldState.commit(inventory, { despawnAt, overtimeEndsAt: overtimeEnd(known) }))
      this.#outdated.delete(inventory);
  }

  #onDue(inventory: string, now: number): "wait" | undefined {
    const { host, worldState, entities, chests } = this.#parts;
    if (this.#outdated.has(inventory)) this.#saveDeadline(inventory);
    const [entity, { despawnAt = Infinity, despawnMs } = {}] = [
      entities.byInventory.get(inventory),
      worldState.stored(inventory),
    ];
    if (!entity || despawnAt > now || this.#outdated.has(inventory)) return undefined;
    this.#keptOpen ??= this.#findKeptOpen(now);
    if (this.#keptOpen.has(inventory)) return "wait";
    // What a player is hauling gets its time again.
    if (entity.hauledBy !== undefined) worldState.commit(inventory, despawning(despawnMs));
    else host.transact((tx) => chests.remove(tx, entity), { reason: "despawn" });
    return undefined;
  }

  #findKeptOpen(now: number): Set<string> {
    const kept = new Set<string>();
    for (const { opened } of this.#parts.host.players.active()) {
      for (const inventory of opened.keys()) {
        const entity = this.#expiringEntityOf(inventory);
        const known = this.#parts.worldState.stored(entity?.inventory) ?? {};
        if (entity && now < Math.max(overtimeEnd(known), known.despawnAt ?? 0) + GRACE_MS) kept.add(entity.inventory);
      }
    }
    return kept;
  }

  #expiringEntityOf(inventory: string): Entity | undefined {
    const entity = this.#parts.chests.entityOf(inventory);
    return entity && this.#expiring.has(entity.inventory) ? entity : undefined;
  }

  /** A roll or a restock touches one inventory alone, and an entity that is being made has its whole time anyway. */
  #notePuts(changes: readonly Change[]): void {
    if (inventoriesTouched(changes).size === 1) return;
    const gained = new Set(changes.filter(isGain).map(({ inventory }) => inventory));
    for (const change of changes) if (change.type === "inventory" && !change.before) gained.delete(change.inventory);
    for (const inventory of gained) {
      const entity = this.#expiringEntityOf(inventory);
      if (!entity) continue;
      this.#putAt.set(entity.inventory, Date.now());
      this.#outdated.add(entity.inventory);
    }
  }
}

function isGain(change: Change): boolean {
  if (change.type === "moved") return change.from !== change.inventory;
  return change.type === "added" || (change.type === "changed" && change.item.quantity > change.before.quantity);
}
