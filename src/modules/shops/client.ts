import { deepFreeze } from "../../catalog/json.ts";
import { joinParts, type Shop, type ShopParts } from "./records.ts";

const joined = new WeakMap<object, readonly Shop[]>();

/** The open shops, from the module's replicated state. It is the same list until that changes. */
export function shopsIn(state: object): readonly Shop[] {
  const shops = joined.get(state) ?? deepFreeze(joinParts(Object.values(state) as Partial<ShopParts>[]));
  joined.set(state, shops);
  return shops;
}
