import { type Catalog, type ContainerDefinition, DEFAULT_EQUIPMENT_SLOTS } from "colyseus-inventory/engine";
import { familiesOf, familyOf } from "../../catalog/filter.ts";
import { quote } from "../../catalog/json.ts";
import type { Diagnostic, OwnedContainer } from "./diagnostic.ts";

/** Stands for the family of all kinds. */
const ALL = "";

/** Families whose kinds add up to those that pass a filter: each counts once, for or against. */
function termsOf({ accepts, excludes }: ContainerDefinition): [family: string, sign: number][] {
  const [accepted, excluded] = [
    new Set(accepts.length > 0 ? accepts.map(familyOf) : [ALL]),
    new Set(excludes.map(familyOf)),
  ];
  const isBelow = (family: string, others: ReadonlySet<string>): boolean =>
    family !== ALL && [...familiesOf(family).slice(1), ALL].some((wider) => others.has(wider));
  const isOutermost = (family: string): boolean => !isBelow(family, excluded);
  const added = new Set(
    [...accepted].filter((each) => isOutermost(each) && !isBelow(each, accepted) && !excluded.has(each)),
  );
  const taken = [...excluded].filter((each) => isOutermost(each) && isBelow(each, added));
  return [
    ...[...added].map((each): [string, number] => [each, 1]),
    ...taken.map((each): [string, number] => [each, -1]),
  ];
}

/** Counts kinds by slot and family, so that no slot is tried against every item. */
export function* checkSlots(catalog: Catalog, containers: readonly OwnedContainer[]): Generator<Diagnostic> {
  const counts = new Map<string, number>();
  for (const { kind, equipSlots } of catalog.items) {
    for (const slot of new Set(equipSlots)) {
      for (const family of [...familiesOf(kind), ALL]) {
        counts.set(`${slot}\n${family}`, (counts.get(`${slot}\n${family}`) ?? 0) + 1);
      }
    }
  }

  const existing = new Set<string>();
  for (const { container, path, ...subject } of containers) {
    if (container.type !== "equipment") continue;
    for (const slot of container.slots) existing.add(slot);
    // With `"equipment": true` the author did not choose the slots.
    if (container.slots === DEFAULT_EQUIPMENT_SLOTS) continue;
    const terms = termsOf(container);
    for (const [index, slot] of container.slots.entries()) {
      if (terms.reduce((sum, [family, sign]) => sum + sign * (counts.get(`${slot}\n${family}`) ?? 0), 0) > 0) continue;
      const why = counts.has(`${slot}\n${ALL}`) ? "its filters let in none that is worn there" : "none is worn there";
      const message = `No item fits the slot ${quote(slot)} of ${quote(subject.name)}: ${why}.`;
      yield { ...subject, code: "unused_slot", path: [...path, "equipment", index], message };
    }
  }

  if (catalog.templates.length === 0) return;
  for (const { kind, equipSlots } of catalog.items) {
    if (equipSlots.length === 0 || equipSlots.some((slot) => existing.has(slot))) continue;
    const message = `${quote(kind)} can never be worn: no template or item has the slot ${equipSlots.map(quote).join(" or ")}.`;
    yield { section: "items", name: kind, code: "missing_slot", path: ["tags", "equipment/slot", "slots"], message };
  }
}
