import { pageOf } from "../../server/inspection/page.ts";
import { type Address, linkTo } from "../address.ts";
import { type Content, html } from "../html.ts";
import type { LiveRoom, Rooms } from "../rooms.ts";
import { TIMED_OUT } from "../within.ts";
import { refusalsIn } from "./counters.ts";
import { frame, type WebPage } from "./frame.ts";
import { code, ownerForm, pager, searchForm, table, time } from "./parts.ts";
import { counted, number } from "./words.ts";

/** Only a room itself knows whether it has the plugin, so this is also how many are asked at once. */
const ROOMS = 100;

const HEADINGS = ["Room", "Id", "Process", "Created", "#Players", "#Items", "#Requests", "#Refused", "#Backlog"];

export async function roomListPage(rooms: Rooms, address: Address, findsOwners: boolean): Promise<WebPage> {
  const search = address.search?.toLowerCase() ?? "";
  const matching = (await rooms.listings()).filter(({ name, roomId, processId }) =>
    [name, roomId, processId].some((text) => text.toLowerCase().includes(search)),
  );
  const page = pageOf(matching, address.page ?? 1, ROOMS);
  const live = await rooms.withPlugin(page.rows);
  const others = page.rows.length - live.length;
  const rows = live.map((room) => row(room, address));
  return frame(
    { title: "Rooms", address },
    html`${findsOwners && html`<section><div class="heading"><h2>Saved players, online or not</h2>${ownerForm()}</div></section>`}
    <div class="heading"><h1>Rooms</h1>${searchForm(address, "Name, room id or process id")}</div>
    <section>${table(HEADINGS, rows, "No open room with an InventoryPlugin was found.")}${pager(address, page)}</section>
    ${others > 0 && html`<p class="dim">Not shown: ${counted(others, "room")} without the plugin.</p>`}`,
  );
}

function row({ listing, stats }: LiveRoom, { refresh }: Address): Content[] {
  const { name, roomId, processId, createdAt } = listing;
  const about = [
    html`<a href="${linkTo({ room: roomId, refresh })}">${name}</a>`,
    code(roomId),
    code(processId),
    createdAt && time(new Date(createdAt).getTime()),
  ];
  if (stats === TIMED_OUT) return [...about, html`<span class="tag bad">no answer</span>`, "", "", "", ""];
  return [...about, ...[stats.players, stats.items, stats.requests, refusalsIn(stats), stats.backlog].map(number)];
}
