import { z } from "zod";
import type { Recipe } from "../definitions.ts";
import { LIMITS } from "../limits.ts";
import { itemTreeFormat } from "./item-tree.ts";
import type { References } from "./references.ts";
import { selectorFormat } from "./selector.ts";
import { keyFormat } from "./values.ts";

export function recipeFormat(references: References): z.ZodType<Recipe> {
  const quantity = z.int().min(1).max(LIMITS.stack).default(1);
  const ingredients = z.array(selectorFormat(z, references, { quantity })).max(LIMITS.recipeRows);
  const output = itemTreeFormat(references, {});
  return z.strictObject({
    id: keyFormat(z, LIMITS.kindLength),
    name: z.string().optional(),
    inputs: ingredients.describe("Used up."),
    tools: ingredients.default([]).describe("Needed, and not used up. They may be worn."),
    outputs: z.array(output).min(1).max(LIMITS.recipeRows),
    station: references.template.optional().describe("The template of a chest that a player must have open."),
  });
}
