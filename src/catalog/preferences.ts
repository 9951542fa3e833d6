import type { Catalog } from "./catalog.ts";
import type { ContainerDefinition } from "./definitions.ts";
import { passesFilter } from "./filter.ts";

interface Preferences {
  readonly containers: readonly ContainerDefinition[];
  readonly byKind: Map<string, boolean>;
}

const preferences = new WeakMap<Catalog, Preferences>();

/** Whether any preferred container of a catalog accepts a kind. Other kinds are placed with no search for one. */
export function isPreferredSomewhere(catalog: Catalog, kind: string): boolean {
  let known = preferences.get(catalog);
  if (!known) {
    const holders = [...catalog.templates, ...catalog.items];
    const containers = holders.flatMap((holder) => holder.containers.filter(({ preferred }) => preferred));
    known = { containers, byKind: new Map() };
    preferences.set(catalog, known);
  }
  const { containers, byKind } = known;
  if (containers.length === 0) return false;
  const answer = byKind.get(kind) ?? containers.some((container) => passesFilter(container, kind));
  byKind.set(kind, answer);
  return answer;
}
