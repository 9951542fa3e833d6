import { MAIN, TRANSIT } from "../../catalog/built-in-templates.ts";
import type { Item } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Host } from "../../server/host/module.ts";
import type { Player } from "../../verbs/player.ts";
import type { SoldItem } from "./records.ts";

/** How many sales a player can take back, from all shops together. */
const MAX_SALES = 12;

interface Sale {
  readonly item: string;
  readonly shop: string;
  readonly price: number;
}

/** What each player has sold lies in an unsaved inventory until they leave, so that they can buy the same item back. */
export class SoldItems {
  readonly #host: Host;
  readonly #inventories = new Map<Player, string>();
  /** Those of players who have left. Deleting one can be refused, or undone. */
  readonly #abandoned = new Set<string>();

  constructor(host: Host) {
    this.#host = host;
    host.on("leave", (player) => {
      const id = this.#inventories.get(player);
      if (id !== undefined) this.#abandoned.add(id);
      this.#inventories.delete(player);
    });
    host.on("changes", (changes, cause) => {
      if (cause !== "undo") return;
      const used = new Set(this.#inventories.values());
      for (const { inventory } of changes) {
        if (!used.has(inventory) && host.stateOf(inventory)?.sales) this.#abandoned.add(inventory);
      }
    });
    host.on("tick", () => {
      for (const id of this.#abandoned) {
        if (host.reads.inventoryOf(id)) host.transact((tx) => tx.deleteInventory(id), { reason: "shopSell" });
        if (!host.reads.inventoryOf(id)) this.#abandoned.delete(id);
      }
    });
  }

  inventoryOf(player: Player): string | undefined {
    return this.#inventories.get(player);
  }

  of(player: Player, shopId: string): SoldItem[] {
    return this.#salesIn(this.#inventories.get(player))
      .filter(({ shop }) => shop === shopId)
      .map(({ item: id, price }) => {
        const { place, ...item } = this.#host.reads.item(id) as Item;
        return { ...item, price };
      });
  }

  /** Takes units from a player. Their oldest sale may go for good. */
  add(tx: Transaction, player: Player, sale: Sale, quantity: number): void {
    const parent = this.#inventories.get(player) ?? this.#host.newId();
    if (!tx.inventoryOf(parent)) {
      // It is the player's as far as bound items go.
      tx.createInventory(parent, TRANSIT, { belongsTo: player.inventory });
      this.#inventories.set(player, parent);
      this.#host.onRollback(tx, () => this.#inventories.delete(player));
    }
    const sales = this.#salesIn(parent);
    for (const { item } of sales.splice(0, sales.length + 1 - MAX_SALES)) tx.remove(item);
    // An empty slot, so that it merges with no earlier sale.
    let slot = 0;
    while (tx.itemAt({ parent, container: MAIN, slot })) slot++;
    const { id } = tx.move(sale.item, { parent, container: MAIN, slot }, { quantity })[0] as Item;
    this.#host.setState(tx, parent, { sales: [...sales, { ...sale, item: id }] });
  }

  /** An item that was bought back, or has expired, is no longer there. */
  #salesIn(parent: string | undefined): Sale[] {
    const sales = this.#host.stateOf<{ sales: Sale[] }>(parent)?.sales ?? [];
    return sales.filter(({ item }) => this.#host.reads.item(item)?.place.parent === parent);
  }
}
