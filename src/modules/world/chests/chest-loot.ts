import type { Client } from "@colyseus/core";
import type { Spawner } from "../../../catalog/definitions.ts";
import { quote } from "../../../catalog/json.ts";
import type { LootTableId } from "../../../catalog/names.ts";
import { type Refusal, refusal, refuseIf } from "../../../engine/outcome.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import { logError } from "../../../log.ts";
import type { LootDrop } from "../../../loot/roll.ts";
import type { Host } from "../../../server/host/module.ts";
import { makeDrops } from "../../../server/loot/make-drops.ts";
import type { ChestData } from "../world-data.ts";
import { type Table, tableOf, type WorldRandom } from "../world-random.ts";

/** Players are not told the name, as those of loot tables and spawners stay on the server. */
const UNDEFINED = Object.freeze(refusal("server_error", "The chest cannot be opened: its definition is missing."));

/** Rolls chests' loot. A saved world can name what the catalog no longer has, and no roll is then spent. */
export class ChestLoot {
  readonly #host: Host;
  readonly #random: WorldRandom;
  readonly #spawners: ReadonlyMap<string, Spawner>;
  readonly #logged = new Set<string>();

  constructor(host: Host, random: WorldRandom) {
    this.#host = host;
    this.#random = random;
    this.#spawners = new Map(host.reads.catalog.spawners.map((spawner) => [spawner.id, spawner]));
  }

  /** Refuses if the catalog lacks the chest's template. */
  checkTemplate({ id, template }: ChestData): Refusal | undefined {
    return this.#host.reads.catalog.template(template)
      ? undefined
      : this.#missing(id, "template", template, "renamedTemplates");
  }

  /** Refuses if the catalog lacks what fills the chest. */
  checkTable(chest: ChestData): Refusal | undefined {
    const { id, spawner, loot } = chest;
    if (this.#tableOf(chest)) return undefined;
    if (spawner !== undefined) return this.#missing(id, "spawner", spawner, "renamedSpawners");
    return loot === undefined ? undefined : this.#missing(id, "loot table", loot, "renamedLootTables");
  }

  /** Returns the loot that did not fit, and reports it on commit. `occasion` tells the chest's rolls apart. */
  fill(
    tx: Transaction,
    parent: string,
    chest: ChestData,
    client: Client | undefined,
    occasion: string | number,
    reportAs = chest.id,
  ): LootDrop[] {
    refuseIf(this.checkTable(chest));
    const roll = this.#random.roll(this.#tableOf(chest), { id: chest.id, client }, chest.stream, occasion);
    return this.report(
      tx,
      reportAs,
      makeDrops(tx, roll, () => ({ parent })),
    );
  }

  /** Tells the game of loot that did not fit, once the transaction has committed. */
  report(tx: Transaction, id: string, drops: LootDrop[]): LootDrop[] {
    if (drops.length > 0) this.#host.afterCommit(tx, () => this.emitOverflow(id, drops));
    return drops;
  }

  emitOverflow(id: string, drops: readonly LootDrop[]): void {
    if (drops.length > 0) this.#host.emit("overflow", { id, drops });
  }

  #tableOf({ spawner = "", loot = "" as LootTableId }: ChestData): Table | undefined {
    const found = this.#spawners.get(spawner);
    return found ? tableOf(found) : this.#host.reads.catalog.lootTable(loot);
  }

  #missing(chestId: string, what: string, name: string, option: string): Refusal {
    const missing = `${what} ${quote(name)}`;
    if (!this.#logged.has(missing)) {
      logError(
        `The catalog has no ${missing}, so chests such as ${quote(chestId)} cannot be filled. ` +
          `Define it, add it to ${option}, or call world.removeChest. This is logged once.`,
      );
    }
    this.#logged.add(missing);
    return UNDEFINED;
  }
}
