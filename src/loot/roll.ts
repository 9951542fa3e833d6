import type { Catalog } from "../catalog/catalog.ts";
import { checkContext, meets } from "../catalog/conditions.ts";
import type {
  ItemState,
  ItemTree,
  LootContext,
  LootTable,
  Reward,
  StateInput,
  StateRolls,
} from "../catalog/definitions.ts";
import { draw, rollCount, rollRange } from "../catalog/draw.ts";
import { usesContext } from "../catalog/fragments/uses-context.ts";
import { isRecord, quote } from "../catalog/json.ts";
import type { Kind, LootTableId, SlotName } from "../catalog/names.ts";
import { type Random, type Seed, seededRandom } from "../catalog/random.ts";
import { findTable } from "./find-table.ts";
import { drawFrom, weightOf, weightTreeFor } from "./weight-tree.ts";

export interface LootDrop extends ItemTree {
  readonly quantity: number;
  readonly state?: ItemState;
  /** What goes inside it, each perhaps to a named container or slot. */
  readonly contents?: readonly LootDrop[];
  readonly container?: string;
  readonly slot?: SlotName | number;
}

/** State for every item of a roll, contents included, or a function that gives it by kind. A row's own fields win. */
export type LootStamp = StateInput | ((kind: Kind) => StateInput | undefined);

type Rollable = Pick<LootTable, "guaranteed" | "pools">;

/**
 * Rolls a table, given by its id or made of the catalog's pools and entries: one row for each reward or draw that gave
 * something. The same seed and context give the same rows.
 */
export function rollLoot(
  catalog: Catalog,
  table: LootTableId | Rollable,
  seed: Seed,
  context: LootContext = {},
  stamp?: LootStamp,
): LootDrop[] {
  if (typeof seed !== "string" && !Number.isFinite(seed)) throw new TypeError("The seed must be a string or a number.");
  return rollTable(
    catalog,
    isRecord(table) ? (table as Rollable) : findTable(catalog, table as string),
    seededRandom(seed),
    context,
    stamp,
  );
}

function rollTable(
  catalog: Catalog,
  table: Rollable,
  random: Random,
  context: LootContext,
  stamp?: LootStamp,
): LootDrop[] {
  checkContext(context);
  const { luck = 0 } = context;
  // Rows carry a copy, so that it reaches their affixes however and whenever they are made.
  const carried = Object.keys(context).length > 0 ? Object.freeze({ ...context }) : undefined;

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
    const { kind, table, quantity: count, rollState, place, contents: filling } = reward;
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
    const stamped = stampFor(kind, stamp);
    // Single items get their state one by one, as they get their affixes.
    const rows = rollState && catalog.definition(kind)?.maxStack === 1 ? quantity : 1;
    for (let row = 0; row < rows; row++) {
      const state =
        stamped || rollState ? { ...stamped, ...reward.state, ...drawState(rollState ?? {}, random) } : reward.state;
      drops.push({
        kind,
        quantity: quantity / rows,
        ...(state && { state }),
        ...(place && { place }),
        ...(contents?.length ? { contents } : undefined),
        ...(carried && usesContext(catalog, kind) && { context: carried }),
      });
    }
    return drops;
  };

  return roll(table, []);
}

function stampFor(kind: Kind, stamp: LootStamp | undefined): ItemState | undefined {
  const state: unknown = typeof stamp === "function" ? stamp(kind) : stamp;
  if (state === undefined || (isRecord(state) && !(state instanceof Promise))) return state as ItemState | undefined;
  throw new TypeError(`A stamp must be an object such as { foundInRaid: true }, not ${quote(state)}.`);
}

function drawState(rolls: StateRolls, random: Random): ItemState {
  const fields = Object.entries(rolls).map(([field, roll]) => [
    field,
    "min" in roll ? rollRange(roll, random) : draw(roll, random).value,
  ]);
  return Object.fromEntries(fields);
}
