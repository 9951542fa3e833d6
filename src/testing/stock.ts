import type { InventoryEngine, Item, Kind, TargetPlace, Transaction } from "colyseus-inventory";

/** By kind: a quantity, or for one bag what is in it. */
export type Stock = { readonly [Each in Kind]?: number | Stock };

/** Makes items in one transaction, and throws if they do not fit. Returns the first stack of each kind, at any depth. */
export function stock(engine: Pick<InventoryEngine, "transact">, to: TargetPlace, items: Stock): Record<Kind, Item> {
  const made = new Map<string, string>();
  const fill = (tx: Transaction, place: TargetPlace, wanted: Stock): void => {
    for (const [kind, entry] of Object.entries(wanted) as [Kind, number | Stock][]) {
      const { id } = tx.add(kind, place, { quantity: typeof entry === "number" ? entry : 1 })[0] as Item;
      if (!made.has(kind)) made.set(kind, id);
      if (typeof entry !== "number") fill(tx, { parent: id }, entry);
    }
  };
  const outcome = engine.transact((tx) => {
    fill(tx, to, items);
    return Object.fromEntries([...made].map(([kind, id]) => [kind, tx.item(id) as Item]));
  });
  if (!outcome.ok) throw new Error(`The items could not be made (${outcome.code}). ${outcome.message}`);
  return outcome.value as Record<Kind, Item>;
}
