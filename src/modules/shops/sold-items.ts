import { MAIN, TRANSIT } from "../../catalog/built-in-templates.ts";
import type { Item } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Host } from "../../server/host/module.ts";
import type { Player } from "../../verbs/player.ts";
import type { SoldItem } from "./records.ts";

/** How many sales a player can take back, from all shops together. */
const MAX_SALES = 12;

/** What was sold, as it was then. */
interface Sale extends Pick<Item, "id" | "kind" | "quantity"> {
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
    const { reads } = this.#host;
    const currency = reads.catalog.shop(shopId)?.currency;
    // A sale pays new units, and buying back would take old ones.
    if (currency && reads.catalog.fragmentsOf(currency).some(([{ endsWhenDue }]) => endsWhenDue)) return [];
    return this.#salesIn(this.#inventories.get(player))
      .filter(({ shop }) => shop === shopId)
      .map(({ id, price }) => {
        const [{ place, ...item }, parts] = [reads.item(id) as Item, reads.partsOf(id)];
        return { ...item, ...(parts.length > 0 && { parts }), price };
      });
  }

  /** Takes units from a player. Their oldest sale may go for good. */
  add(tx: Transaction, player: Player, sale: Sale): void {
    const parent = this.#inventoryFor(tx, player);
    const sales = this.#salesIn(parent).slice(1 - MAX_SALES);
    // With it goes whatever time has made of other sales, such as the parts of a rental that has ended.
    for (const { id } of tx.itemsIn({ parent })) if (!sales.some((each) => each.id === id)) tx.remove(id);
    // An empty slot, so that it merges with no earlier sale.
    let slot = 0;
    while (tx.itemAt({ parent, container: MAIN, slot })) slot++;
    const { id } = tx.move(sale.id, { parent, container: MAIN, slot }, { quantity: sale.quantity })[0] as Item;
    this.#host.setState(tx, parent, { sales: [...sales, { ...sale, id }] });
  }

  /** One whose making was undone is gone, and its id cannot be used again. */
  #inventoryFor(tx: Transaction, player: Player): string {
    const known = this.#inventories.get(player);
    if (known !== undefined && tx.inventoryOf(known)) return known;
    // It is the player's as far as bound items go.
    const { id } = tx.createInventory(this.#host.newId(), TRANSIT, { belongsTo: player.inventory });
    this.#inventories.set(player, id);
    // After a rollback the id goes to whatever is made next.
    this.#host.onRollback(tx, () => this.#inventories.delete(player));
    return id;
  }

  /** Leaves out what was bought back, and what is no longer what its price was paid for, as after spoiling. */
  #salesIn(parent: string | undefined): Sale[] {
    return (this.#host.stateOf<{ sales: Sale[] }>(parent)?.sales ?? []).filter(({ id, kind, quantity }) => {
      const item = this.#host.reads.item(id);
      return item?.place.parent === parent && item?.kind === kind && item.quantity === quantity;
    });
  }
}
