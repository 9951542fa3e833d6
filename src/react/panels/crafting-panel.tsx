import { memo, type ReactNode } from "react";
import type { Ingredient, Recipe } from "../../catalog/definitions.ts";
import type { Kind } from "../../catalog/names.ts";
import type { Item } from "../../engine/records.ts";
import type { RecipeStatus } from "../../modules/crafting/recipe-status.ts";
import { ItemTile } from "../components/item-tile.tsx";
import { useRecipes } from "../hooks/reads.ts";
import { useText, useUi, useWords } from "../ui/context.ts";

export interface CraftingPanelProps {
  /** Lists the recipes of this station. Default: those that need none. */
  readonly station?: Recipe["station"];
  /** Called after a craft, with the items that were made or topped up. */
  readonly onCrafted?: (recipe: Recipe, times: number, items: readonly Item[]) => void;
}

const KINDS_NAMED = 3;
const OUTPUTS_SHOWN = 3;

/** Its height is the same whatever is missing, so that crafting moves no row under the pointer. */
const Row = memo(function Row({
  status,
  onCrafted,
}: CraftingPanelProps & { readonly status: RecipeStatus }): ReactNode {
  const ui = useUi();
  const words = useWords();
  const { inventory } = ui;
  const { recipe, missing, times, ready, atStation } = status;
  const [product = { kind: "" as Kind }] = recipe.outputs;

  const describe = ({ kind, filter, state, quantity }: Ingredient, tool: boolean): string => {
    const kinds = kind === undefined ? inventory.catalog.kindsMatching(filter) : [kind];
    const names = kinds.slice(0, KINDS_NAMED).map((each) => ui.nameOf({ kind: each }));
    const name = words.anyOf(names, kinds.length > KINDS_NAMED);
    const conditions = Object.entries(state ?? {}).map(([field, test]) =>
      field === "rarity" && typeof test === "string" ? ui.titleOf("rarity", test) : words.title(field),
    );
    const amount = words.amountOf(conditions.length > 0 ? words.withState(name, conditions) : name, quantity);
    return tool ? words.tool(amount) : amount;
  };
  const needs = [
    ...recipe.inputs.map((each) => describe(each, false)),
    ...recipe.tools.map((each) => describe(each, true)),
  ];
  const verdict = (): string => {
    if (missing.length > 0) return words.missing(missing.map((each) => describe(each, each.tool)));
    if (!atStation) return words.needsStation(ui.titleOf("template", recipe.station ?? ""));
    return needs.join(", ");
  };
  const craft = async (count: number): Promise<void> => {
    const outcome = await ui.report(product, inventory.craft(recipe.id, undefined, { times: count }), "pickup");
    if (outcome.ok) onCrafted?.(recipe, count, outcome.value);
  };

  return (
    <li className="inventory-recipe" data-recipe={recipe.id} data-ready={ready || undefined}>
      {recipe.outputs.slice(0, OUTPUTS_SHOWN).map((output, index) => (
        <ItemTile key={index} item={output} />
      ))}
      <button type="button" className="inventory-button" disabled={!ready} onClick={() => craft(1)}>
        <b>{ui.titleOf("recipe", recipe.id, recipe.name ?? ui.nameOf(product))}</b>
        {/* What is missing is at most what is needed, so the hidden line reserves its room. */}
        <small aria-hidden="true">{words.missing(needs)}</small>
        <small>{verdict()}</small>
      </button>
      <button
        type="button"
        className="inventory-button"
        disabled={!ready || times < 2 || recipe.inputs.length === 0}
        aria-label={words.craftTimes(times)}
        onClick={() => craft(times)}
      >
        {words.craftAll}
      </button>
    </li>
  );
});

/** A list of recipes. Each names what it takes, or what is missing, and a click makes it. */
export function CraftingPanel({ station, onCrafted }: CraftingPanelProps): ReactNode {
  const listed = useRecipes().filter(({ recipe }) => recipe.station === station && !recipe.durationMs);
  const empty = useText((words) => words.noRecipes);
  return (
    <ul className="inventory-recipes">
      {listed.map((status) => (
        <Row key={status.recipe.id} status={status} onCrafted={onCrafted} />
      ))}
      {listed.length === 0 && <li>{empty}</li>}
    </ul>
  );
}
