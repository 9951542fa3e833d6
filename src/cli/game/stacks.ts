import type { Catalog } from "colyseus-inventory/engine";
import { quote } from "../../catalog/json.ts";
import type { Kind } from "../../catalog/names.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import { refused, wrongUsage } from "../command.ts";

/** Splits `name:quantity`. The quantity is not checked. */
function split(text: string): { name: string; quantity?: string } {
  const [, name = text, quantity] = text.match(/^(.*):([^:]*)$/s) ?? [];
  return { name, quantity };
}

function toQuantity(quantity: string, text: string): number {
  if (/^\d+$/.test(quantity) && Number(quantity) >= 1) return Number(quantity);
  throw wrongUsage(`The quantity in ${quote(text)} must be a whole number from 1.`);
}

/** A kind may have colons of its own, so text that is a kind as a whole has no quantity. */
export function parseStack(catalog: Catalog, text: string): { kind: Kind; quantity: number } {
  if (catalog.definition(text)) return { kind: text as Kind, quantity: 1 };
  const { name: kind, quantity = "1" } = split(text);
  if (!catalog.definition(kind)) {
    const [typed, kinds] = [/^\d+$/.test(quantity) ? kind : text, catalog.items.map((item) => item.kind)];
    const repair = /^\d+$/.test(text) ? ` Write a quantity as kind:${text}.` : didYouMean(typed, kinds);
    throw refused("not_found", `The catalog has no kind ${quote(typed)}.${repair}`);
  }
  return { kind: kind as Kind, quantity: toQuantity(quantity, text) };
}

/** Reads `id` or `id:quantity`. */
export function parseItem(text: string): { item: string; quantity?: number } {
  const { name: item, quantity } = split(text);
  return quantity === undefined ? { item } : { item, quantity: toQuantity(quantity, text) };
}
