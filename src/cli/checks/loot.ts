import type { Catalog, Count, LootCondition, LootEntry, Reward } from "colyseus-inventory/engine";
import { meets } from "../../catalog/conditions.ts";
import { quote } from "../../catalog/json.ts";
import type { Path } from "../../catalog/loading/problems.ts";
import type { Diagnostic, Subject } from "./diagnostic.ts";

/** The condition that is true in every context. */
export const ALWAYS: LootCondition = { luck: { min: 0 } };

function isAlwaysZero(count: Count): boolean {
  if (typeof count === "number") return count === 0;
  return "max" in count ? count.max === 0 : count.every(({ value, weight }) => value === 0 || weight === 0);
}

/** If tests of a field have a value in common, then a value that one of them names is such a value. */
export function canAllHold(conditions: readonly LootCondition[]): boolean {
  return Object.keys(conditions.at(-1) ?? {}).every((field) => {
    const tests = conditions.flatMap((each) =>
      Object.hasOwn(each, field) ? [each[field] as LootCondition[string]] : [],
    );
    const named = tests.flatMap((test) => (typeof test === "object" ? Object.values(test) : test));
    return named.some((value) => tests.every((test) => meets({ [field]: value }, { [field]: test })));
  });
}

function whyNever(
  { weight = 1, luck = 0, quantity, when }: Reward & Partial<LootEntry>,
  around: readonly LootCondition[],
): string | undefined {
  if (weight === 0 && luck === 0) return "its weight is 0";
  if (isAlwaysZero(quantity)) return "its quantity is always 0";
  if (when && !canAllHold([...around, when])) return "no context meets both its condition and those around it";
  return undefined;
}

function* checkRewards(
  subject: Subject,
  rewards: readonly Reward[],
  path: Path,
  around: readonly LootCondition[],
): Generator<Diagnostic> {
  for (const [index, reward] of rewards.entries()) {
    const [given, why] = [reward.kind ?? reward.table, whyNever(reward, around)];
    if (given === undefined) continue;
    if (why) {
      const message = `${quote(given)} can never drop from this row of ${quote(subject.name)}: ${why}.`;
      yield { ...subject, code: "never_drops", path: [...path, index], message };
    } else if (reward.contents) {
      yield* checkRewards(subject, reward.contents, [...path, index, "contents"], [...around, reward.when ?? {}]);
    }
  }
}

/** A table that no spawner names is not reported, as the game's code may roll it. */
export function* checkLoot({ lootTables, spawners }: Catalog): Generator<Diagnostic> {
  for (const { id: name, guaranteed = [], pools } of lootTables) {
    const subject = { section: "lootTables", name } as const;
    yield* checkRewards(subject, guaranteed, ["guaranteed"], [ALWAYS]);
    for (const [index, { rolls, entries, when = {} }] of pools.entries()) {
      if (!isAlwaysZero(rolls) && canAllHold([ALWAYS, when])) {
        yield* checkRewards(subject, entries, ["pools", index, "entries"], [ALWAYS, when]);
        continue;
      }
      const why = isAlwaysZero(rolls) ? 'its "rolls" is always 0' : "no context meets its condition";
      const message = `This pool of ${quote(name)} is never drawn from: ${why}.`;
      yield { ...subject, code: "never_drops", path: ["pools", index], message };
    }
  }
  for (const { id: name, chance, entries } of spawners) {
    const subject = { section: "spawners", name } as const;
    yield* checkRewards(subject, entries, ["entries"], [ALWAYS]);
    if (chance !== 0) continue;
    yield {
      ...subject,
      code: "never_drops",
      path: ["chance"],
      message: `${quote(name)} never spawns: its chance is 0.`,
    };
  }
}
