import { INVENTORY_TYPES, type InventoryType, type RoomReport } from "../../server/inspection/calls.ts";
import { type Address, linkTo } from "../address.ts";
import { type Content, type Html, html } from "../html.ts";
import { counters, refusalCodes } from "./counters.ts";
import { frame, type PageContext, type WebPage } from "./frame.ts";
import { code, pager, searchForm, table, time } from "./parts.ts";
import { number, position, TYPE_NAMES, weight } from "./words.ts";

export async function roomPage({ rooms, address, listing }: PageContext): Promise<WebPage> {
  const { search = "", type, page = 1 } = address;
  const { name, roomId, processId } = listing;
  const report = await rooms.ask(roomId, "room", { search, type, page });
  return frame(
    { title: name, address, trail: [[name, { room: roomId }]] },
    html`<div class="heading">
      <div><h1>${name}</h1><p class="dim">Room ${code(roomId)} in process ${code(processId)}</p></div>
      ${searchForm(address, "Owner, session, chest, template, kind or id")}
    </div>
    ${counters(report.stats)}
    <div class="halves">${players(report, address)}${refusals(report, address)}</div>
    ${inventories(report, address)}`,
  );
}

function open({ room, refresh }: Address, inventory: string, text: Content): Html {
  return html`<a href="${linkTo({ room, inventory, refresh })}">${text}</a>`;
}

function players({ players }: RoomReport, address: Address): Html {
  const rows = players.rows.map(({ sessionId, owner, inventory, inbox, connected }) => [
    html`${open(address, inventory, owner ?? "Not saved")} ${!connected && html`<span class="tag bad">dropped</span>`}`,
    code(sessionId),
    open(address, inbox, "Inbox"),
  ]);
  const more = players.total - rows.length;
  return html`<section><h2>Players</h2>
    ${table(["Owner", "Session", ""], rows, address.search ? "No player matches." : "Nobody is here.")}
    ${more > 0 && html`<p class="dim">And ${number(more)} more. Search to find them.</p>`}</section>`;
}

function refusals({ refusals, stats }: RoomReport, { room, refresh }: Address): Html {
  const rows = refusals.map(({ at, sessionId, verb, code: refusal, message, times }) => [
    time(at),
    html`<a href="${linkTo({ room, refresh, search: sessionId })}">${code(sessionId)}</a>`,
    verb,
    html`<b>${refusal}</b>${times > 1 && ` × ${number(times)}`} <span class="dim message">${message}</span>`,
  ]);
  return html`<section><h2>Recent refusals</h2><div class="row">${refusalCodes(stats)}</div>
    ${table(["When", "Session", "Verb", "Refusal"], rows, "No request has been refused.")}</section>`;
}

function inventories({ inventories, types }: RoomReport, address: Address): Html {
  const filter = (type: InventoryType | undefined, name: string, count: number): Html =>
    html`<a class="chip ${type === address.type && "on"}" href="${linkTo({ ...address, type, page: undefined })}">${name} <b>${number(count)}</b></a>`;
  const all = Object.values(types).reduce((sum, count) => sum + count);
  const rows = inventories.rows.map((row) => [
    open(address, row.id, row.name),
    TYPE_NAMES[row.type],
    code(row.id),
    row.template,
    row.position && position(row.position),
    number(row.items),
    weight(row.weight),
  ]);
  return html`<section><h2>Inventories</h2>
    <nav class="row" aria-label="Types">${filter(undefined, "All", all)}
      ${INVENTORY_TYPES.map((type) => types[type] > 0 && filter(type, TYPE_NAMES[type], types[type]))}</nav>
    ${table(["Name", "Type", "Id", "Template", "Position", "#Items", "#Weight"], rows, "No inventory was found.")}
    ${pager(address, inventories)}</section>`;
}
