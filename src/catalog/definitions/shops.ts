import type { Kind, OfferId, ShopId, TemplateId } from "../names.ts";
import type { ItemTree } from "./item-trees.ts";
import type { ItemState } from "./items.ts";
import type { Ingredient, Selector } from "./selectors.ts";

/** What one purchase gives, and what it costs. */
export interface OfferDefinition extends Pick<ItemTree, "kind" | "contents"> {
  readonly id: OfferId;
  readonly state?: ItemState;
  readonly quantity: number;
  /** In the shop's currency. Default: 0 beside `barter`, and otherwise the `item/value` of what it gives. */
  readonly price?: number;
  /** Items that it costs. */
  readonly barter: readonly Ingredient[];
  /** How many purchases all players can make together, and each by themselves. Default: any number. */
  readonly stock?: number;
  readonly limit?: number;
  /** Stock and limit are whole again this long after their first purchase. Default: never. */
  readonly restockMs?: number;
}

export interface ShopDefinition {
  readonly id: ShopId;
  readonly name?: string;
  /** A stackable kind. A shop that only barters needs none. */
  readonly currency?: Kind;
  /** The template of the chests that open it. */
  readonly chest?: TemplateId;
  readonly sells: readonly OfferDefinition[];
  readonly buys?: {
    /** Kinds and families of kinds. Empty accepts all. */
    readonly accepts: readonly string[];
    readonly excludes: readonly string[];
    readonly state?: Selector["state"];
    /** The share of an item's value that it pays. */
    readonly rate: number;
  };
}
