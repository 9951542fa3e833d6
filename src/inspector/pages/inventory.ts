import type { InventoryReport } from "../../server/inspection/calls.ts";
import { type Html, html } from "../html.ts";
import { contents } from "./contents.ts";
import { editNotice } from "./forms.ts";
import { frame, type PageContext, type WebPage } from "./frame.ts";
import { code } from "./parts.ts";
import { counted, position, TYPE_NAMES } from "./words.ts";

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
