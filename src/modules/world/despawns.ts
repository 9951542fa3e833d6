import { type Change, inventoriesTouched } from "../../engine/changes.ts";
import type { Opened } from "../../protocol/records.ts";
import type { Session } from "../../server/players/session.ts";
import { Deadlines } from "./deadlines.ts";
import type { Site } from "./space/sites.ts";
import type { WorldParts } from "./world-parts.ts";
import { despawning, type WorldFacts } from "./world-state.ts";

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
  readonly #parts: Pick<WorldParts, "engine" | "facts" | "sites" | "chests">;
  readonly #deadlines: Deadlines;
  /** When something was last put into each site. It outlasts the saving of the new deadline, which can be undone. */
  readonly #putAt = new Map<string, number>();
  /** The sites whose deadline may be behind `#putAt`. */
  readonly #outdated = new Set<string>();

  constructor(parts: Pick<WorldParts, "engine" | "facts" | "sites" | "chests">) {
    this.#parts = parts;
    this.#deadlines = new Deadlines(parts.facts, "despawnAt");
    parts.facts.watch((inventory, _, after) => {
      if (!after) this.#putAt.delete(inventory);
      else if (this.#putAt.has(inventory)) this.#outdated.add(inventory);
    });
    parts.engine.observe((changes, cause) => {
      if (cause === "commit" && this.#deadlines.size > 0) this.#notePuts(changes);
    });
  }

  accessTo({ inventory, chest }: Site, now = Date.now()): Opened["access"] {
    return chest?.takeOnly || now >= overtimeEnd(this.#parts.facts.of(inventory) ?? {}) ? "take" : "full";
  }

  tick(sessions: readonly Session[], now: number): void {
    if (this.#deadlines.size === 0) return;
    this.saveDeadlines();
    const { facts, chests } = this.#parts;
    const open = new Set<string>();
    for (const session of sessions) {
      for (const [inventory, opened] of session.opened) {
        const site = chests.siteOf(inventory);
        if (!site || !this.#deadlines.has(site.inventory)) continue;
        const known = facts.of(site.inventory) ?? {};
        const endsAt = overtimeEnd(known);
        if (now < Math.max(endsAt, known.despawnAt ?? 0) + GRACE_MS) open.add(site.inventory);
        if (now >= endsAt && opened.access === "full") session.open(inventory, { ...opened, access: "take" });
      }
    }
    // Asked twice: the game's listeners hear of each despawn, and can put something into the next site that is due.
    const mustWait = (inventory: string): boolean => open.has(inventory) || this.#outdated.has(inventory);
    for (const inventory of this.#deadlines.due(now, mustWait)) if (!mustWait(inventory)) this.#despawn(inventory);
  }

  saveDeadlines(): void {
    const { engine, facts } = this.#parts;
    for (const inventory of this.#outdated) {
      const known = facts.of(inventory) ?? {};
      const despawnAt = (this.#putAt.get(inventory) ?? 0) + (known.despawnMs ?? 0);
      const postpone = (): void => facts.update(inventory, { despawnAt, overtimeEndsAt: overtimeEnd(known) });
      if (despawnAt <= (known.despawnAt ?? Infinity) || engine.transact(postpone).ok) this.#outdated.delete(inventory);
    }
  }

  /** A roll or a restock touches one inventory alone, and a site that is being made has its whole time anyway. */
  #notePuts(changes: readonly Change[]): void {
    if (inventoriesTouched(changes).size === 1) return;
    const gained = new Set(changes.filter(isGain).map(({ inventory }) => inventory));
    for (const change of changes) if (change.type === "inventory" && !change.before) gained.delete(change.inventory);
    for (const inventory of gained) {
      const site = this.#parts.chests.siteOf(inventory);
      if (!site || !this.#deadlines.has(site.inventory)) continue;
      this.#putAt.set(site.inventory, Date.now());
      this.#outdated.add(site.inventory);
    }
  }

  /** What a player is hauling gets its time again. */
  #despawn(inventory: string): void {
    const { engine, facts, sites, chests } = this.#parts;
    const site = sites.byInventory.get(inventory);
    if (!site) return;
    if (site.hauledBy === undefined) engine.transact((tx) => chests.remove(tx, site), { reason: "despawn" });
    else engine.transact(() => facts.update(inventory, despawning(facts.of(inventory)?.despawnMs)));
  }
}

function isGain(change: Change): boolean {
  if (change.type === "moved") return change.from !== change.inventory;
  return change.type === "added" || (change.type === "changed" && change.item.quantity > change.before.quantity);
}
