import type { Contents } from "../../server/inspection/calls.ts";
import { type InventoryView, type ItemView, isBag, type Load } from "../../server/inspection/inventory-view.ts";
import type { Address } from "../address.ts";
import { type Html, html } from "../html.ts";
import { CELLS, drawContainer } from "./containers.ts";
import { giveForm, removeForm } from "./forms.ts";
import { itemDetails, itemsOnPage, itemTable, unavailableItems } from "./items.ts";
import { pager } from "./parts.ts";
import { weight } from "./words.ts";

/** An inventory's drawing, items and forms, whether it comes from a room or from the store. */
export function contents(report: Contents, address: Address, readOnly: boolean): Html {
  const chosen = itemsOnPage(report).find(({ id }) => id === address.item);
  const hint = address.item
    ? "That item is no longer here."
    : `Choose an item to see ${readOnly ? "" : "or remove "}it.`;
  const details = chosen
    ? itemDetails(report, chosen, !readOnly && removeForm(chosen, report.loads[chosen.id]?.itemCount ?? 0, address))
    : html`<section><p class="dim">${hint}</p></section>`;
  const canGive = !readOnly && report.inventory.containers.length > 0;
  return html`${pager(address, report.items)}<div class="split">
    <div class="stack"><section>${CELLS}${drawing(report, address)}</section>${itemTable(report, address)}${unavailableItems(report)}</div>
    <aside class="stack">${details}${canGive && giveForm(report, address)}</aside></div>`;
}

/** The inventory's containers, with each bag's drawn inside its parent's. */
function drawing({ inventory, items, loads }: Contents, address: Address): Html {
  const onPage = new Set(items.rows);
  const draw = ({ id, containers }: InventoryView | ItemView, name: string, load: Load): Html => {
    const figures = containers.map((container) => drawContainer(container, onPage, address));
    const bags = containers.flatMap((container) => container.items).filter(isBag);
    const nested = bags.map((bag) => draw(bag, bag.name, loads[bag.id] as Load));
    return html`<div class="holder ${id !== inventory.id && "bag"} ${id === address.item && "on"}">
      <h2>${name} <span class="dim">${weight(load.weight, load.maxWeight)}</span></h2>
      <div class="wrap">${figures}</div>${bags.length > 0 && html`<div class="wrap">${nested}</div>`}</div>`;
  };
  return draw(inventory, "Inventory", inventory);
}
