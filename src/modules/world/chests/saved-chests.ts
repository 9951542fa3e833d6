import type { Outcome } from "../../../engine/outcome.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import type { LootDrop } from "../../../loot/roll.ts";
import { keyOf } from "../../../saving/keys.ts";
import type { Leases } from "../../../saving/leases.ts";
import type { Session } from "../../../server/players/session.ts";
import { OnDemandLeases } from "../on-demand-leases.ts";
import type { ChestFacts } from "../world-state.ts";
import type { ChestLoot } from "./chest-loot.ts";

/** Chests that are saved by themselves. A room holds one only while somebody has it open. */
export class SavedChests {
  readonly #leases: OnDemandLeases;
  readonly #loot: ChestLoot;
  /** Those that were found never to have been filled while their loot table was missing. Only a load can tell. */
  readonly #unfilled = new Set<string>();

  constructor(leases: Leases, loot: ChestLoot) {
    this.#leases = new OnDemandLeases(leases);
    this.#loot = loot;
  }

  inventoryOf(chestId: string): string | undefined {
    return this.#leases.held(keyOf("chest", chestId))?.main;
  }

  /** Resolves with the id of the chest's inventory. The first load ever fills it. */
  async open(session: Session, chest: ChestFacts): Promise<Outcome<string>> {
    const { id, template } = chest;
    const noTable = this.#unfilled.has(id) ? this.#loot.checkTable(chest) : undefined;
    if (noTable) return noTable;
    this.#unfilled.delete(id);
    let overflow: LootDrop[] = [];
    const fill = (tx: Transaction, into: string): void => {
      if (this.#loot.checkTable(chest)) this.#unfilled.add(id);
      overflow = this.#loot.fill(tx, into, chest, session.client, "saved");
    };
    const request = { key: keyOf("chest", id), saved: true, yields: false, template, fill };
    const outcome = await this.#leases.load(request, session, () => this.#loot.report(id, overflow));
    if (outcome.ok) return { ok: true, value: outcome.value.main as string };
    return (this.#unfilled.has(id) && this.#loot.checkTable(chest)) || outcome;
  }

  releaseUnused(sessions: ReadonlyMap<string, Session>): void {
    this.#leases.releaseUnused(({ main = "" }) => [...sessions.values()].some(({ opened }) => opened.has(main)));
  }
}
