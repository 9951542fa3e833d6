import { GROUND, INBOX } from "../../catalog/built-in-templates.ts";
import {
  type ContainerView,
  type InventoryView,
  type ItemView,
  quickSlotLabels,
} from "../../server/inspection/inventory-view.ts";
import { bold, counted, dim, grams, indent, type Line, number, type Span, styled, table } from "../output/text.ts";
import { drawGrid, labelOf } from "./draw-grid.ts";
import type { SavedView } from "./view.ts";

/** Limits on the output, which keep a huge inventory readable. */
export interface Bounds {
  readonly columns: number;
  readonly gridLines: number;
  readonly itemsInContainer: number;
  /** Of a name, and of a state. */
  readonly textLength: number;
  /** Counts down as items are listed. */
  itemsLeft: number;
}

export function boundsFor(columns: number, all: boolean): Bounds {
  return all
    ? { columns: Infinity, gridLines: Infinity, itemsInContainer: Infinity, textLength: Infinity, itemsLeft: Infinity }
    : { columns, gridLines: 70, itemsInContainer: 100, textLength: 40, itemsLeft: 400 };
}

const NESTING_COLUMNS = 4;
/** A kind is cut at its start, to about what the line has left. */
const COLUMNS_BEFORE_KIND = 85;
const MIN_KIND_LENGTH = 24;

function shorten(text: string, max: number): string {
  return text.length > max ? `${[...text].slice(0, max - 1).join("")}…` : text;
}

function load(weight: number, limit: number | null): Span {
  if (limit === null) return grams(weight);
  const text = `${grams(weight)} of ${grams(limit)}`;
  return weight > limit ? styled("red", `${text} (over)`) : text;
}

function shapeOf(container: ContainerView): string {
  if (container.type === "grid") return `${container.w}x${container.h}`;
  if (container.type === "equipment") return `${container.items.length} of ${counted(container.slots.length, "slot")}`;
  const { items, slots } = container;
  return slots === "unlimited" ? counted(items.length, "item") : `${number(items.length)} of ${counted(slots, "slot")}`;
}

class Drawing {
  readonly #bounds: Bounds;
  readonly #inventory: InventoryView;

  constructor(inventory: InventoryView, bounds: Bounds) {
    this.#inventory = inventory;
    this.#bounds = bounds;
  }

  /** What is in an item. A small container with one thing in it is a row, and the empty ones share a line. */
  #contents({ containers }: ItemView, depth: number): Line[] {
    const filled = containers.filter(({ items }) => items.length > 0);
    const rows = filled.filter((each) => each.items.length === 1 && (each.type !== "grid" || each.w * each.h <= 2));
    const items = rows.flatMap((each) => each.items);
    // Empty containers that are not `auto`, such as a rifle's attachment points, are left out as clutter.
    const empty = containers.filter(({ items, auto }) => items.length === 0 && auto);
    const names = empty.map((each) => (each.type === "grid" ? `${each.name} (${shapeOf(each)})` : each.name));
    return [
      ...this.#legend(items, ({ place }) => (typeof place.slot === "string" ? place.slot : place.container), depth),
      ...filled.filter((each) => !rows.includes(each)).flatMap((each) => this.container(each, depth)),
      ...(empty.length > 0
        ? [dim(empty.length > 4 ? `${empty.length} empty containers` : `empty: ${names.join(", ")}`)]
        : []),
    ];
  }

  container(container: ContainerView, depth: number): Line[] {
    const { name, items, maxWeight } = container;
    const weight = items.reduce((sum, item) => sum + item.weight, 0);
    const heading = [
      bold(name),
      dim(`  ${shapeOf(container)}  `),
      weight > 0 || maxWeight !== null ? load(weight, maxWeight) : "",
    ];
    if (container.type === "grid") {
      const { columns, gridLines } = this.#bounds;
      const frame = { labelled: this.#listed(items), columns: columns - 2 - depth * NESTING_COLUMNS, lines: gridLines };
      return [
        heading,
        ...drawGrid(container, items, frame),
        ...indent(this.#legend(items, (_, index) => labelOf(index), depth)),
      ];
    }
    const free =
      container.type === "equipment"
        ? container.slots.filter((slot) => !items.some(({ place }) => place.slot === slot))
        : [];
    const legend = this.#legend(items, ({ place }) => String(place.slot), depth);
    return [heading, ...indent([...legend, ...(free.length > 0 ? [dim(`free: ${free.join(", ")}`)] : [])])];
  }

  #listed(items: readonly ItemView[]): number {
    return Math.min(items.length, this.#bounds.itemsInContainer, this.#bounds.itemsLeft);
  }

  /** A row for each item, and below it what it holds. */
  #legend(items: readonly ItemView[], label: (item: ItemView, index: number) => Span, depth: number): Line[] {
    const listed = items.slice(0, this.#listed(items));
    this.#bounds.itemsLeft -= listed.length;
    const { columns, textLength } = this.#bounds;
    const kindLength = Math.max(MIN_KIND_LENGTH, columns - depth * NESTING_COLUMNS - COLUMNS_BEFORE_KIND);
    const rows = listed.map((item, index) => [
      label(item, index),
      shorten(item.name, textLength) + (item.quantity > 1 ? ` × ${number(item.quantity)}` : ""),
      grams(item.weight),
      dim(`id ${item.id}`),
      dim(item.kind.length > kindLength ? `…${item.kind.slice(1 - kindLength)}` : item.kind),
      this.#remarks(item),
    ]);
    const lines = table(rows, [2]).flatMap((row, index) => [
      row,
      ...indent(this.#contents(listed[index] as ItemView, depth + 1), dim("│ ")),
    ]);
    const more = items.length - listed.length;
    return more > 0 ? [...lines, dim(`… ${counted(more, "more item")}. --all lists them.`)] : lines;
  }

  #remarks({ id, state }: ItemView): string {
    const text = JSON.stringify(state);
    return [
      ...quickSlotLabels(this.#inventory, id),
      ...(this.#inventory.hand === id ? ["in hand"] : []),
      ...(text === "{}" ? [] : [shorten(text, this.#bounds.textLength)]),
    ].join(", ");
  }
}

export function drawInventory(inventory: SavedView, title: string, bounds: Bounds): Line[] {
  const { id, template, position, itemCount, weight, maxWeight, containers } = inventory;
  const at = position
    ? [`at ${[position.x, position.y, ...(position.z ? [position.z] : [])].map(number).join(", ")}`]
    : [];
  const isPlain = template === GROUND || template === INBOX;
  const facts = [...(isPlain ? [] : [template]), ...at, counted(itemCount, "item")].join(" · ");
  const drawing = new Drawing(inventory, bounds);
  const body = containers.flatMap((each) => ["", ...drawing.container(each, 0)]);
  // The one container of a pile or an inbox needs no heading.
  return [
    [bold(title), `  ${facts} · `, load(weight, maxWeight), dim(`  ${id}`)],
    ...(isPlain ? body.slice(2) : indent(body)),
  ];
}
