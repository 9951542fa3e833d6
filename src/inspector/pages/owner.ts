import type { OwnerReport, SavedOwners } from "../../server/inspection/saved-owners.ts";
import { type Address, linkTo } from "../address.ts";
import { type Content, type Html, html } from "../html.ts";
import { contents } from "./contents.ts";
import { editNotice } from "./forms.ts";
import { frame, type WebPage } from "./frame.ts";
import { mail } from "./mail.ts";
import { code, ownerForm } from "./parts.ts";
import { counted, number } from "./words.ts";

export async function ownerPage(
  owners: SavedOwners,
  owner: string,
  address: Address,
  readOnly: boolean,
): Promise<WebPage> {
  const { name, inventory, edit, item, page = 1 } = address;
  // The edit's result is fetched first, so that the report includes any change that the notice confirms.
  const result = edit === undefined ? undefined : await owners.editResult(owner, edit);
  const report = await owners.report(owner, { name, inventory, page, item });
  const { holdings, saved } = report;
  const letters = mail(holdings, saved?.inbox.parcels ?? []);
  const isKnown = saved !== undefined || (name === undefined && (letters.length > 0 || holdings.names.length > 0));
  const shown = saved && { ...address, inventory: saved.contents.inventory.id, page: saved.contents.items.page };
  const trail = [[owner, { owner }], ...(name === undefined ? [] : [[name, { owner, name }] as const])] as const;
  return frame({ title: owner, address, trail, status: isKnown ? 200 : 404, waiting: result && !result.outcome }, [
    html`<div class="heading">${heading(owner, report)}${ownerForm(owner)}</div>`,
    tabs(report, address),
    edit !== undefined && editNotice(result),
    saved && shown ? contents(saved.contents, shown, readOnly) : await nothingSaved(owners, owner, name),
    letters,
  ]);
}

function heading(owner: string, { inRoom, saved }: OwnerReport): Html {
  const inventory = saved?.contents.inventory;
  return html`<div><h1>${owner} ${saved && html`<span class="tag">${inRoom ? "in a room" : "offline"}</span>`}</h1>
    ${inventory && html`<p class="dim">${code(inventory.id)} · template ${inventory.template} · ${counted(inventory.itemCount, "item")} · as last saved</p>`}</div>`;
}

/** An extra inventory's inbox is listed only while it holds something, or is the page. */
function tabs({ holdings, saved }: OwnerReport, { owner, name, refresh }: Address): Content {
  const inInbox = saved !== undefined && saved.contents.inventory.id === saved.inbox.id;
  const tab = (text: Content, to: Address, on: boolean): Html =>
    html`<a class="chip ${on && "on"}" href="${linkTo({ owner, ...to, refresh })}">${text}</a>`;
  const all = [undefined, ...holdings.names].map((each) => {
    const inbox = each === name && saved?.inbox;
    const hasInbox = inbox && inbox.id !== "" && (name === undefined || inbox.items > 0 || inInbox);
    return [
      tab(each ?? "Main", { name: each }, each === name && !inInbox),
      hasInbox && tab(html`Inbox <b>${number(inbox.items)}</b>`, { name, inventory: inbox.id }, inInbox),
    ];
  });
  return (saved || holdings.names.length > 0) && html`<nav class="row" aria-label="Inventories">${all}</nav>`;
}

async function nothingSaved(owners: SavedOwners, owner: string, name: string | undefined): Promise<Content> {
  if (name !== undefined) return html`<p class="notice">This owner has no saved inventory of that name.</p>`;
  const others = (await owners.startingWith(owner)).map(
    (other) => html`<a class="chip" href="${linkTo({ owner: other })}">${other}</a>`,
  );
  return html`<p class="notice">Nobody has played under this owner id. Ids are case-sensitive.</p>
    ${others.length > 0 && html`<section><h2>Some owners whose ids start with it</h2><nav class="row">${others}</nav></section>`}`;
}
