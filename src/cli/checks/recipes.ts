import type { Catalog, Condition, Json, Selector } from "colyseus-inventory/engine";
import { quote } from "../../catalog/json.ts";
import { kindsOf } from "../../catalog/selector.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import type { Diagnostic } from "./diagnostic.ts";

/** Finds tests of state that no item is likely to meet. */
export function* checkRecipeStates(catalog: Catalog): Generator<Diagnostic> {
  for (const recipe of catalog.recipes) {
    for (const list of ["inputs", "tools"] as const) {
      for (const [index, selector] of recipe[list].entries()) {
        for (const [field, test] of Object.entries(selector.state ?? {})) {
          const problem = problemOf(catalog, selector, field, test);
          if (!problem) continue;
          const message = `The recipe ${quote(recipe.id)} tests ${quote(field)}, ${problem}`;
          yield {
            section: "recipes",
            name: recipe.id,
            code: "unmet_state",
            path: [list, index, "state", field],
            message,
          };
        }
      }
    }
  }
}

function problemOf(catalog: Catalog, selector: Selector, field: string, test: Condition[string]): string | undefined {
  const all = [...catalog.stateRules];
  const [tag, rules] = all.find(([, { fields }]) => fields.includes(field)) ?? [];
  if (!tag || !rules) {
    const near = didYouMean(
      field,
      all.flatMap(([, { fields }]) => fields),
    );
    return near ? `which no fragment has.${near}` : undefined;
  }
  const definitions = kindsOf(catalog, selector).flatMap((kind) => catalog.definition(kind) ?? []);
  const tagged = definitions.filter(({ tags }) => Object.hasOwn(tags, tag));
  if (tagged.length === 0) return `but none of its kinds has ${quote(tag)}.`;
  // A range is out of reach if its lower end is. `false` also stands for a field that is not there.
  const values: readonly Json[] = typeof test !== "object" ? [test] : "length" in test ? test : [test.min ?? false];
  const isAllowed = (value: Json): boolean =>
    value === false || tagged.some((definition) => !rules.checkLimits(definition, catalog, { [field]: value }, {}));
  const never = values.find((value) => !isAllowed(value));
  return never === undefined ? undefined : `but none of its kinds can have ${quote(never)} there.`;
}
