import { STATUS_CODES } from "node:http";
import type { IRoomCache } from "@colyseus/core";
import { type Address, linkTo } from "../address.ts";
import { type Content, type Html, html } from "../html.ts";
import type { HttpError } from "../http/http-error.ts";
import type { Rooms } from "../rooms.ts";
import { STYLES } from "./styles.ts";

const REFRESH_SECONDS = 3;

export interface WebPage {
  readonly status: number;
  readonly document: Html;
}

/** What a page about one room is made from. */
export interface PageContext {
  readonly rooms: Rooms;
  readonly address: Address;
  readonly listing: IRoomCache;
  readonly readOnly: boolean;
}

interface Framing {
  readonly title: string;
  /** Without one, the page cannot refresh itself. */
  readonly address?: Address;
  /** The breadcrumbs, from the list of rooms. */
  readonly trail?: readonly (readonly [name: string, address: Address])[];
  readonly status?: number;
  /** Reloads even if the reader has not asked for that. */
  readonly waiting?: boolean;
}

export function frame({ title, address, trail = [], status = 200, waiting }: Framing, content: Content): WebPage {
  const refresh = address?.refresh;
  const seconds = refresh ?? (waiting && REFRESH_SECONDS);
  const toggle = linkTo({ ...address, refresh: refresh ? undefined : REFRESH_SECONDS });
  const document = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${seconds && html`<meta http-equiv="refresh" content="${seconds}">`}
<title>${title} · Inventory inspector</title>
<style>${STYLES}</style>
</head>
<body>
<header>
  <nav aria-label="Breadcrumbs">
    <a href="${linkTo({ refresh })}"><b>Inventory inspector</b></a>
    ${trail.map(([name, to]) => html`<a href="${linkTo({ ...to, refresh })}">${name}</a>`)}
  </nav>
  ${address && html`<a class="chip ${refresh && "on"}" href="${toggle}">Auto-refresh: ${refresh ? `${refresh} s` : "off"}</a>`}
</header>
<main>${content}</main>
</body>
</html>`;
  return { status, document };
}

export function errorPage({ status, message }: HttpError, { edit }: Address): WebPage {
  const title = STATUS_CODES[status] ?? "Error";
  return frame(
    { title, status },
    html`<h1>${title}</h1><p class="notice bad">${message}</p>
    ${edit && html`<p>The change may have been saved. Check the history before you repeat it.</p>`}`,
  );
}
