import type { Catalog } from "../catalog/catalog.ts";
import type { ItemState, LootContext } from "../catalog/definitions.ts";
import type { Kind } from "../catalog/names.ts";
import { type Seed, seededRandom } from "../catalog/random.ts";
import { unknownNameError } from "../catalog/unknown-name.ts";
import { checkSeed, findDefinition } from "./arguments.ts";
import { createState } from "./fragment-state.ts";
import { checkLootContext } from "./item-trees.ts";
import { RefusalSignal } from "./outcome.ts";
import { NO_STATE } from "./state.ts";

/** The state, with rarity and affixes, that `add` gives a kind for a seed and a context. It is the same on every machine. */
export function rollItem(catalog: Catalog, kind: Kind, seed: Seed, context?: LootContext): ItemState {
  if (typeof kind === "string" && !catalog.definition(kind)) throw unknownNameError(catalog, "kind", kind);
  try {
    checkLootContext(context);
    const stream = [checkSeed(seed), 0, kind];
    return createState(catalog, findDefinition({ catalog }, kind), NO_STATE, (tag) => seededRandom(...stream, tag), {
      context,
    });
  } catch (thrown) {
    throw thrown instanceof RefusalSignal ? new TypeError(thrown.refusal.message) : thrown;
  }
}
