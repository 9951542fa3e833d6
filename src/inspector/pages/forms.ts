import { randomUUID } from "node:crypto";
import { LIMITS } from "../../catalog/limits.ts";
import type { Contents, EditResult } from "../../server/inspection/calls.ts";
import { type InventoryView, type ItemView, isBag, itemsOf } from "../../server/inspection/inventory-view.ts";
import { type Address, linkTo } from "../address.ts";
import { type Content, type Html, html } from "../html.ts";
import { NOTE_LENGTH } from "../read-edit.ts";
import { hidden, time } from "./parts.ts";
import { counted } from "./words.ts";

function form(address: Address, verb: string, fields: Content, button: Html): Html {
  const { room, owner, name, inventory, page, refresh } = address;
  // A reload would wipe what is being typed.
  if (refresh) {
    return html`<p class="dim"><a href="${linkTo({ ...address, refresh: undefined })}">Stop auto-refresh</a> to ${verb} items.</p>`;
  }
  return html`<form method="post" action="${linkTo({ room, owner, name, inventory, page })}" autocomplete="off">
    ${hidden({ verb, nonce: randomUUID() })}${fields}
    <label>Note for the history <input name="note" maxlength="${NOTE_LENGTH}" placeholder="Optional"></label>
    ${button}</form>`;
}

function quantityField(value: number, max: number): Html {
  return html`<label>Quantity <input type="number" name="quantity" value="${value}" min="1" max="${max}" required></label>`;
}

export function giveForm({ inventory, kinds }: Contents, address: Address): Html {
  const group = ({ id, containers }: InventoryView | ItemView, label: string, prefix: string): Html =>
    html`<optgroup label="${label}">${containers.map(
      ({ name }) => html`<option value="${JSON.stringify({ parent: id, container: name })}">${prefix}${name}</option>`,
    )}</optgroup>`;
  const bags = itemsOf(inventory).filter(isBag);
  const places = [
    group(inventory, "Inventory", ""),
    ...bags.map((bag) => group(bag, `${bag.name} (${bag.id})`, `${bag.name}: `)),
  ];
  const fields = html`<label>Kind <input name="kind" list="kinds" required></label>
    <datalist id="kinds">${kinds.map(({ kind, name }) => html`<option value="${kind}">${name}</option>`)}</datalist>
    ${quantityField(1, LIMITS.stack)}
    <label>Into <select name="to"><option value="">Wherever it fits</option>${places}</select></label>
    <label>State, as JSON <input name="state" maxlength="${LIMITS.stateBytes}" placeholder="Optional"></label>`;
  return html`<section><h2>Give</h2>${form(address, "give", fields, html`<button class="good">Give</button>`)}</section>`;
}

/** `inside` is the number of items in it, at any depth. */
export function removeForm({ id, quantity }: ItemView, inside: number, address: Address): Html {
  const fields = html`${hidden({ item: id, inside })}${quantityField(quantity, quantity)}`;
  const button = html`<button class="bad">Remove${inside > 0 && `, with the ${counted(inside, "item")} inside`}</button>`;
  return form(address, "remove", fields, button);
}

export function editNotice(result: EditResult | undefined): Html {
  const notice = (tone: string, text: Content): Html =>
    html`<p class="notice ${tone}" role="status">${text} <span class="dim">${result && time(result.at)}</span></p>`;
  if (!result) return notice("bad", "There is no record of this change. Check the history before you repeat it.");
  const { outcome } = result;
  if (!outcome) return notice("", "The change is under way but not saved yet, and may still fail. Do not repeat it.");
  if (outcome.ok) return notice("good", outcome.value);
  return notice("bad", html`Refused with <b>${outcome.code}</b>: ${outcome.message}`);
}
