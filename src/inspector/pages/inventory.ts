import type { HolderView, InventoryReport } from "../../server/inspection/calls.ts";
import type { Address } from "../address.ts";
import { type Html, html } from "../html.ts";
import { CELLS, drawContainer } from "./containers.ts";
import { editNotice, giveForm, removeForm } from "./forms.ts";
import { frame, type Visit, type WebPage } from "./frame.ts";
import { itemDetails, itemTable, unavailableItems } from "./items.ts";
import { code, pager } from "./parts.ts";
import { counted, position, TYPE_NAMES, weight } from "./words.ts";

export async function inventoryPage({ rooms, address, listing, readOnly }: Visit, id: string): Promise<WebPage> {
  const { roomId } = listing;
  const { edit, item, page = 1 } = address;
  // In this order, what the notice says is done is also drawn.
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
  const chosen = report.items.rows.find(({ id }) => id === address.item);
  const hint = address.item
    ? "That item is no longer here."
    : `Choose an item to see ${readOnly ? "" : "or remove "}it.`;
  const details = chosen
    ? itemDetails(report, chosen, !readOnly && removeForm(chosen, address))
    : html`<section><p class="dim">${hint}</p></section>`;
  const canGive = !readOnly && report.holders.some(({ containers }) => containers.length > 0);
  return html`${pager(address, report.items)}<div class="split">
    <div class="stack"><section>${CELLS}${drawing(report, address)}</section>${itemTable(report, address)}${unavailableItems(report)}</div>
    <aside class="stack">${details}${canGive && giveForm(report, address)}</aside></div>`;
}

/** The inventory's containers, with each bag's drawn within those of what holds it. */
function drawing({ holders, items }: InventoryReport, address: Address): Html[] {
  const bags = groupBy(holders, ({ parent }) => parent);
  const members = groupBy(items.rows, ({ place }) => place.parent);
  const draw = ({ id, name, parent, containers, ...load }: HolderView): Html => {
    const figures = containers.map((container) => {
      const inside = members.get(id)?.filter(({ place }) => place.container === container.name) ?? [];
      return drawContainer(container, inside, address);
    });
    return html`<div class="holder ${parent && "bag"} ${id === address.item && "on"}">
      <h2>${name} <span class="dim">${weight(load.weight, load.maxWeight)}</span></h2>
      <div class="wrap">${figures}</div>${bags.has(id) && html`<div class="wrap">${bags.get(id)?.map(draw)}</div>`}</div>`;
  };
  return (bags.get(undefined) ?? []).map(draw);
}

function groupBy<Row, Key>(rows: readonly Row[], keyOf: (row: Row) => Key): Map<Key, Row[]> {
  const groups = new Map<Key, Row[]>();
  for (const row of rows) {
    const group = groups.get(keyOf(row));
    if (group) group.push(row);
    else groups.set(keyOf(row), [row]);
  }
  return groups;
}
