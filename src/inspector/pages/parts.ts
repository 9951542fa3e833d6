import type { Page } from "../../server/inspection/calls.ts";
import { type Address, linkTo } from "../address.ts";
import { type Content, type Html, html } from "../html.ts";
import { ago, number } from "./words.ts";

/** A heading that starts with `#` is that of a column of numbers. */
export function table(headings: readonly string[], rows: readonly (readonly Content[])[], ifEmpty: string): Html {
  if (rows.length === 0) return html`<p class="empty">${ifEmpty}</p>`;
  const classes = headings.map((heading) => heading.startsWith("#") && html` class="number"`);
  const head = headings.map((heading, column) => html`<th${classes[column]}>${heading.replace(/^#/, "")}</th>`);
  const body = rows.map((row) => html`<tr>${row.map((cell, column) => html`<td${classes[column]}>${cell}</td>`)}</tr>`);
  return html`<div class="scroll"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export function pager(address: Address, { page, pages }: Page<unknown>): Content {
  const step = (name: string, to: number): Html =>
    to < 1 || to > pages || to === page
      ? html`<span class="chip dim">${name}</span>`
      : html`<a class="chip" href="${linkTo({ ...address, item: undefined, edit: undefined, page: to })}">${name}</a>`;
  return (
    pages > 1 &&
    html`<nav class="row" aria-label="Pages">${step("First", 1)}${step("Previous", page - 1)}
      <span>Page ${number(page)} of ${number(pages)}</span>${step("Next", page + 1)}${step("Last", pages)}</nav>`
  );
}

export function hidden(fields: Readonly<Record<string, string | number | undefined>>): Content {
  return Object.entries(fields).map(
    ([name, value]) => value !== undefined && html`<input type="hidden" name="${name}" value="${value}">`,
  );
}

export function searchForm({ room, refresh, search }: Address, hint: string): Html {
  return html`<form class="search" role="search">${hidden({ room, refresh })}
    <input type="search" name="search" value="${search}" placeholder="${hint}" aria-label="${hint}">
    <button>Search</button></form>`;
}

export function ownerForm(owner?: string): Html {
  return html`<form class="search"><input name="owner" value="${owner}" placeholder="Owner id" aria-label="Owner id" required>
    <button>Look up</button></form>`;
}

export function time(at: number): Html {
  return html`<time title="${new Date(at).toISOString()}">${ago(at)}</time>`;
}

export function code(text: string | number): Html {
  return html`<code>${text}</code>`;
}
