import { z } from "zod";
import type { ShopDefinition } from "../definitions.ts";
import { LIMITS } from "../limits.ts";
import type { OfferId, ShopId } from "../names.ts";
import { filterFormat } from "./containers.ts";
import { itemTreeFormat } from "./item-tree.ts";
import type { References } from "./references.ts";
import { conditionFormat, selectorFormat } from "./selector.ts";
import { keyFormat } from "./values.ts";

/** Leaves room for a session's id in the keys that a shop is replicated under. */
const ID_LENGTH = 64;

export function shopFormat(references: References): z.ZodType<ShopDefinition> {
  const count = z.int().min(1).max(LIMITS.stack);
  const restockMs = z.number().min(1).max(1e13).optional();
  const offer = itemTreeFormat(references, {
    id: keyFormat(z, LIMITS.kindLength).optional().describe("Default: its kind."),
    price: z.number().min(0).max(LIMITS.stack).optional().describe("Of one purchase. Default: its item/value."),
    barter: z
      .array(selectorFormat(z, references, { quantity: count.default(1) }))
      .max(LIMITS.recipeRows)
      .default([])
      .describe("Items that one purchase costs."),
    stock: count.optional().describe("How many purchases all players can make together."),
    limit: count.optional().describe("How many purchases each player can make."),
    restockMs: restockMs.describe("Default: the shop's."),
  }).refine(({ place }) => !place, { path: ["place"], error: "does not apply to an offer. Remove it." });
  return z
    .strictObject({
      id: keyFormat<ShopId>(z, ID_LENGTH),
      name: z.string().optional(),
      currency: references.kind.optional().describe("A stackable kind."),
      chest: references.template.optional().describe("The template of the chests that open it."),
      restockMs: restockMs.describe("In milliseconds, from a first purchase until stock and limits are whole again."),
      sells: z.array(offer).max(LIMITS.shopOffers).default([]),
      buys: z
        .strictObject({
          accepts: filterFormat(z).default([]),
          excludes: filterFormat(z).default([]),
          state: conditionFormat(z, LIMITS.selectorTests).optional().describe("What an item's state must hold."),
          rate: z.number().min(0).max(1e6).default(1).describe("The share of an item's value that it pays."),
        })
        .optional(),
    })
    .transform(({ restockMs, sells, ...shop }) => ({
      ...shop,
      sells: sells.map((each) => ({
        ...each,
        id: (each.id ?? each.kind) as string as OfferId,
        restockMs: each.restockMs ?? restockMs,
      })),
    }));
}
