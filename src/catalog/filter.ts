import type { ContainerDefinition } from "./definitions.ts";

/** `ammo` and `ammo/` both match the kinds `ammo` and `ammo/9mm`, and not `ammobox/9mm`. */
export function matchesAny(filters: readonly string[], kind: string): boolean {
  return filters.some((filter) => {
    const length = filter.endsWith("/") ? filter.length - 1 : filter.length;
    return (kind.length === length || kind[length] === "/") && filter.startsWith(kind.slice(0, length));
  });
}

export function passesFilter({ accepts, excludes }: ContainerDefinition, kind: string): boolean {
  return !matchesAny(excludes, kind) && (accepts.length === 0 || matchesAny(accepts, kind));
}
