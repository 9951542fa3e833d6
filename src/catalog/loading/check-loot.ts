import type { ItemDefinition, LootTable, Reward, Spawner } from "../definitions.ts";
import { highestCount } from "../draw.ts";
import { LIMITS } from "../limits.ts";
import type { Path, Report } from "./problems.ts";
import { writtenRewards } from "./written-rewards.ts";

export interface LootRow<Value> {
  /** As written: a table with another fault can still be part of a cycle. */
  readonly raw: unknown;
  readonly value: Value | undefined;
  readonly report: Report;
}

interface Visit {
  readonly id: string;
  readonly row: LootRow<LootTable>;
  readonly links: [table: string, path: Path][];
}

/** The worst case of one roll. */
interface Extent {
  readonly draws: number;
  /** Tables in tables. */
  readonly depth: number;
  /** Items in items. */
  readonly nesting: number;
}

const NOTHING: Extent = { draws: 0, depth: 0, nesting: 0 };

/** Refuses tables that roll themselves, and tables and spawners that nest too deep or can take too many draws. */
export function checkLoot(
  rows: ReadonlyMap<string, LootRow<LootTable>>,
  spawners: readonly LootRow<Spawner>[],
  items: readonly ItemDefinition[],
): void {
  const stackLimits = new Map(items.map(({ kind, maxStack }) => [kind, maxStack]));
  const done = new Map<string, Extent>();
  // A stack of our own, as a chain of tables can be longer than the call stack.
  const stack: Visit[] = [];
  const open = new Map<string, number>();
  const enter = (id: string, row: LootRow<LootTable>): void => {
    open.set(id, stack.length);
    stack.push({ id, row, links: linksOf(row.raw).reverse() });
  };
  for (const [id, row] of rows) {
    if (!done.has(id)) enter(id, row);
    for (let visit = stack.at(-1); visit; visit = stack.at(-1)) {
      const link = visit.links.at(-1);
      if (!link) {
        const { value, report } = visit.row;
        const own = value ? extentOf(value, done, stackLimits) : NOTHING;
        done.set(visit.id, withinLimits({ ...own, depth: own.depth + 1 }, report));
        open.delete(visit.id);
        stack.pop();
        continue;
      }
      const [table, path] = link;
      const [next, cycleStart] = [rows.get(table), open.get(table)];
      if (cycleStart !== undefined) {
        const names = stack.slice(cycleStart, cycleStart + 20).map((each) => each.id);
        visit.row.report(path, `closes a cycle: ${[...names, table].join(" -> ")}. Remove one of these links.`);
      } else if (next && !done.has(table)) {
        enter(table, next);
        continue;
      }
      visit.links.pop();
    }
  }
  for (const { value, report } of spawners) {
    if (!value) continue;
    const own = extentOf({ pools: [{ rolls: 1, entries: value.entries }] }, done, stackLimits);
    // Its own draw is not counted, so that a spawner can use any table that loads.
    withinLimits({ ...own, draws: own.draws - 1 }, report);
  }
}

/** A table past a limit measures as nothing, so that the tables above it are not reported as well. */
function withinLimits(extent: Extent, report: Report): Extent {
  const { draws, depth, nesting } = extent;
  if (depth > LIMITS.lootDepth) report([], `nests tables more than ${LIMITS.lootDepth} deep. Shorten the chain.`);
  else if (draws > LIMITS.lootDraws)
    report([], `can take ${draws} draws, past ${LIMITS.lootDraws}. Lower "rolls" or "quantity".`);
  else if (nesting > LIMITS.nesting)
    report([], `nests items more than ${LIMITS.nesting} deep. Remove some "contents".`);
  else return extent;
  return NOTHING;
}

/** Conditions are taken as all met. Each stack of a reward, guaranteed or inside an item too, counts as a draw. */
function extentOf(
  { guaranteed = [], pools }: Pick<LootTable, "guaranteed" | "pools">,
  tables: ReadonlyMap<string, Extent>,
  stackLimits: ReadonlyMap<string | undefined, number>,
): Extent {
  const ofReward = ({ kind, table, quantity = 1, contents = [] }: Reward): Extent => {
    const inner = table === undefined ? together(contents.map(ofReward)) : (tables.get(table) ?? NOTHING);
    const stacks = Math.max(1, Math.ceil(highestCount(quantity) / (stackLimits.get(kind) || Infinity)));
    return { draws: inner.draws + stacks, depth: inner.depth, nesting: inner.nesting + (kind === undefined ? 0 : 1) };
  };
  const ofPools = pools.map(({ rolls, entries, unique }): Extent => {
    const extents = entries.map(ofReward);
    const costliest = extents.toSorted((a, b) => b.draws - a.draws).slice(0, unique ? highestCount(rolls) : 1);
    return { ...together(extents), draws: together(costliest).draws * (unique ? 1 : highestCount(rolls)) };
  });
  return together([...guaranteed.map(ofReward), ...ofPools]);
}

function together(extents: readonly Extent[]): Extent {
  return extents.reduce(
    (a, b) => ({
      draws: a.draws + b.draws,
      depth: Math.max(a.depth, b.depth),
      nesting: Math.max(a.nesting, b.nesting),
    }),
    NOTHING,
  );
}

function linksOf(table: unknown): Visit["links"] {
  return writtenRewards(table).flatMap(({ reward, path }): Visit["links"] =>
    typeof reward.table === "string" ? [[reward.table, [...path, "table"]]] : [],
  );
}
