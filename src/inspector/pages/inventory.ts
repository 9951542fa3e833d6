import type { InventoryReport } from "../../server/inspection/calls.ts";
import { type InventoryView, type ItemView, isBag, type Load } from "../../server/inspection/inventory-view.ts";
import type { Address } from "../address.ts";
import { type Html, html } from "../html.ts";
import { CELLS, drawContainer } from "./containers.ts";
import { editNotice, giveForm, removeForm } from "./forms.ts";
import { frame, type PageContext, type WebPage } from "./frame.ts";
import { itemDetails, itemsOnPage, itemTable, unavailableItems } from "./items.ts";
import { code, pager } from "./parts.ts";
import { counted, position, TYPE_NAMES, weight } from "./words.ts";

export async function inventoryPage({ rooms, address, listing, readOnly }: PageContext, id: string): Promise<WebPage> {
  const { roomId } = listing;
  const { edit, item, page = 1 } = address;
  // The edit's result is fetched first, so that the report includes any change that the notice confirms.
  const result = edit === undefined ? undefined : await rooms.ask(roomId, "editResult", edit);
  const report = await rooms.ask(roomId, "inventory", id, { page, item });
  const notice = edit !== undefined && editNotice(result);
  const title = report?.about.name ?? id;
  const trail = [
    [listing.name, { room: roomId }],
    [title, { room: roomId, inventory: id }],
  ] as const;
  const framing = { title, address, trail, waiting: result && !result.outcome };
  if (report)
    return frame(framing, [
      heading(report),
      notice,
      contents(report, { ...address, page: report.items.page }, readOnly),
    ]);
  const gone = html`<p class="notice">The room does not have this inventory now. A player's leaves with them, and a pile goes when it is empty.</p>`;
  return frame({ ...framing, status: result ? 200 : 404 }, [html`<h1>${title}</h1>`, notice, gone]);
}

function heading({ about, saved }: InventoryReport): Html {
  const { name, type, id, template, items } = about;
  return html`<div><h1>${name} <span class="tag">${TYPE_NAMES[type]}</span> ${!saved && html`<span class="tag">not saved</span>`}</h1>
    <p class="dim">${code(id)} · template ${template} · ${counted(items, "item")}${about.position && ` · at ${position(about.position)}`}</p></div>`;
}

function contents(report: InventoryReport, address: Address, readOnly: boolean): Html {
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
function drawing({ inventory, items, loads }: InventoryReport, address: Address): Html {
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
