import type { Kind, KindFilter } from "../names.ts";

/** Met if each field equals the value, is one of the list, or lies in the range. */
export type Condition = Readonly<
  Record<
    string,
    string | number | boolean | readonly (string | number)[] | { readonly min?: number; readonly max?: number }
  >
>;

/** Picks items of one kind, or of the kinds that a filter such as `wood/` matches, whose state meets a condition. */
export type Selector = (
  | { readonly kind: Kind; readonly filter?: undefined }
  | { readonly kind?: undefined; readonly filter: KindFilter }
) & { readonly state?: Condition };

/** Any mix of the units that it selects will do. */
export type Ingredient = Selector & { readonly quantity: number };
