import { z } from "zod";
import type { ItemSet } from "../definitions.ts";
import { abilities, attributes, effects } from "../fragments/bonuses.ts";
import type { ItemSetId } from "../names.ts";
import type { References } from "./references.ts";
import { nameFormat } from "./values.ts";

export function itemSetFormat(references: References): z.ZodType<ItemSet> {
  const row = z.strictObject({
    pieces: z.int().min(1).describe("How many different kinds of the set must be worn."),
    attributes: attributes.settings(z, references).optional(),
    abilities: abilities.settings(z, references).optional(),
    effects: effects.settings(z, references).optional(),
  });
  return z.strictObject({ id: nameFormat<ItemSetId>(z), name: z.string().optional(), bonuses: z.array(row).min(1) });
}
