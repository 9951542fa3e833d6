import { html } from "../html.ts";

/** It is in each page, and allowed by its hash, so the package has no file to serve. */
export const STYLES = html`
:root {
  color-scheme: light dark;
  --page: light-dark(#f4f5f7, #14161a); --card: light-dark(#fff, #1d2026); --well: light-dark(#eef0f3, #282c34);
  --line: light-dark(#dde0e5, #343943); --text: light-dark(#1c2027, #e4e7ec); --dim: light-dark(#5f6876, #9aa3b1);
  --link: light-dark(#2257c5, #8ab4ff); --good: light-dark(#17703c, #6fd397); --bad: light-dark(#b3261e, #ff9a91);
}
* { box-sizing: border-box; margin: 0; }
body { background: var(--page); color: var(--text); font: 14px/1.45 system-ui, sans-serif; }
header { display: flex; flex-wrap: wrap; gap: 8px; justify-content: space-between; align-items: center; padding: 10px 24px; background: var(--card); border-bottom: 1px solid var(--line); }
header nav { display: flex; flex-wrap: wrap; }
header nav a { color: inherit; }
header nav a + a::before { content: "/"; display: inline-block; margin: 0 8px; color: var(--dim); }
main { max-width: 1280px; margin: auto; padding: 24px; }
main, .stack, section, form, .holder { display: flex; flex-direction: column; gap: 12px; min-width: 0; }
main, .stack { gap: 16px; }
section, .counters div { padding: 16px; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
h1 { font-size: 22px; }
h2 { font-size: 15px; }
h2 .dim { margin-left: 4px; font-size: 13px; font-weight: 400; }
h1, h2, dd, header, .notice, .message { overflow-wrap: anywhere; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
code, pre { font: 12.5px/1.5 ui-monospace, monospace; }
pre { max-height: 260px; overflow: auto; padding: 8px 10px; background: var(--well); border-radius: 6px; }
time { white-space: nowrap; }
.dim, .empty, dt, th, small { color: var(--dim); }
.message { display: block; min-width: 140px; }
.empty { padding: 16px; text-align: center; }
.good { --tone: var(--good); }
.bad { --tone: var(--bad); }

.heading { display: flex; flex-wrap: wrap; gap: 12px; justify-content: space-between; align-items: center; }
.row { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; }
.row:empty { display: none; }
.wrap { display: flex; flex-wrap: wrap; gap: 12px 20px; align-items: start; }
.halves, .split { display: grid; gap: 16px; }
.halves { grid-template-columns: 1fr 2fr; }
.halves .scroll { max-height: 300px; }
.split { grid-template-columns: 1fr 320px; align-items: start; }
@media (max-width: 860px) {
  .halves, .split { grid-template-columns: 1fr; }
  header, main { padding: 12px; }
  aside:has(.facts) { order: -1; }
}
.scroll { max-width: 100%; overflow: auto; }

.counters { display: grid; grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)); gap: 12px; }
.counters dd { color: var(--dim); font-size: 13px; }
.counters b { display: block; color: var(--text); font-size: 24px; font-weight: 600; }
.facts { display: grid; grid-template-columns: auto 1fr; gap: 2px 12px; align-items: baseline; }
.chip { padding: 3px 11px; background: var(--card); border: 1px solid var(--line); border-radius: 99px; white-space: nowrap; }
a.chip { color: inherit; }
a.chip.on { background: var(--link); border-color: var(--link); color: var(--card); }
.tag, .notice { background: color-mix(in srgb, var(--tone, var(--dim)) 13%, var(--card)); }
.tag { padding: 2px 7px; border-radius: 5px; color: var(--tone, var(--dim)); font-size: 12px; font-weight: 400; vertical-align: middle; white-space: nowrap; }
.notice { padding: 10px 14px; border-left: 3px solid var(--tone, var(--dim)); border-radius: 6px; }

table { width: 100%; border-collapse: collapse; }
th { position: sticky; top: 0; background: var(--card); font-size: 12px; font-weight: 500; text-align: left; }
th, td { padding: 6px 16px 6px 0; vertical-align: baseline; }
th:last-child, td:last-child { padding-right: 0; }
td { border-top: 1px solid var(--line); }
.number { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }

label { display: grid; gap: 3px; color: var(--dim); font-size: 13px; }
input, select, button { min-width: 0; padding: 6px 10px; background: var(--card); border: 1px solid var(--line); border-radius: 6px; color: var(--text); font: 14px/1.45 system-ui, sans-serif; }
button { cursor: pointer; font-weight: 500; }
button.good, button.bad { background: var(--tone); border-color: var(--tone); color: var(--card); }
.search { flex: 0 1 440px; flex-direction: row; gap: 6px; }
.search input { flex: 1; }

.defs { position: absolute; width: 0; height: 0; }
.bag { padding: 10px 12px 12px; border: 1px solid var(--line); border-radius: 8px; gap: 6px; }
.bag h2 { font-size: 14px; }
.bag.on { border-color: var(--link); }
figure { min-width: 0; }
figure .scroll { max-height: 80vh; }
figure svg { display: block; }
figcaption { margin-bottom: 4px; font-size: 13px; }
.cell { fill: var(--well); }
.slots { display: flex; flex-wrap: wrap; gap: 4px; }
.slots small { display: block; width: 68px; overflow: hidden; font-size: 11px; text-align: center; text-overflow: ellipsis; }
.slot { display: block; width: 68px; height: 60px; background: var(--well); border-radius: 5px; }
.slot a { display: block; height: 100%; background: var(--fill); border: 1px solid var(--edge); border-radius: 5px; }
.item { --fill: light-dark(hsl(var(--hue) 70% 90%), hsl(var(--hue) 30% 26%)); --edge: hsl(var(--hue) 40% 58%); color: var(--text); }
.item:hover, .item:focus-visible, .item.on { --edge: var(--text); text-decoration: none; }
.item path { fill: var(--fill); stroke: var(--fill); stroke-width: 2; stroke-linejoin: round; }
.item path.edge { stroke: var(--edge); stroke-width: 4; }
.item.on path.edge { stroke-width: 6; }
.slot a.on { box-shadow: inset 0 0 0 1px var(--edge); }
.face { display: flex; flex-direction: column; justify-content: space-between; height: 100%; padding: 5px; font-size: 11px; line-height: 12px; }
.face span { overflow: hidden; overflow-wrap: anywhere; }
.face b { overflow: hidden; flex: none; text-align: right; text-overflow: ellipsis; }
.tint0 { --hue: 215; } .tint1 { --hue: 30; } .tint2 { --hue: 140; } .tint3 { --hue: 280; }
.tint4 { --hue: 52; } .tint5 { --hue: 180; } .tint6 { --hue: 350; } .tint7 { --hue: 90; }
`;
