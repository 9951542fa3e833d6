import type { InventoryTemplate, ItemDefinition, Recipe } from "../definitions.ts";
import { familyOf, kindsByFamily, matchesAny } from "../filter.ts";
import { MAX_SUGGESTIONS } from "../formats/references.ts";
import { type Fragment, settingsOf } from "../fragment.ts";
import { station } from "../fragments/station.ts";
import { quote } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { stacksIn } from "../recipes.ts";
import { didYouMean } from "../suggest.ts";
import type { Report } from "./problems.ts";

/** `declaredKinds` has those of faulty definitions too, so that one fault is reported once. */
export function checkRecipes(
  rows: readonly { readonly value: Recipe | undefined; readonly report: Report }[],
  declaredKinds: ReadonlySet<string>,
  definitions: readonly ItemDefinition[],
  fragments: readonly Fragment[],
  templates: readonly { readonly value: InventoryTemplate | undefined }[],
): void {
  if (rows.length === 0) return;
  const families = kindsByFamily(declaredKinds);
  const stackLimits = new Map(definitions.map(({ kind, maxStack }) => [kind, maxStack]));
  const secrets = new Set(fragments.flatMap(({ serverOnly = [] }) => serverOnly));
  const stations = [
    ...definitions.flatMap((each) => (settingsOf(each, station) ? each.kind : [])),
    ...templates.flatMap(({ value }) => (value?.station ? value.id : [])),
  ];
  const areAllKnown = definitions.length === declaredKinds.size && templates.every(({ value }) => value);
  let suggestions = 0;
  for (const { value: recipe, report } of rows) {
    if (!recipe) continue;
    for (const list of ["inputs", "tools"] as const) {
      for (const [index, { filter, state = {} }] of recipe[list].entries()) {
        for (const field of Object.keys(state).filter((each) => secrets.has(each))) {
          report([list, index, "state", field], "is serverOnly, and crafting would tell players its value. Remove it.");
        }
        if (filter === undefined || families.has(familyOf(filter))) continue;
        const near = suggestions++ < MAX_SUGGESTIONS && didYouMean(familyOf(filter), families.keys());
        const repair = near || " Define a kind below it, or correct the filter.";
        report([list, index, "filter"], `is ${quote(filter)}, which matches no item kind.${repair}`);
      }
    }
    const { durationMs, station: maker = "" } = recipe;
    if (durationMs && areAllKnown && !stations.some((kind) => matchesAny([maker], kind))) {
      const repair = didYouMean(maker, stations) || " Give it one, or correct the name.";
      report(
        ["station"],
        `is ${quote(maker)}, which matches no kind that has "${station.tag}", and no template that has a "station".${repair}`,
      );
    }
    const items = stacksIn(recipe.outputs, (kind) => stackLimits.get(kind));
    if (items > LIMITS.craftedItems) {
      const limit = `One craft makes at most ${LIMITS.craftedItems}`;
      report(["outputs"], `come to ${items} stacks or single items. ${limit}, so lower the quantities.`);
    }
  }
}
