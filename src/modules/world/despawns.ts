import { type Change, inventoriesTouched } from "../../engine/changes.ts";
import type { Opened } from "../../protocol/records.ts";
import type { Player } from "../../verbs/player.ts";
import type { Site } from "./space/sites.ts";
import { despawning, type WorldFacts } from "./world-data.ts";
import type { WorldParts } from "./world-parts.ts";

/** Overtime, in which use keeps a site past its first deadline, is its `despawnMs` but at least this long. */
const MIN_OVERTIME_MS = 300_000;
/** How long after its overtime and its last deadline an open site stays, so that players can take their things. */
const GRACE_MS = 60_000;

function overtimeEnd({ overtimeEndsAt, despawnAt = Infinity, despawnMs = 0 }: WorldFacts): number {
  return overtimeEndsAt ?? despawnAt + Math.max(despawnMs, MIN_OVERTIME_MS);
}

/**
 * Destroys piles and chests whose time is up. One stays while it is open, and its time starts again when something is
 * put in. So that nobody can keep it for ever, it is take-only once its overtime has ended.
 */
export class Despawns {
  readonly #parts: WorldParts;
  /** The sites that have a deadline. */
  readonly #expiring = new Set<string>();
  /** Those of them that players keep by having them open. It is worked out once a patch at most. */
  #keptOpen: Set<string> | undefined;
  /** When something was last put into each site. It outlasts the saving of the new deadline, which can be undone. */
  readonly #putAt = new Map<string, number>();
  /** The sites whose deadline may be behind `#putAt`. */
  readonly #outdated = new Set<string>();

  constructor(parts: WorldParts) {
    this.#parts = parts;
    parts.host.timers.at("despawnAt", (inventory, now) => this.#onDue(inventory, now));
    parts.facts.watch((inventory, _, after) => {
      this.#expiring[after?.despawnAt === undefined ? "delete" : "add"](inventory);
      if (!after) this.#putAt.delete(inventory);
      else if (this.#putAt.has(inventory)) this.#outdated.add(inventory);
    });
    parts.host.on("changes", (changes, cause) => {
      if (cause === "commit" && this.#expiring.size > 0) this.#notePuts(changes);
    });
  }

  accessTo({ inventory, chest }: Site, now = Date.now()): Opened["access"] {
    return chest?.takeOnly || now >= overtimeEnd(this.#parts.facts.of(inventory) ?? {}) ? "take" : "full";
  }

  /** Makes take-only what players have open past its overtime. */
  tick(players: readonly Player[], now: number): void {
    this.#keptOpen = undefined;
    if (this.#expiring.size === 0) return;
    this.saveDeadlines();
    for (const player of players) {
      for (const [inventory, opened] of player.opened) {
        const site = opened.access === "full" && this.#expiringSiteOf(inventory);
        const isOver = site && now >= overtimeEnd(this.#parts.facts.stored(site.inventory) ?? {});
        if (isOver) player.open(inventory, { ...opened, access: "take" });
      }
    }
  }

  saveDeadlines(): void {
    for (const inventory of this.#outdated) this.#saveDeadline(inventory);
  }

  #saveDeadline(inventory: string): void {
    const { facts } = this.#parts;
    const known = facts.stored(inventory) ?? {};
    const despawnAt = (this.#putAt.get(inventory) ?? 0) + (known.despawnMs ?? 0);
    const isCurrent = despawnAt <= (known.despawnAt ?? Infinity);
    if (isCurrent || facts.commit(inventory, { despawnAt, overtimeEndsAt: overtimeEnd(known) }))
      this.#outdated.delete(inventory);
  }

  #onDue(inventory: string, now: number): "wait" | undefined {
    const { host, facts, sites, chests } = this.#parts;
    if (this.#outdated.has(inventory)) this.#saveDeadline(inventory);
    const [site, { despawnAt = Infinity, despawnMs } = {}] = [
      sites.byInventory.get(inventory),
      facts.stored(inventory),
    ];
    if (!site || despawnAt > now || this.#outdated.has(inventory)) return undefined;
    this.#keptOpen ??= this.#findKeptOpen(now);
    if (this.#keptOpen.has(inventory)) return "wait";
    // What a player is hauling gets its time again.
    if (site.hauledBy !== undefined) facts.commit(inventory, despawning(despawnMs));
    else host.transact((tx) => chests.remove(tx, site), { reason: "despawn" });
    return undefined;
  }

  #findKeptOpen(now: number): Set<string> {
    const kept = new Set<string>();
    for (const { opened } of this.#parts.host.players.active()) {
      for (const inventory of opened.keys()) {
        const site = this.#expiringSiteOf(inventory);
        const known = this.#parts.facts.stored(site?.inventory) ?? {};
        if (site && now < Math.max(overtimeEnd(known), known.despawnAt ?? 0) + GRACE_MS) kept.add(site.inventory);
      }
    }
    return kept;
  }

  #expiringSiteOf(inventory: string): Site | undefined {
    const site = this.#parts.chests.siteOf(inventory);
    return site && this.#expiring.has(site.inventory) ? site : undefined;
  }

  /** A roll or a restock touches one inventory alone, and a site that is being made has its whole time anyway. */
  #notePuts(changes: readonly Change[]): void {
    if (inventoriesTouched(changes).size === 1) return;
    const gained = new Set(changes.filter(isGain).map(({ inventory }) => inventory));
    for (const change of changes) if (change.type === "inventory" && !change.before) gained.delete(change.inventory);
    for (const inventory of gained) {
      const site = this.#expiringSiteOf(inventory);
      if (!site) continue;
      this.#putAt.set(site.inventory, Date.now());
      this.#outdated.add(site.inventory);
    }
  }
}

function isGain(change: Change): boolean {
  if (change.type === "moved") return change.from !== change.inventory;
  return change.type === "added" || (change.type === "changed" && change.item.quantity > change.before.quantity);
}
