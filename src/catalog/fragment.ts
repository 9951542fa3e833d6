import type { z } from "zod";
import type { AuthoredItem, Capabilities, ItemState, Size } from "./definitions.ts";

/** Formats are handed zod, so that a fragment shared with the browser does not bring zod there. */
export type Zod = typeof z;

/**
 * A capability that definitions list under `tags`.
 *
 * Each hook is a link in a chain: it takes the value so far and returns the next, in the order in which the
 * fragments were passed, built-in ones first. Hooks must be pure, as clients run them too.
 */
export interface Fragment<Settings = unknown> {
  readonly tag: string;
  /** The format of what an author writes under the tag. Its output must be plain JSON: clients receive it. */
  settings(z: Zod): z.ZodType<Settings>;
  /** What every item of the definition can do. Return only the values to change. */
  capabilities?(settings: Settings, sofar: Capabilities): Partial<Capabilities>;
  /** The size of one item, before rotation. */
  size?(settings: Settings, sofar: Size, state: ItemState): Size;
}

export function defineFragment<Settings>(fragment: Fragment<Settings>): Fragment<Settings> {
  return Object.freeze(fragment);
}

/** What a definition's author wrote for a fragment, or undefined if the definition lacks it. */
export function settingsOf<Settings>(definition: AuthoredItem, fragment: Fragment<Settings>): Settings | undefined {
  return Object.hasOwn(definition.tags, fragment.tag) ? (definition.tags[fragment.tag] as Settings) : undefined;
}

export function capabilitiesOf(definition: AuthoredItem, fragments: readonly Fragment[]): Capabilities {
  let sofar: Capabilities = { maxStack: 1, containers: [], maxWeight: null, equipSlots: [] };
  for (const fragment of fragments) {
    const settings = settingsOf(definition, fragment);
    if (settings !== undefined) sofar = { ...sofar, ...fragment.capabilities?.(settings, sofar) };
  }
  return sofar;
}
