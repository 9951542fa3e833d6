import { type Affix, builtInFragments, type Catalog, type Rarity, settingsOf } from "colyseus-inventory/engine";
import { highestCount } from "../../catalog/draw.ts";
import { matchesAny } from "../../catalog/filter.ts";
import { limitOf } from "../../catalog/fragments/affixes.ts";
import { categoriesIn, DEFAULT_NAME_FORMAT } from "../../catalog/item-name.ts";
import { quote } from "../../catalog/json.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import type { Diagnostic } from "./diagnostic.ts";
import { ALWAYS, canAllHold } from "./loot.ts";

export function* checkAffixes(catalog: Catalog): Generator<Diagnostic> {
  const takers = catalog.items.flatMap((item) => {
    const settings = settingsOf(item, builtInFragments.affixes);
    return settings ? { kind: item.kind, from: settings.from && new Set(settings.from), count: settings.count } : [];
  });
  const whyNever = (affix: Affix): string | undefined => {
    const { id, kinds = [], when } = affix;
    if (when && !canAllHold([ALWAYS, when])) return "no context meets its condition";
    const suited = takers.filter(
      ({ kind, from }) => (from?.has(id) ?? true) && (kinds.length === 0 || matchesAny(kinds, kind)),
    );
    if (suited.length === 0) {
      // A filter that matches nothing has a warning of its own.
      const isReported = kinds.some((filter) => catalog.kindsMatching(filter).length === 0);
      return isReported ? undefined : 'it suits no kind that has "item/affixes"';
    }
    const hasOwnCount = suited.some(({ count }) => count !== undefined);
    if (hasOwnCount && !affix.rarities) return undefined;
    const hasRoom = (rarity: Rarity): boolean =>
      (affix.rarities?.includes(rarity.id) ?? true) &&
      (hasOwnCount || highestCount(rarity.affixes) > 0) &&
      limitOf(rarity, affix.category) > 0;
    return catalog.rarities.some(hasRoom) ? undefined : 'no rarity has room for it, by "affixes" and "affixLimits"';
  };
  // One of weight 0 is meant to be given by hand.
  const rolled = catalog.affixes.filter(({ weight }) => weight > 0);
  for (const affix of rolled) {
    const why = whyNever(affix);
    if (!why) continue;
    const message = `The affix ${quote(affix.id)} is never rolled: ${why}.`;
    yield { section: "affixes", name: affix.id, code: "never_rolls", path: [], message };
  }
  yield* checkCategories(catalog);
  for (const rarity of catalog.rarities) yield* checkLimits(rarity, rolled);
}

function* checkCategories({ affixes, rarities, nameFormat }: Catalog): Generator<Diagnostic> {
  const categories = new Set(affixes.flatMap(({ category }) => category ?? []));
  const uses: { name: string; category: string; path: string[] }[] = rarities.flatMap(
    ({ id, affixLimits = {}, nameFormat: own = "" }) => [
      ...Object.keys(affixLimits).map((category) => ({ name: id, category, path: ["affixLimits", category] })),
      ...categoriesIn(own).map((category) => ({ name: id, category, path: ["nameFormat"] })),
    ],
  );
  if (nameFormat !== DEFAULT_NAME_FORMAT) {
    uses.push(...categoriesIn(nameFormat).map((category) => ({ name: "nameFormat", category, path: [] })));
  }
  for (const { name, category, path } of uses.filter((use) => !categories.has(use.category))) {
    const message = `${quote(name)} names the category ${quote(category)}, which no affix has.${didYouMean(category, categories)}`;
    yield { section: "rarities", name, code: "empty_category", path, message };
  }
}

function* checkLimits(rarity: Rarity, rolled: readonly Affix[]): Generator<Diagnostic> {
  const own = rolled.filter(({ rarities }) => rarities?.includes(rarity.id) ?? true);
  const categories = [...new Set(own.map(({ category }) => category))];
  const room = categories.reduce((sum, category) => sum + limitOf(rarity, category), 0);
  const wanted = highestCount(rarity.affixes);
  if (!rarity.affixLimits || room >= wanted) return;
  const message = `${quote(rarity.id)} rolls up to ${wanted} affixes, but its limits allow only ${room}.`;
  yield { section: "rarities", name: rarity.id, code: "affix_limits", path: ["affixLimits"], message };
}
