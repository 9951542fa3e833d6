import type { ContainerDefinition } from "./definitions.ts";

/** A longer list of filters is looked up as a set. A weapon's slot can name hundreds of kinds. */
const MAX_COMPARED = 4;
const familySets = new WeakMap<readonly string[], ReadonlySet<string>>();

/** `ammo` and `ammo/` both match the kinds `ammo` and `ammo/9mm`, and not `ammobox/9mm`. */
export function matchesAny(filters: readonly string[], kind: string): boolean {
  if (filters.length > MAX_COMPARED && Object.isFrozen(filters)) {
    const families = familySets.get(filters) ?? new Set(filters.map(familyOf));
    familySets.set(filters, families);
    return familiesOf(kind).some((family) => families.has(family));
  }
  return filters.some((filter) => {
    const length = filter.endsWith("/") ? filter.length - 1 : filter.length;
    return (kind.length === length || kind[length] === "/") && filter.startsWith(kind.slice(0, length));
  });
}

/** A filter without its final slash, if it has one. */
export function familyOf(filter: string): string {
  return filter.endsWith("/") ? filter.slice(0, -1) : filter;
}

/** The families that a kind or a filter is in, narrowest first: `a/b` is in `a/b` and `a`. */
export function familiesOf(kind: string): string[] {
  const families: string[] = [];
  for (let end = kind.length; end > 0; end = kind.lastIndexOf("/", end - 1)) families.push(kind.slice(0, end));
  return families;
}

/** Every family that has a kind, with its kinds in the order given. A kind is in the family of its own name. */
export function kindsByFamily<Name extends string>(kinds: Iterable<Name>): Map<string, Name[]> {
  const families = new Map<string, Name[]>();
  for (const kind of kinds) {
    for (const family of familiesOf(kind)) {
      const members = families.get(family);
      if (members) members.push(kind);
      else families.set(family, [kind]);
    }
  }
  return families;
}

export function passesFilter(
  { accepts, excludes }: Pick<ContainerDefinition, "accepts" | "excludes">,
  kind: string,
): boolean {
  return (excludes.length === 0 || !matchesAny(excludes, kind)) && (accepts.length === 0 || matchesAny(accepts, kind));
}
