import type { Outcome } from "../../../engine/outcome.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import type { LootDrop } from "../../../loot/roll.ts";
import type { Host, ModuleLease } from "../../../server/host/module.ts";
import type { Player } from "../../../verbs/player.ts";
import type { ChestData } from "../world-data.ts";
import type { ChestLoot } from "./chest-loot.ts";

/** Chests that are saved by themselves. A room holds one only while somebody has it open. */
export class SavedChests {
  readonly #host: Host;
  /** By chest id, for those that are loaded. */
  readonly #leases = new Map<string, ModuleLease>();
  /** Who has asked to open each: a player in `onJoin` is not among the active ones yet. */
  readonly #uses = new WeakMap<ModuleLease, { readonly chestId: string; readonly openers: Set<Player> }>();
  readonly #loot: ChestLoot;
  /** Those that were found never to have been filled while their loot table was missing. Only a load can tell. */
  readonly #unfilled = new Set<string>();

  constructor(host: Host, loot: ChestLoot) {
    this.#host = host;
    this.#loot = loot;
  }

  inventoryOf(chestId: string): string | undefined {
    const lease = this.#leases.get(chestId);
    return lease?.status === "held" ? lease.main : undefined;
  }

  chestOf(inventory: string): string | undefined {
    const lease = this.#host.leases.of(inventory);
    return lease && this.#uses.get(lease)?.chestId;
  }

  /** Resolves with the id of the chest's inventory. The first load ever fills it. */
  async open(player: Player, chest: ChestData): Promise<Outcome<string>> {
    const { id, template } = chest;
    const noTable = this.#unfilled.has(id) ? this.#loot.checkTable(chest) : undefined;
    if (noTable) return noTable;
    this.#unfilled.delete(id);
    let overflow: LootDrop[] = [];
    const fill = (tx: Transaction, into: string): void => {
      if (this.#loot.checkTable(chest)) this.#unfilled.add(id);
      overflow = this.#loot.fill(tx, into, chest, player.client, "saved");
    };
    const onLoaded = (lease: ModuleLease): void => {
      this.#leases.set(id, lease);
      this.#uses.set(lease, { chestId: id, openers: new Set() });
      // A load's transaction is not the room's, so it has no `afterCommit`.
      this.#loot.emitOverflow(id, overflow);
    };
    const keepWhile = (lease: ModuleLease): boolean => {
      if (this.#isOpen(lease)) return true;
      this.#leases.delete(id);
      return false;
    };
    const outcome = await this.#host.leases.acquire({ chest: id }, { template, fill, player, keepWhile, onLoaded });
    if (outcome.ok) {
      this.#uses.get(outcome.value)?.openers.add(player);
      return { ok: true, value: outcome.value.main as string };
    }
    return (this.#unfilled.has(id) && this.#loot.checkTable(chest)) || outcome;
  }

  #isOpen(lease: ModuleLease): boolean {
    const hasOpen = ({ opened, ended }: Player): boolean => !ended && opened.has(lease.main ?? "");
    const openers = this.#uses.get(lease)?.openers ?? new Set<Player>();
    for (const player of openers) if (!hasOpen(player)) openers.delete(player);
    return openers.size > 0 || this.#host.players.active().some(hasOpen);
  }
}
