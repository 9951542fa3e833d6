import type { Fragment } from "../fragment.ts";
import { consumable } from "./consumable.ts";
import { equippable } from "./equippable.ts";
import { examinable } from "./examinable.ts";
import { foldable } from "./foldable.ts";
import { stackable } from "./stackable.ts";
import { storage } from "./storage.ts";

export const BUILT_IN_FRAGMENTS: readonly Fragment[] = [
  stackable,
  storage,
  equippable,
  foldable,
  consumable,
  examinable,
];

export function withBuiltIns(fragments: readonly Fragment[] = []): Fragment[] {
  const all = [...BUILT_IN_FRAGMENTS, ...fragments];
  const twice = all.find(({ tag }, index) => all.findIndex((other) => other.tag === tag) < index);
  if (twice) throw new Error(`Two fragments claim the tag "${twice.tag}". Give yours a tag of its own.`);
  return all;
}
