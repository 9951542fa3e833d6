import { type ReactNode, useState } from "react";
import { settingsOf } from "../../catalog/fragment.ts";
import { bound } from "../../catalog/fragments/bound.ts";
import { type Refusal, refusal } from "../../engine/outcome.ts";
import type { Item } from "../../engine/records.ts";
import { DropZone } from "../components/drop-zone.tsx";
import { ItemTile } from "../components/item-tile.tsx";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useUi, useWords } from "../ui/context.ts";

const NOT_OWN = refusal("not_accepted", "Only what is in the player's inventory can be listed.");
const BOUND = refusal("bound", "A bound item cannot be listed.");

/** An item is dragged here or, where the inventory is out of view, chosen from a list. */
export function SellForm(): ReactNode {
  const [ui, words] = [useUi(), useWords()];
  const { inventory } = ui;
  const { market } = inventory;
  const [{ id, quantity, price }, setDraft] = useState({ id: "", quantity: "", price: "" });
  const [listed, setListed] = useState("");
  const check = (item: Item): Refusal | undefined => {
    if (inventory.inventoryOf(item.id)?.id !== inventory.id) return NOT_OWN;
    const definition = ui.definitionOf(item);
    return definition && settingsOf(definition, bound) ? BOUND : undefined;
  };
  const items = useInventorySelector(() => inventory.items(inventory.id)).filter((item) => !check(item));
  const pending = useInventorySelector(() => inventory.isPending(id));
  const item = items.find((each) => each.id === id);
  const choose = (chosen: string): void => {
    setDraft({ id: chosen, quantity: String(inventory.item(chosen)?.quantity ?? ""), price: "" });
    setListed("");
  };
  const list = async (): Promise<void> => {
    if (!item || pending) return;
    const options = { price: Number(price), quantity: Number(quantity) };
    if (!(await ui.report(item, market.list(id, options), "drop")).ok) return;
    choose("");
    setListed(words.marketListed(words.marketStack(ui.nameOf(item), options.quantity)));
  };
  const field = (name: "quantity" | "price", label: string, value: string, max: number | undefined): ReactNode => (
    <label>
      {label}
      <input
        type="number"
        inputMode="numeric"
        required
        min={1}
        max={max}
        disabled={!item}
        value={item ? value : ""}
        onChange={({ currentTarget }) => setDraft({ id, quantity, price, [name]: currentTarget.value })}
      />
    </label>
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void list();
      }}
    >
      <DropZone label={words.marketSell} check={check} onDrop={(dropped) => choose(dropped.id)}>
        {item ? <ItemTile item={item} /> : words.marketChoose}
      </DropZone>
      <select
        aria-label={words.marketItem}
        value={item?.id ?? ""}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        <option value="" />
        {items.map((each) => (
          <option key={each.id} value={each.id}>
            {words.marketStack(ui.nameOf(each), each.quantity)}
          </option>
        ))}
      </select>
      <div className="inventory-market-bar">
        {field("quantity", words.amount, quantity, item?.quantity)}
        {field("price", words.marketPrice, price, market.terms()?.maxPrice)}
      </div>
      <p role="status">
        {item && Number(price) >= 1 ? words.marketPayout(market.payout(Math.floor(Number(price)))) : listed}
      </p>
      <button type="submit" className="inventory-button" disabled={!item} aria-disabled={!item || pending}>
        {words.marketList}
      </button>
    </form>
  );
}
