import type { Ingredient, RecipeStatus } from "colyseus-inventory/client";
import { useRecipes } from "colyseus-inventory/react";
import type { ReactNode } from "react";
import { iconUrl } from "../art/icons.ts";
import { useGame } from "../play/game.ts";
import { toastOutcome } from "../play/toasts.ts";
import { itemName } from "../play/words.ts";

const keyOf = ({ kind, filter, state }: Ingredient): string => JSON.stringify([kind, filter, state]);

function Part({
  part,
  lacking,
  tool,
}: {
  readonly part: Ingredient;
  readonly lacking: boolean;
  readonly tool: boolean;
}): ReactNode {
  const { catalog } = useGame().inventory;
  const kinds = part.kind === undefined ? catalog.kindsMatching(part.filter) : [part.kind];
  const name = kinds.map((kind) => catalog.definition(kind)?.name).join(" or ");
  return (
    <span className="part" data-lacking={lacking} title={name}>
      <img src={iconUrl(catalog.definition(kinds[0] ?? ""))} alt={name} />
      {tool ? "tool" : part.quantity}
    </span>
  );
}

function Row({ status: { recipe, missing, times, ready } }: { readonly status: RecipeStatus }): ReactNode {
  const { inventory } = useGame();
  const { catalog } = inventory;
  const made = recipe.outputs.map((output) => itemName(catalog, output)).join(", ");
  const craft = (count: number): unknown =>
    toastOutcome(
      inventory.craft(recipe.id, undefined, { times: count }),
      `Got: ${made}${count > 1 ? `, ${count} times` : ""}`,
    );
  const parts = (list: readonly Ingredient[], tool: boolean): ReactNode =>
    list.map((part) => (
      <Part
        key={keyOf(part)}
        part={part}
        tool={tool}
        lacking={missing.some((lack) => lack.tool === tool && keyOf(lack) === keyOf(part))}
      />
    ));
  return (
    <button
      type="button"
      className="recipe"
      disabled={!ready}
      title={times > 1 ? `Shift-click to make all ${times}` : undefined}
      onClick={({ shiftKey }) => craft(shiftKey ? times : 1)}
    >
      <img src={iconUrl(catalog.definition(recipe.outputs[0]?.kind ?? ""))} alt="" />
      <span className="recipe-name">
        <b>{recipe.name}</b>
        <small>{made}</small>
      </span>
      {parts(recipe.inputs, false)}
      {parts(recipe.tools, true)}
    </button>
  );
}

/** What a station offers, or without one what can be made anywhere. */
export function Recipes({ station }: { readonly station?: string }): ReactNode {
  return (
    <div className="recipes">
      {useRecipes()
        .filter(({ recipe }) => recipe.station === station)
        .map((status) => (
          <Row key={status.recipe.id} status={status} />
        ))}
    </div>
  );
}
