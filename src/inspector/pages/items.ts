import type { Contents } from "../../server/inspection/calls.ts";
import { type ItemView, itemsOf, quickSlotLabels } from "../../server/inspection/inventory-view.ts";
import { type Address, linkTo } from "../address.ts";
import { type Content, type Html, html } from "../html.ts";
import { code, table } from "./parts.ts";
import { number, placeText } from "./words.ts";

/** Of each field in the table. The chosen item shows all of it. */
const STATE_LENGTH = 80;

export function itemsOnPage({ inventory, items }: Contents): ItemView[] {
  const onPage = new Set(items.rows);
  return itemsOf(inventory).filter(({ id }) => onPage.has(id));
}

export function itemTable(report: Contents, address: Address): Html {
  const where = locator(report);
  const rows = itemsOnPage(report).map((item) => [
    html`<a href="${linkTo({ ...address, item: item.id, edit: undefined })}">${item.name}</a> ${shortcuts(report, item)}
      <span class="dim message">${item.kind}</span>`,
    number(item.quantity),
    where(item),
    Object.entries(item.state).map(([field, value]) => {
      const text = `${field}: ${JSON.stringify(value)}`;
      return html`<code class="message">${text.slice(0, STATE_LENGTH)}${text.length > STATE_LENGTH && "…"}</code>`;
    }),
  ]);
  return html`<section><h2>Items</h2>${table(["Item", "#Quantity", "Place", "State"], rows, "It is empty.")}</section>`;
}

export function itemDetails(report: Contents, item: ItemView, form: Content): Html {
  const facts = {
    Id: code(item.id),
    Kind: code(item.kind),
    Quantity: number(item.quantity),
    Place: locator(report)(item),
  };
  return html`<section><h2>${item.name} ${shortcuts(report, item)}</h2>
    <dl class="facts">${Object.entries(facts).map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
    ${Object.keys(item.state).length > 0 && html`<pre>${JSON.stringify(item.state, null, 2)}</pre>`}
    ${form}</section>`;
}

export function unavailableItems({ unavailable }: Contents): Content {
  const rows = unavailable.map(({ id, kind, quantity }) => [code(id), kind, number(quantity)]);
  return (
    rows.length > 0 &&
    html`<section><h2>Kept in the store</h2><p class="dim">The catalog cannot read these.</p>
      ${table(["Id", "Kind", "#Quantity"], rows, "")}</section>`
  );
}

function locator({ inventory }: Contents): (item: ItemView) => string {
  const bags = new Map(itemsOf(inventory).map(({ id, name }) => [id, `${name}: `]));
  return ({ place }) => `${bags.get(place.parent) ?? ""}${placeText(place)}`;
}

function shortcuts({ inventory }: Contents, { id }: ItemView): Html[] {
  const labels = [...(inventory.hand === id ? ["in hand"] : []), ...quickSlotLabels(inventory, id)];
  return labels.map((text) => html`<span class="tag">${text}</span> `);
}
