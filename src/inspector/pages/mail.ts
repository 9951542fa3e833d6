import type { ArrivedParcel, Holdings, WaitingParcel } from "../../server/inspection/holdings.ts";
import { linkTo } from "../address.ts";
import { type Content, type Html, html } from "../html.ts";
import { code, table, time } from "./parts.ts";
import { number } from "./words.ts";

const MAX_ROWS = 50;
/** Of a list of items or of steps. */
const MAX_LENGTH = 300;

function text(content: string | undefined): Html {
  return html`<bdi class="message">${content}</bdi>`;
}

function shortened(content: string): Html {
  return text(content.length > MAX_LENGTH ? `${content.slice(0, MAX_LENGTH)}…` : content);
}

function stacks(items: readonly { readonly kind: string; readonly quantity: number }[]): Html {
  return shortened(items.map(({ kind, quantity }) => `${number(quantity)} × ${kind}`).join(", "));
}

function route({ direction, from, to, escrow }: WaitingParcel): Content {
  if (escrow !== undefined) return `Held by ${escrow}`;
  const link = (owner: string): Html => html`<a href="${linkTo({ owner })}">${owner}</a>`;
  if (direction === "deposit") return "Deposit";
  if (direction === "outgoing") return html`To ${link(to)}`;
  return from === undefined ? "Incoming" : html`From ${link(from)}`;
}

function section(title: string, headings: readonly string[], rows: readonly Content[][], unread = 0): Html[] {
  const more = unread + Math.max(0, rows.length - MAX_ROWS);
  if (rows.length + more === 0) return [];
  return [
    html`<section><h2>${title}</h2>${table(headings, rows.slice(0, MAX_ROWS), "")}
      ${more > 0 && html`<p class="dim">And ${number(more)} more. The command line's inspect lists them.</p>`}</section>`,
  ];
}

/** A section for each sort of mail that an owner has. */
export function mail({ parcels, moreParcels, grants, edits }: Holdings, arrived: readonly ArrivedParcel[]): Html[] {
  // A game may pass any whole number, and a Date holds less.
  const date = (at: number | undefined): Content =>
    at !== undefined && (new Date(at).toJSON()?.replace(/T(.{5}).*/, " $1 UTC") ?? "never");
  const inInbox = arrived.map(({ sentAt, returned, items, sender, note }) => [
    html`${time(sentAt)} ${returned && html`<span class="tag">returned</span>`}`,
    ...[stacks(items), text(sender), text(note)],
  ]);
  const underWay = parcels.map((parcel) => [
    ...[time(parcel.sentAt), route(parcel), stacks(parcel.items), text(parcel.sender), text(parcel.note)],
    ...[date(parcel.notBefore), date(parcel.returnAt)],
  ]);
  const waiting = [
    ...grants.map((grant) => ({ ...grant, type: "Grant", what: stacks(grant.items) })),
    ...edits.map((edit) => ({ ...edit, type: "Edit", what: shortened(JSON.stringify(edit.steps)) })),
  ].map(({ at, type, what, name = "Main", reason, key }) => [time(at), type, what, name, text(reason), code(key)]);
  return [
    ...section("Parcels in the inbox", ["Sent", "Items", "Sender", "Note"], inInbox),
    ...section(
      "Parcels under way",
      ["Sent", "Route", "Items", "Sender", "Note", "Not before", "Returns"],
      underWay,
      moreParcels,
    ),
    ...section("Grants and edits that wait", ["Stored", "Type", "What", "For", "Reason", "Key"], waiting),
  ];
}
