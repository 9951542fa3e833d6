import { CORPSE, MARKER } from "../../catalog/built-in-templates.ts";
import type { Position } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import { notFound } from "../../engine/arguments.ts";
import { DONE, type Outcome, refusal, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { findTable } from "../../loot/find-table.ts";
import type { LootDrop } from "../../loot/roll.ts";
import { checkTemplate } from "../../server/check-template.ts";
import type { ClientOrId } from "../../server/players/players.ts";
import type { Session } from "../../server/players/session.ts";
import type { WorldChest } from "./chests/chests.ts";
import { spill } from "./chests/spill.ts";
import { toPosition, type WorldItem } from "./records.ts";
import { type ChestOptions, checkSeedingOptions, type SpillOptions, type WorldItemOptions } from "./seeding-options.ts";
import { toWorldItem } from "./space/sites.ts";
import type { WorldParts } from "./world-parts.ts";
import { despawning, GAME, ownerKeyOf } from "./world-state.ts";

/**
 * The game's side of chests and ground items. A mistake in the options throws; an id that was seeded before is the
 * refusal `already_seeded`, which `onCreate` can ignore.
 */
export class World {
  readonly #parts: WorldParts;
  readonly #run: string;
  readonly #sessionOf: (client: ClientOrId) => Session;
  /** The ids that `addChest` has been given in this room. */
  readonly #declared = new Set<string>();
  #unnamed = 0;

  /** `run` tells the runs of a saved world apart. */
  constructor(parts: WorldParts, run: string, sessionOf: (client: ClientOrId) => Session) {
    this.#parts = parts;
    this.#run = run;
    this.#sessionOf = sessionOf;
  }

  /** Runs the spawners now. Otherwise they run when the room's `onCreate` has ended. */
  runSpawners(): void {
    this.#parts.spawners.start();
  }

  /**
   * `overflow` is the loot that did not fit, and so was never made. A chest that an earlier room seeded in a saved
   * world keeps its contents, and rolls from this call's `loot` from now on.
   */
  addChest(options: ChestOptions): Outcome<WorldChest & { readonly overflow: readonly LootDrop[] }> {
    checkSeedingOptions("addChest", options);
    const { engine, chests, sites } = this.#parts;
    const { id, position, despawnMs, save: saved, ...rest } = options;
    checkTemplate(engine.catalog, rest.template);
    if (rest.loot !== undefined) findTable(engine.catalog, rest.loot);
    const seeded = id === undefined || this.#declared.has(id) ? undefined : sites.byChest.get(id);
    const outcome = this.#seed(id, (tx, stream) => {
      const chest = { id: id ?? engine.tree.newId(), stream, saved, ...rest };
      return chests.create(tx, { position: toPosition(position), chest, ...despawning(despawnMs) });
    });
    if (id !== undefined) this.#declared.add(id);
    if (seeded) chests.redefine(seeded, rest);
    if (outcome.ok) chests.loot.report(outcome.value.id, outcome.value.overflow);
    return outcome;
  }

  addItem(options: WorldItemOptions): Outcome<WorldItem[]> {
    checkSeedingOptions("addItem", options);
    const { engine, piles, shares, dice } = this.#parts;
    const { id, kind, quantity, state, despawnMs } = options;
    if (!engine.catalog.definition(kind)) {
      const kinds = engine.catalog.items.map((definition) => definition.kind);
      throw new Error(`The catalog has no kind ${quote(kind)}.${didYouMean(kind, kinds)}`);
    }
    return this.#seed(id, (tx, stream) => {
      const position = toPosition(options.position);
      const pile = piles.create(tx, { position, placedBy: GAME, ...despawning(despawnMs) });
      const items = tx.add(kind, pile, { quantity, state, seed: dice.seedFor(stream) });
      refuseIf(shares.checkGame(items.length));
      return items.map((item) => toWorldItem(item, { position }));
    });
  }

  /** For the game's physics, as often as it likes. It takes the item from a player who is hauling it. */
  moveItem(id: string, position: Position): Outcome<void> {
    checkSeedingOptions("moveItem", { position });
    const site = this.#parts.piles.isolate(id);
    if (!site.ok) return site;
    this.#parts.piles.move(site.value, toPosition(position), undefined);
    return DONE;
  }

  /** Moves a player's items into a new, take-only chest, which goes when it is empty. Bound items stay. */
  spill(client: ClientOrId, options: SpillOptions = {}): Outcome<WorldChest> {
    checkSeedingOptions("spill", options);
    const { engine, hooks, chests, piles, corpses } = this.#parts;
    const session = this.#sessionOf(client);
    const position = options.position ? toPosition(options.position) : hooks.position(session.client);
    if (!position) return refusal("out_of_reach", "The player is not in the world. Pass a position.");
    const steps = (tx: Transaction): WorldChest => {
      const chest = { id: engine.tree.newId(), template: CORPSE, stream: "", takeOnly: true, corpse: true };
      const placedBy = ownerKeyOf(session);
      const facts = { position: hooks.ground(position), chest, placedBy, spilledAt: Date.now() };
      const { overflow, ...corpse } = chests.create(tx, { ...facts, ...despawning(options.despawnMs) });
      const into = corpse.inventory as string;
      spill(tx, session.inventory, into, options.keep ?? []);
      const emptied = options.despawnMs === undefined && corpses.gather(tx, placedBy, into);
      if (emptied) piles.deleteIfEmpty(tx, emptied);
      return corpse;
    };
    return session.ended ?? engine.transact(steps, { reason: "spill" });
  }

  /** Destroys a chest with its contents. A saved chest only leaves the map. */
  removeChest(id: string): Outcome<void> {
    const { sites, engine, chests } = this.#parts;
    const site = sites.byChest.get(id);
    return site ? engine.transact((tx) => chests.remove(tx, site), { reason: "removeChest" }) : notFound(id);
  }

  chest(id: string): WorldChest | undefined {
    const site = this.#parts.sites.byChest.get(id);
    return site && this.#parts.chests.describe(site);
  }

  chests(): WorldChest[] {
    return [...this.#parts.sites.byChest.values()].map((site) => this.#parts.chests.describe(site));
  }

  worldItem(id: string): WorldItem | undefined {
    return this.#parts.sites.worldItem(id);
  }

  worldItems(): WorldItem[] {
    return [...this.#parts.sites.byItem.keys()].flatMap((id) => this.worldItem(id) ?? []);
  }

  /** The marker is part of the same transaction as what it marks, so no crash can come between them. */
  #seed<T>(id: string | undefined, steps: (tx: Transaction, stream: string) => T): Outcome<T> {
    const { engine, sites, spawners, facts } = this.#parts;
    if (id !== undefined && spawners.owns(id)) throw new Error(`${quote(id)} is the id of a spawner. Use another.`);
    const seedOnce = (tx: Transaction): T => {
      // No id has a line break, so the names of these streams are free.
      if (id === undefined) return steps(tx, `\n${this.#run} ${this.#unnamed++}`);
      if (spawners.markers.has(id) || sites.byChest.has(id)) refuse("already_seeded", `${quote(id)} has been seeded.`);
      facts.create(tx, MARKER, { seeded: id });
      return steps(tx, id);
    };
    const outcome = engine.transact(seedOnce, { reason: "seed" });
    if (!outcome.ok && outcome.code === "bad_request") throw new TypeError(outcome.message);
    return outcome;
  }
}
