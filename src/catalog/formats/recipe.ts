import { z } from "zod";
import type { Recipe } from "../definitions.ts";
import { LIMITS } from "../limits.ts";
import type { KindFilter, RecipeId, TemplateId } from "../names.ts";
import { itemTreeFormat } from "./item-tree.ts";
import type { References } from "./references.ts";
import { selectorFormat } from "./selector.ts";
import type { TextFormat } from "./values.ts";
import { durationFormat, keyFormat } from "./values.ts";

export function recipeFormat(references: References): z.ZodType<Recipe> {
  const quantity = z.int().min(1).max(LIMITS.stack).default(1);
  const ingredients = z.array(selectorFormat(z, references, { quantity })).max(LIMITS.recipeRows);
  const output = itemTreeFormat(references, {});
  const fields = z.strictObject({
    id: keyFormat<RecipeId>(z, LIMITS.kindLength),
    name: z.string().optional(),
    inputs: ingredients.describe("Used up."),
    tools: ingredients.default([]).describe("Needed, and not used up. They may be worn."),
    outputs: z.array(output).min(1).max(LIMITS.recipeRows),
    station: (z.string() as TextFormat<TemplateId | KindFilter>)
      .optional()
      .describe(
        'The template of a chest that a player must have open. With "durationMs", the template or kinds of item that make it.',
      ),
    durationMs: durationFormat(z).optional().describe("How long a station takes to make it."),
  });
  return fields.superRefine(({ station, durationMs }, context) => {
    const report = (message: string): void => context.addIssue({ code: "custom", path: ["station"], message });
    if (durationMs === undefined) {
      for (const { message } of references.template.optional().safeParse(station).error?.issues ?? []) report(message);
    } else if (station === undefined)
      report('must be given beside "durationMs": the template or the kinds of item that make the recipe.');
  });
}
