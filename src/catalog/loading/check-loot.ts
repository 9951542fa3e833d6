import type { Count, LootTable } from "../definitions.ts";
import { isRecord } from "../json.ts";
import { LIMITS } from "../limits.ts";
import type { Path, Report } from "./problems.ts";

export interface TableRow {
  /** As written: a table with another fault can still be part of a cycle. */
  readonly raw: unknown;
  readonly value: LootTable | undefined;
  readonly report: Report;
}

interface Visit {
  readonly id: string;
  readonly row: TableRow;
  readonly links: [table: string, path: Path][];
  depth: number;
}

/** Refuses tables that roll themselves, nest too deep, or can take too many draws. */
export function checkLootTables(rows: ReadonlyMap<string, TableRow>): void {
  const done = new Map<string, { depth: number; draws: number }>();
  // A stack of our own, as a chain of tables can be longer than the call stack.
  const stack: Visit[] = [];
  const open = new Map<string, number>();
  const enter = (id: string, row: TableRow): void => {
    open.set(id, stack.length);
    stack.push({ id, row, links: linksOf(row.raw).reverse(), depth: 1 });
  };
  for (const [id, row] of rows) {
    if (!done.has(id)) enter(id, row);
    for (let visit = stack.at(-1); visit; visit = stack.at(-1)) {
      const link = visit.links.at(-1);
      if (!link) {
        done.set(
          visit.id,
          measure(visit, (table) => done.get(table)?.draws ?? 0),
        );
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
      visit.depth = Math.max(visit.depth, 1 + (done.get(table)?.depth ?? 0));
      visit.links.pop();
    }
  }
}

/** A table past a limit measures as nothing, so that the tables above it are not reported as well. */
function measure({ row, depth }: Visit, drawsOf: (table: string) => number): { depth: number; draws: number } {
  let draws = 0;
  for (const { rolls, entries } of row.value?.pools ?? []) {
    const nested = entries.reduce((most, { table }) => Math.max(most, table ? drawsOf(table) : 0), 0);
    draws += highest(rolls) * (1 + nested);
  }
  if (depth > LIMITS.lootDepth) row.report([], `nests tables more than ${LIMITS.lootDepth} deep. Shorten the chain.`);
  else if (draws > LIMITS.lootDraws)
    row.report([], `can take ${draws} draws, past ${LIMITS.lootDraws}. Lower "rolls".`);
  else return { depth, draws };
  return { depth: 0, draws: 0 };
}

function highest(count: Count): number {
  if (typeof count === "number") return count;
  return "max" in count ? count.max : count.reduce((most, { value }) => Math.max(most, value), 0);
}

function linksOf(table: unknown): Visit["links"] {
  const list = (owner: unknown, field: string): unknown[] =>
    isRecord(owner) && Array.isArray(owner[field]) ? owner[field] : [];
  return list(table, "pools").flatMap((pool, p) =>
    list(pool, "entries").flatMap((entry, e): Visit["links"] =>
      isRecord(entry) && typeof entry.table === "string" ? [[entry.table, ["pools", p, "entries", e, "table"]]] : [],
    ),
  );
}
