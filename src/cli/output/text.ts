// Commands hand over lines as data, and only `render` makes text of them. So nothing reaches the terminal unescaped.
import { styleText } from "node:util";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan";
export type Span = string | { readonly text: string; readonly style: Style };
export type Line = Span | readonly Span[];

export const styled = (style: Style, text: string): Span => ({ text, style });
export const bold = (text: string): Span => styled("bold", text);
export const dim = (text: string): Span => styled("dim", text);

const spansOf = (line: Line): readonly Span[] => [line].flat();
export const indent = (lines: readonly Line[], by: Span = "  "): Line[] => lines.map((line) => [by, ...spansOf(line)]);

/** Controls, line separators, and the marks that reorder the text around them. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Writes them as JSON does, so it also keeps the meaning of a line of JSON. */
export function escapeControls(text: string): string {
  return text.replace(UNSAFE, unicodeEscape);
}

/** For one UTF-16 code unit. */
export function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

const textOf = (span: Span): string => escapeControls(typeof span === "string" ? span : span.text);

export function render(line: Line, colour: boolean): string {
  const paint = (span: Span): string =>
    colour && typeof span !== "string" && span.text !== ""
      ? styleText(span.style, textOf(span), { validateStream: false })
      : textOf(span);
  return spansOf(line).map(paint).join("").trimEnd();
}

const WIDE = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;

/** In a terminal's cells, roughly. */
function widthOf(span: Span): number {
  return [...textOf(span).replace(/\p{M}/gu, "").replace(WIDE, "  ")].length;
}

/** One long cell pushes its own row out of line, and does not widen the others. */
const MAX_COLUMN_WIDTH = 56;

/** Lines the cells up. The columns in `right` are numbers, and a column that is empty throughout is left out. */
export function table(rows: readonly (readonly Span[])[], right: readonly number[] = []): Span[][] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.min(MAX_COLUMN_WIDTH, Math.max(widths[column] ?? 0, widthOf(cell)));
    });
  }
  return rows.map((row) =>
    row.flatMap((cell, column) => {
      if (!widths[column]) return [];
      const padding = " ".repeat(Math.max(0, widths[column] - widthOf(cell)));
      return right.includes(column) ? [padding, cell, "  "] : [cell, padding, "  "];
    }),
  );
}

const NUMBER = new Intl.NumberFormat("en-US", { maximumFractionDigits: 3 });

export const number = (value: number): string => NUMBER.format(value);
export const counted = (count: number, one: string, many: string = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;
export const grams = (weight: number): string =>
  weight < 1000 ? `${number(weight)} g` : `${number(weight / 1000)} kg`;
/** A parcel's times may be past the last that a Date holds. */
export const time = (at: number): string => new Date(at).toJSON()?.replace(/T(.{8}).*/, " $1 UTC") ?? "the end of time";
export const stacks = (items: readonly { readonly kind: string; readonly quantity: number }[]): string =>
  items.map(({ kind, quantity }) => `${number(quantity)} × ${kind}`).join(", ");
