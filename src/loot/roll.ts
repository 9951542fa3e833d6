import type { Catalog } from "../catalog/catalog.ts";
import type { ItemTree, LootContext, LootTable, Reward } from "../catalog/definitions.ts";
import { rollCount } from "../catalog/draw.ts";
import { isRecord } from "../catalog/json.ts";
import { type Random, type Seed, seededRandom } from "../catalog/random.ts";
import { checkContext, meets } from "./context.ts";
import { findTable } from "./find-table.ts";
import { drawFrom, weightOf, weightTreeFor } from "./weight-tree.ts";

export interface LootDrop extends ItemTree {
  readonly quantity: number;
  /** What goes inside it, each perhaps to a named container or slot. */
  readonly contents?: readonly LootDrop[];
  readonly container?: string;
  readonly slot?: string | number;
}

type Rollable = Pick<LootTable, "guaranteed" | "pools">;

/**
 * Rolls a table, given by its id or made of the catalog's pools and entries: one row for each reward or draw that gave
 * something. The same seed and context give the same rows.
 */
export function rollLoot(
  catalog: Catalog,
  table: string | Rollable,
  seed: Seed,
  context: LootContext = {},
): LootDrop[] {
  if (typeof seed !== "string" && !Number.isFinite(seed)) throw new TypeError("The seed must be a string or a number.");
  return rollTable(
    catalog,
    isRecord(table) ? (table as Rollable) : findTable(catalog, table as string),
    seededRandom(seed),
    context,
  );
}

function rollTable(catalog: Catalog, table: Rollable, random: Random, context: LootContext): LootDrop[] {
  checkContext(context);
  const { luck = 0 } = context;

  const roll = ({ guaranteed = [], pools }: Rollable, drops: LootDrop[]): LootDrop[] => {
    for (const reward of guaranteed) if (meets(context, reward.when)) give(reward, drops);
    for (const { rolls, entries, unique = false, when } of pools) {
      let tree = meets(context, when) ? weightTreeFor(entries, context) : undefined;
      for (let left = tree ? rollCount(rolls, random) : 0; left > 0 && tree && weightOf(tree, luck) > 0; left--) {
        const [entry, rest] = drawFrom(tree, luck, unique, random);
        tree = rest;
        give(entry, drops);
      }
    }
    return drops;
  };

  const give = (reward: Reward, drops: LootDrop[]): LootDrop[] => {
    const { kind, table, quantity: count, state, place, contents: filling } = reward;
    if (table !== undefined) {
      if (!place) return roll(findTable(catalog, table), drops);
      for (const drop of roll(findTable(catalog, table), [])) drops.push({ ...drop, place });
      return drops;
    }
    if (kind === undefined) return drops;
    const quantity = rollCount(count, random);
    if (quantity === 0) return drops;
    const contents = filling?.flatMap(({ container, slot, ...inner }) => {
      const short = { ...(container !== undefined && { container }), ...(slot !== undefined && { slot }) };
      return meets(context, inner.when) ? give(inner, []).map((drop) => ({ ...drop, ...short })) : [];
    });
    drops.push({
      kind,
      quantity,
      ...(state && { state }),
      ...(place && { place }),
      ...(contents?.length ? { contents } : undefined),
    });
    return drops;
  };

  return roll(table, []);
}
