import type { Affix } from "./definitions.ts";

export const DEFAULT_NAME_FORMAT = "{prefix} {name} {suffix}";

const PLACEHOLDER = /\{([^{}]+)\}/g;

/** The affix categories that a name format shows. */
export function categoriesIn(format: string): string[] {
  return Array.from(format.matchAll(PLACEHOLDER), ([, field]) => field as string).filter((field) => field !== "name");
}

/** `{name}` is the kind's name, and `{category}` that of the first named affix of a category, or nothing. */
export function formatName(format: string, name: string, affixes: readonly Affix[]): string {
  const partOf = (_: string, field: string): string =>
    field === "name" ? name : (affixes.find((affix) => affix.category === field && affix.name)?.name ?? "");
  return format.replace(PLACEHOLDER, partOf).replace(/ {2,}/g, " ").trim();
}
