import { Catalog } from "./catalog.ts";
import type { AuthoredItem, Capabilities, ItemState, ItemTree } from "./definitions.ts";
import { capabilitiesOf, type Fragment, settingsOf } from "./fragment.ts";
import { BUILT_IN_FRAGMENTS, withBuiltIns } from "./fragments/built-in.ts";
import { DEFAULT_NAME_FORMAT } from "./item-name.ts";
import { publicState } from "./public-state.ts";

/** What clients receive, as JSON. Loot tables, spawners and the game's private tags are not in it. */
interface PublicCatalog extends Pick<Catalog, "templates" | "rarities" | "affixes" | "sets" | "recipes"> {
  readonly items: readonly (AuthoredItem & Partial<Capabilities>)[];
  readonly nameFormat?: string;
}

export function writePublicCatalog(catalog: Catalog): string {
  const shown = new Set([...catalog.publicTags, ...catalog.fragments.map(({ tag }) => tag)]);
  const gameFragments = catalog.fragments.filter((fragment) => !BUILT_IN_FRAGMENTS.includes(fragment));
  const items = catalog.items.map((definition) => {
    const tags = Object.fromEntries(Object.entries(definition.tags).filter(([tag]) => shown.has(tag)));
    // A client works out capabilities itself, which halves the text, except where it may lack the fragment.
    if (gameFragments.some((fragment) => settingsOf(definition, fragment) !== undefined))
      return { ...definition, tags };
    const { maxStack, containers, maxWeight, equipSlots, blocksSlots, ...authored } = definition;
    return { ...authored, tags };
  });
  const templates = catalog.templates.map(({ source, ...template }) => ({
    ...template,
    startingItems: withoutSecrets(catalog, template.startingItems),
  }));
  const { rarities, affixes, nameFormat } = catalog;
  return JSON.stringify({
    items,
    templates,
    rarities,
    affixes,
    sets: catalog.sets,
    nameFormat: nameFormat === DEFAULT_NAME_FORMAT ? undefined : nameFormat,
    recipes: catalog.recipes.map((recipe) => ({ ...recipe, outputs: withoutSecrets(catalog, recipe.outputs) })),
  } satisfies PublicCatalog);
}

function withoutSecrets<Item extends ItemTree>(catalog: Catalog, items: readonly Item[]): Item[] {
  return items.map((item) => {
    const state = publicState(catalog, (item.state ?? {}) as ItemState);
    const contents = item.contents && withoutSecrets(catalog, item.contents);
    return { ...item, state: Object.keys(state).length > 0 ? state : undefined, contents };
  });
}

/** The server has validated the text, so this needs no zod. */
export function readPublicCatalog(text: string, fragments?: readonly Fragment[]): Catalog {
  const { items, ...rest }: PublicCatalog = JSON.parse(text);
  return new Catalog({
    ...rest,
    items: items.map((item) => ({ ...capabilitiesOf(item, BUILT_IN_FRAGMENTS), ...item })),
    fragments: withBuiltIns(fragments),
  });
}
