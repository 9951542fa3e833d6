import { CORE_VERBS } from "../verbs/core-verbs.ts";
import type { RequestOf } from "../verbs/define-verb.ts";
import { ACTION_VERBS } from "./actions/verbs.ts";
import { craft } from "./crafting/craft.ts";
import { MARKET_VERBS } from "./market/verbs.ts";
import { send } from "./parcels/send.ts";
import { SHOP_VERBS } from "./shops/verbs.ts";
import { TRADE_VERBS } from "./trade/verbs.ts";
import { WORLD_VERBS } from "./world/verbs.ts";

/** Every room knows these, so that one without their module can say so. */
export const BUILT_IN_VERBS = [
  ...CORE_VERBS,
  ...WORLD_VERBS,
  ...TRADE_VERBS,
  ...SHOP_VERBS,
  ...MARKET_VERBS,
  ...ACTION_VERBS,
  craft,
  send,
] as const;

/** A built-in verb's request, or one of the game's own. */
export type InventoryRequest = RequestOf<(typeof BUILT_IN_VERBS)[number]> | { verb: `${string}/${string}` };
