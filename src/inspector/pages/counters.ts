import type { InventoryStats } from "../../server/stats/tally.ts";
import { type Html, html } from "../html.ts";
import { number } from "./words.ts";

export function refusalsIn({ refusals }: InventoryStats): number {
  return Object.values(refusals).reduce((sum, count) => sum + count, 0);
}

export function counters(stats: InventoryStats): Html {
  const { saves, failedSaves, saveRetries, saveMs, longestSaveMs } = stats;
  const tiles = [
    ["Players", number(stats.players)],
    [
      "Items",
      number(stats.items),
      `in ${number(stats.inventories)} ${stats.inventories === 1 ? "inventory" : "inventories"}`,
    ],
    ["Requests", number(stats.requests), `${number(refusalsIn(stats))} refused`],
    ["Saves", number(saves), `${number(failedSaves)} failed, ${number(saveRetries)} resent`],
    ["Mean save time", `${number(saveMs / (saves + failedSaves || 1))} ms`, `longest ${number(longestSaveMs)} ms`],
    ["Backlog", number(stats.backlog), "unsaved transactions"],
  ];
  return html`<dl class="counters">${tiles.map(
    ([name, value, detail]) => html`<div><dt>${name}</dt><dd><b>${value}</b> ${detail}</dd></div>`,
  )}</dl>`;
}

/** The codes that have come up, the commonest first. */
export function refusalCodes({ refusals }: InventoryStats): Html[] {
  return Object.entries(refusals)
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1])
    .map(([code, count]) => html`<span class="tag bad">${code} <b>${number(count)}</b></span>`);
}
