import type { Catalog } from "colyseus-inventory/engine";
import { distance } from "../../catalog/edit-distance.ts";
import { quote } from "../../catalog/json.ts";
import type { Diagnostic } from "./diagnostic.ts";

/** The tags that no fragment claims, which load as the game's own data. */
export function unclaimedTags({ items, fragments }: Catalog): string[] {
  const tags = new Set(items.flatMap((item) => Object.keys(item.tags)));
  return [...tags].filter((tag) => !fragments.some((fragment) => fragment.tag === tag));
}

/** The loader refuses only what is close to a built-in tag, as a game may well have similar tags of its own. */
export function* checkTags(catalog: Catalog): Generator<Diagnostic> {
  const near = (tag: string): string | undefined => catalog.fragments.find((each) => distance(tag, each.tag) <= 2)?.tag;
  const suggestions = new Map(unclaimedTags(catalog).map((tag) => [tag, near(tag)]));
  for (const { kind, tags } of catalog.items) {
    for (const tag of Object.keys(tags).filter((each) => suggestions.get(each))) {
      const message = `No fragment has the tag ${quote(tag)} of ${quote(kind)}. Did you mean ${quote(suggestions.get(tag))}?`;
      yield { section: "items", name: kind, path: ["tags", tag], code: "misspelled_tag", message };
    }
  }
}
