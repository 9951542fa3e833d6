import type { LootCondition, LootContext } from "./definitions.ts";
import { isRecord, quote } from "./json.ts";

/** As high as a weight can be, so that luck times a pool's weights stays finite. */
const MAX_LUCK = 1e15;

export const NO_CONTEXT: LootContext = Object.freeze({});

/** Throws unless this is a context. A bad one would otherwise just meet no condition, and nobody would notice. */
export function checkContext(context: unknown): asserts context is LootContext {
  if (!isRecord(context) || ![Object.prototype, null].includes(Object.getPrototypeOf(context))) {
    const given = isRecord(context) ? `an instance of ${context.constructor?.name}` : quote(context);
    throw new TypeError(`A loot context must be a plain object such as { luck: 1, level: 5 }, not ${given}.`);
  }
  const { luck = 0 } = context;
  if (typeof luck !== "number" || !(luck >= 0 && luck <= MAX_LUCK)) {
    throw new TypeError(`The loot context's "luck" is ${quote(luck)}. It must be a number from 0 to 1e15.`);
  }
  for (const [field, value] of Object.entries(context)) {
    if (["undefined", "string", "boolean"].includes(typeof value) || Number.isFinite(value)) continue;
    throw new TypeError(
      `The loot context's ${quote(field)} is ${quote(value)}. It must be text, a finite number, true or false.`,
    );
  }
}

function fieldOf(context: LootContext, field: string): LootContext[string] {
  if (field === "luck") return context.luck ?? 0;
  return Object.hasOwn(context, field) ? context[field] : undefined;
}

export function meets(context: LootContext, condition: LootCondition | undefined): boolean {
  if (!condition) return true;
  // It allocates nothing, as a roll may test hundreds of affixes.
  for (const field in condition) {
    if (!passes(fieldOf(context, field), condition[field] as LootCondition[string])) return false;
  }
  return true;
}

/** Whether a value equals a test, is one of its list, or lies in its range. */
export function passes(value: unknown, test: LootCondition[string]): boolean {
  if (typeof test !== "object") return value === test;
  if ("length" in test) return test.includes(value as string);
  return typeof value === "number" && value >= (test.min ?? -Infinity) && value <= (test.max ?? Infinity);
}

/** Returns a function that gives two contexts the same key only if they meet the same ones of these conditions. */
export function contextKeys(conditions: readonly LootCondition[]): (context: LootContext) => string {
  const named = new Map<string, Set<unknown>>();
  for (const [field, test] of conditions.flatMap((condition) => Object.entries(condition))) {
    const values = named.get(field) ?? new Set();
    for (const value of typeof test === "object" ? Object.values(test) : [test]) values.add(value);
    named.set(field, values);
  }
  const fields = [...named].map(([field, values]) => ({
    field,
    ranks: new Map([...values].map((value, rank) => [value, rank])),
    numbers: [...values].filter((value) => typeof value === "number").sort((a, b) => a - b),
  }));
  return (context) => {
    let key = "";
    for (const { field, ranks, numbers } of fields) {
      const value = fieldOf(context, field);
      // Numbers between the same two named ones are alike, so a distance or a time makes few keys.
      const gap = typeof value === "number" ? countBelow(numbers, value) : "";
      key += `${ranks.get(value) ?? ""}:${gap},`;
    }
    return key;
  };
}

function countBelow(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
