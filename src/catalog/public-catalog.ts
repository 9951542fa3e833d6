import { Catalog } from "./catalog.ts";
import type { AuthoredItem, Capabilities, InventoryTemplate } from "./definitions.ts";
import { capabilitiesOf, type Fragment, settingsOf } from "./fragment.ts";
import { BUILT_IN_FRAGMENTS, withBuiltIns } from "./fragments/built-in.ts";

/** What clients receive, as JSON. Loot tables, spawners and the game's private tags are not in it. */
interface PublicCatalog {
  readonly items: readonly (AuthoredItem & Partial<Capabilities>)[];
  readonly templates: readonly InventoryTemplate[];
}

export function writePublicCatalog(catalog: Catalog): string {
  const shown = new Set([...catalog.publicTags, ...catalog.fragments.map(({ tag }) => tag)]);
  const gameFragments = catalog.fragments.filter((fragment) => !BUILT_IN_FRAGMENTS.includes(fragment));
  const items = catalog.items.map((definition) => {
    const tags = Object.fromEntries(Object.entries(definition.tags).filter(([tag]) => shown.has(tag)));
    // A client works out capabilities itself, which halves the text, except where it may lack the fragment.
    if (gameFragments.some((fragment) => settingsOf(definition, fragment) !== undefined))
      return { ...definition, tags };
    const { maxStack, containers, maxWeight, equipSlots, ...authored } = definition;
    return { ...authored, tags };
  });
  const templates = catalog.templates.map(({ source, ...template }) => template);
  return JSON.stringify({ items, templates } satisfies PublicCatalog);
}

/** The server has validated the text, so this needs no zod. */
export function readPublicCatalog(text: string, fragments?: readonly Fragment[]): Catalog {
  const { items, templates }: PublicCatalog = JSON.parse(text);
  return new Catalog({
    items: items.map((item) => ({ ...capabilitiesOf(item, BUILT_IN_FRAGMENTS), ...item })),
    templates,
    lootTables: [],
    spawners: [],
    fragments: withBuiltIns(fragments),
    publicTags: [],
    renamedKinds: new Map(),
    migrations: new Map(),
  });
}
