// Finds items that fit nowhere and containers that hold nothing. There are no false positives: a mask or a shape counts
// as its whole box, and an item whose size or weight a game's own fragment sets is assumed to fit.

import {
  builtInFragments,
  type Catalog,
  type ContainerDefinition,
  getEffectiveSize,
  type ItemDefinition,
  type Size,
} from "colyseus-inventory/engine";
import { familiesOf, familyOf, passesFilter } from "../../catalog/filter.ts";
import { quote } from "../../catalog/json.ts";
import { grams } from "../output/text.ts";
import { append, type Diagnostic, type OwnedContainer } from "./diagnostic.ts";

/** After this many misses the check gives up on an item or a container, so that the work stays linear. */
const MAX_TRIES = 500;

/** The smallest sizes and weight that an item can have. */
interface Needs {
  readonly item: ItemDefinition;
  readonly sizes: readonly Size[];
  readonly weight: number;
}

function needsOf(catalog: Catalog, item: ItemDefinition): Needs {
  const own = catalog
    .fragmentsOf(item.kind)
    .flatMap(([fragment]) => (fragment.tag === builtInFragments.foldable.tag ? [] : fragment));
  return {
    item,
    sizes: own.some(({ size, contents }) => size ?? (contents !== builtInFragments.storage.contents && contents?.size))
      ? [{ w: 1, h: 1 }]
      : [item.size, getEffectiveSize(item, true)],
    weight: own.some(({ weight, contents }) => weight ?? contents?.weight) ? 0 : item.weight,
  };
}

function hasRoom(container: ContainerDefinition, { sizes, weight }: Needs): boolean {
  if (container.maxWeight !== null && weight > container.maxWeight) return false;
  if (container.type !== "grid") return true;
  return sizes.some(({ w, h }) => (w <= container.w && h <= container.h) || (h <= container.w && w <= container.h));
}

function admits(container: ContainerDefinition, { item }: Needs): boolean {
  if (container.type === "equipment" && !item.equipSlots.some((slot) => container.slots.includes(slot))) return false;
  return passesFilter(container, item.kind);
}

/** True only if every candidate was tried. */
function noneOf<Each>(lists: readonly (readonly Each[])[], test: (each: Each) => boolean): boolean {
  let tries = 0;
  return lists.every((list) => list.every((each) => ++tries <= MAX_TRIES && !test(each)));
}

export function* checkFit(catalog: Catalog, containers: readonly OwnedContainer[]): Generator<Diagnostic> {
  const needs = new Map(catalog.items.map((item) => [item.kind, needsOf(catalog, item)]));
  const distinct = new Map<string, ContainerDefinition>();
  for (const { container, path, ...subject } of containers) {
    distinct.set(JSON.stringify({ ...container, name: "", texture: "" }), container);
    // Equipment, and filters that match nothing, have warnings of their own.
    const accepted = container.accepts.map((filter) => catalog.kindsMatching(filter));
    if (container.type === "equipment" || accepted.every((kinds) => kinds.length === 0)) continue;
    if (!noneOf(accepted, (kind) => hasRoom(container, needs.get(kind) as Needs) && passesFilter(container, kind)))
      continue;
    const message = `Nothing can go into ${quote(container.name)} of ${quote(subject.name)}: all that it accepts is too large, too heavy or excluded.`;
    yield { ...subject, code: "holds_nothing", path, message };
  }

  if (catalog.templates.length === 0) return;
  const byFamily = new Map<string, ContainerDefinition[]>();
  for (const container of distinct.values()) {
    for (const filter of container.accepts.length > 0 ? container.accepts : [""])
      append(byFamily, familyOf(filter), container);
  }
  for (const each of needs.values()) {
    const { kind, size, weight } = each.item;
    const candidates = ["", ...familiesOf(kind)].map((family) => byFamily.get(family) ?? []);
    if (!noneOf(candidates, (container) => hasRoom(container, each) && admits(container, each))) continue;
    const why = noneOf(candidates, (container) => admits(container, each))
      ? "none accepts it"
      : `at ${size.w}x${size.h} and ${grams(weight)}, it is too large or too heavy for all that accept it`;
    yield {
      section: "items",
      name: kind,
      code: "fits_nowhere",
      path: [],
      message: `No container can hold ${quote(kind)}: ${why}.`,
    };
  }
}
