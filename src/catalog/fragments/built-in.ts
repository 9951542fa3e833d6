import type { Fragment } from "../fragment.ts";
import { affixes } from "./affixes.ts";
import { attachment } from "./attachment.ts";
import { abilities, attributes, effects } from "./bonuses.ts";
import { bound } from "./bound.ts";
import { carriable } from "./carriable.ts";
import { consumable } from "./consumable.ts";
import { durability } from "./durability.ts";
import { equippable } from "./equippable.ts";
import { examinable } from "./examinable.ts";
import { foldable } from "./foldable.ts";
import { perishable } from "./perishable.ts";
import { rarity } from "./rarity.ts";
import { rental } from "./rental.ts";
import { setPiece } from "./set-piece.ts";
import { stackable } from "./stackable.ts";
import { fuel, station } from "./station.ts";
import { storage } from "./storage.ts";
import { value } from "./value.ts";

/** In the order in which their hooks run: affixes go by rarity, and breaking takes away all bonuses before it. */
export const builtInFragments = Object.freeze({
  stackable,
  storage,
  attachment,
  equippable,
  foldable,
  consumable,
  examinable,
  carriable,
  bound,
  value,
  attributes,
  abilities,
  effects,
  setPiece,
  rarity,
  affixes,
  durability,
  perishable,
  rental,
  station,
  fuel,
});

export const BUILT_IN_FRAGMENTS: readonly Fragment[] = Object.values(builtInFragments);

export function withBuiltIns(fragments: readonly Fragment[] = []): Fragment[] {
  const all = [...BUILT_IN_FRAGMENTS, ...fragments];
  const twice = all.find(({ tag }, index) => all.findIndex((other) => other.tag === tag) < index);
  if (twice) throw new Error(`Two fragments claim the tag "${twice.tag}". Give yours a tag of its own.`);
  return all;
}
