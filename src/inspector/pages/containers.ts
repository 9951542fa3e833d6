import type { GridDefinition, Size } from "../../catalog/definitions.ts";
import { footprint } from "../../catalog/shape.ts";
import type { ContainerView, ItemView } from "../../server/inspection/inventory-view.ts";
import { type Address, linkTo } from "../address.ts";
import { type Content, type Html, html } from "../html.ts";
import { counted, number } from "./words.ts";

// Grids are SVG because its attributes place things, and the content security policy allows no `style` attribute.
const CELL = 60;
const TINTS = 8;
/** A longer slot list is drawn without its empty slots. */
const MAX_SLOTS = 60;

/** The pattern that all of a page's grids are filled with. */
export const CELLS = html`<svg class="defs" aria-hidden="true"><pattern id="cells" width="${CELL}" height="${CELL}" patternUnits="userSpaceOnUse">
  <rect class="cell" x="1" y="1" width="${CELL - 2}" height="${CELL - 2}" rx="4"/></pattern></svg>`;

/** It draws only the items whose ids are `onPage`. */
export function drawContainer(container: ContainerView, onPage: ReadonlySet<string>, address: Address): Html {
  const items = container.items.filter(({ id }) => onPage.has(id));
  const elsewhere = (container.omitted ?? 0) + container.items.length - items.length;
  const drawing = container.type === "grid" ? grid(container, items, address) : slots(container, items, address);
  return html`<figure><figcaption>${container.name} <span class="dim">${capacity(container)}</span>
    ${elsewhere > 0 && html`<span class="tag bad">${counted(elsewhere, "item")} on other pages</span>`}</figcaption>
    <div class="scroll">${drawing}</div></figure>`;
}

function capacity(container: ContainerView): Content {
  if (container.type === "grid") return `${container.w} × ${container.h}`;
  return (
    container.type === "slots" && (container.slots === "unlimited" ? "unlimited" : counted(container.slots, "slot"))
  );
}

function grid({ w, h, mask }: GridDefinition, items: readonly ItemView[], address: Address): Html {
  const tiles = items.map((item) => {
    const { place } = item;
    const size = footprint(item.size, place.rot);
    const label = widestRun(size);
    const [width, height] = [label.length * CELL, (size.shape ? 1 : size.h) * CELL];
    return html`<a ${linkAttributes(item, address)} transform="translate(${(place.x ?? 0) * CELL} ${(place.y ?? 0) * CELL})">
      <title>${item.name}</title><path class="edge" d="${outline(size, 3)}"/><path d="${outline(size, 3)}"/>
      <foreignObject x="${label.x * CELL}" y="${label.y * CELL}" width="${width}" height="${height}">${face(item)}</foreignObject></a>`;
  });
  return html`<svg width="${w * CELL}" height="${h * CELL}"><path fill="url(#cells)" d="${outline({ w, h, shape: mask }, 0)}"/>${tiles}</svg>`;
}

interface Run {
  readonly x: number;
  readonly y: number;
  readonly length: number;
}

/** The unbroken stretches of cells in each row. */
function runsOf(rows: readonly string[]): Run[] {
  return rows.flatMap((row, y) => [...row.matchAll(/X+/g)].map((run) => ({ x: run.index, y, length: run[0].length })));
}

function widestRun({ w, shape }: Size): Run {
  return shape ? runsOf(shape).reduce((a, b) => (b.length > a.length ? b : a)) : { x: 0, y: 0, length: w };
}

/** A path of boxes that together cover a size, `inset` pixels in from its edges. */
function outline({ w, h, shape }: Size, inset: number): string {
  const box = (x: number, y: number, across: number, down: number): string => {
    const [width, height] = [across * CELL - 2 * inset, down * CELL - 2 * inset];
    return `M${x * CELL + inset} ${y * CELL + inset}h${width}v${height}h${-width}z`;
  };
  if (!shape) return box(0, 0, w, h);
  const rows = runsOf(shape).map(({ x, y, length }) => box(x, y, length, 1));
  if (inset === 0) return rows.join("");
  // What two rows have in common closes the gap between them.
  const shared = shape.slice(1).map((row, y) => row.replace(/X/g, (_, x) => shape[y]?.[x] ?? "."));
  return [...rows, ...runsOf(shared).map(({ x, y, length }) => box(x, y, length, 2))].join("");
}

function slots(
  container: Exclude<ContainerView, { type: "grid" }>,
  items: readonly ItemView[],
  address: Address,
): Html {
  const bySlot = new Map(items.map((item) => [item.place.slot, item]));
  const { slots } = container;
  const drawn = typeof slots === "number" && slots <= MAX_SLOTS ? slots : 0;
  // Items can stay in slots that have since been locked.
  const names = new Set([...(typeof slots === "object" ? slots : Array(drawn).keys()), ...bySlot.keys()]);
  if (names.size === 0) return html`<div class="slots"><div><span class="slot"></span></div></div>`;
  return html`<div class="slots">${[...names].map((name) => {
    const item = bySlot.get(name);
    return html`<div><span class="slot">${item && html`<a ${linkAttributes(item, address)} title="${item.name}">${face(item)}</a>`}</span><small>${name}</small></div>`;
  })}</div>`;
}

function linkAttributes({ id, kind }: ItemView, address: Address): Html {
  // Kinds of one family share a colour.
  const [family = ""] = kind.split("/");
  const tint = [...family].reduce((hash, character) => (hash * 31 + character.charCodeAt(0)) % 9973, 0) % TINTS;
  const href = linkTo({ ...address, item: id, edit: undefined });
  return html`class="item tint${tint} ${id === address.item && "on"}" href="${href}"`;
}

function face({ name, quantity }: ItemView): Html {
  return html`<span class="face"><span>${name}</span>${quantity > 1 && html`<b>${number(quantity)}</b>`}</span>`;
}
