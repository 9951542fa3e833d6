import type { z as zod } from "zod";
import type { Catalog } from "../catalog.ts";
import { meets } from "../conditions.ts";
import type { Affix, ItemDefinition, LootContext, Rarity } from "../definitions.ts";
import { addBonuses } from "../derive.ts";
import { draw, highestCount, rollCount, rollRange } from "../draw.ts";
import { matchesAny } from "../filter.ts";
import type { TextFormat } from "../formats/values.ts";
import { countFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";
import { quote } from "../json.ts";
import { LIMITS } from "../limits.ts";
import type { AffixId } from "../names.ts";
import type { Random } from "../random.ts";
import { WORTH } from "../worth.ts";

interface RolledAffix {
  readonly id: AffixId;
  readonly attributes: Readonly<Record<string, number>>;
}

/** The values are kept with the item, so changing an affix's definition never changes what players own. */
export const affixes = defineFragment({
  tag: "item/affixes",
  settings: (z, references) =>
    z.strictObject({
      from: z.array(references.affix).optional().describe("The affixes that it can have. Default: all."),
      count: countFormat(z, LIMITS.affixes).optional().describe("Default: its rarity's."),
    }),
  state: (z) =>
    z.object({
      affixes: z.array(
        z.strictObject({ id: z.string() as TextFormat<AffixId>, attributes: z.record(z.string(), z.number()) }),
      ),
    }),
  worth: { affixes: (_, rolled) => rolled.length * WORTH.affix },
  // What depends on the rarity only steers rolls, as a loot row that gives affixes may leave the rarity to chance.
  stateLimits: (z, { from, count = LIMITS.affixes }, { definition, affixes: all }) => ({
    affixes: z
      .array(z.custom<RolledAffix>())
      .max(highestCount(count))
      .superRefine((rolled, context) => {
        const allowed = (id: string): Affix | undefined =>
          all.find((affix) => affix.id === id && suits(affix, definition, from));
        checkAffixes(rolled, allowed, context);
      }),
  }),
  create({ from, count }, { definition, catalog, state, random, context }) {
    const rarity = catalog.rarities.find(({ id }) => id === state.rarity);
    const pool = poolFor(catalog, definition, from, rarity?.id);
    const drawn = drawApart(pool, rollCount(count ?? rarity?.affixes ?? 0, random), rarity, context, random);
    return { affixes: drawn.map((affix) => ({ id: affix.id, attributes: rollValues(affix, random) })) };
  },
  bonuses: (_, previous, state) =>
    state.affixes.reduce((sum, { attributes }) => addBonuses(sum, { attributes }), previous),
});

/** The most affixes of a category that a rarity rolls. */
export function limitOf(rarity: Rarity | undefined, category: string | undefined): number {
  const limits = rarity?.affixLimits;
  return limits && category !== undefined && Object.hasOwn(limits, category) ? (limits[category] as number) : Infinity;
}

function suits({ id, kinds = [] }: Affix, { kind }: ItemDefinition, from: readonly string[] | undefined): boolean {
  return (from?.includes(id) ?? true) && (kinds.length === 0 || matchesAny(kinds, kind));
}

/** Each issue's `input` is the least that is wrong, so that it is known again when the rest of the list changes. */
function checkAffixes(
  rolled: readonly RolledAffix[],
  allowed: (id: string) => Affix | undefined,
  context: zod.RefinementCtx,
): void {
  const earlier: Affix[] = [];
  for (const [index, { id, attributes }] of rolled.entries()) {
    const complain = (path: string[], input: unknown, message: string): void =>
      context.addIssue({ code: "custom", path: [index, ...path], input, message });
    const affix = allowed(id);
    if (!affix) {
      complain(["id"], id, `is ${quote(id)}, which is not an affix that this kind can have.`);
      continue;
    }
    const rival = earlier.find((other) => clash(affix, other));
    if (rival) {
      const why = rival === affix ? "is there twice" : `is in one group with ${quote(rival.id)}`;
      complain(["id"], [id, rival.id].sort(), `is ${quote(id)}, which ${why}. Remove one.`);
    }
    earlier.push(affix);
    for (const [name, input] of Object.entries(attributes)) {
      const range = Object.hasOwn(affix.attributes, name) ? affix.attributes[name] : undefined;
      if (range === undefined) {
        complain(["attributes", name], input, `is not an attribute of ${quote(id)}.`);
        continue;
      }
      const { min, max } = typeof range === "number" ? { min: range, max: range } : range;
      const issue = { path: [index, "attributes", name], input, origin: "number", inclusive: true };
      if (input > max) context.addIssue({ ...issue, code: "too_big", maximum: max });
      if (input < min) context.addIssue({ ...issue, code: "too_small", minimum: min });
    }
  }
}

function clash(a: Affix, b: Affix): boolean {
  return a === b || (a.group !== undefined && a.group === b.group);
}

const pools = new WeakMap<ItemDefinition, Map<string | undefined, readonly Affix[]>>();

/** The affixes that a kind can get at a rarity. */
function poolFor(
  catalog: Catalog,
  definition: ItemDefinition,
  from: readonly string[] | undefined,
  rarity: string | undefined,
): readonly Affix[] {
  const byRarity = pools.get(definition) ?? new Map<string | undefined, readonly Affix[]>();
  const pool =
    byRarity.get(rarity) ??
    catalog.affixes.filter(
      (affix) =>
        affix.weight > 0 && suits(affix, definition, from) && (affix.rarities?.some((each) => each === rarity) ?? true),
    );
  pools.set(definition, byRarity.set(rarity, pool));
  return pool;
}

/**
 * Draws no affix or group twice, none past its category's limit, and none whose condition fails. The pool is narrowed
 * only after a miss, which gives the same odds for less work, and needs no cache for each context.
 */
function drawApart(
  pool: readonly Affix[],
  count: number,
  rarity: Rarity | undefined,
  context: LootContext,
  random: Random,
): Affix[] {
  const drawn: Affix[] = [];
  const isOpen = (affix: Affix): boolean => {
    let alike = 0;
    for (const other of drawn) {
      if (clash(affix, other)) return false;
      if (other.category === affix.category) alike++;
    }
    return alike < limitOf(rarity, affix.category) && meets(context, affix.when);
  };
  for (let open = pool; drawn.length < count && open.length > 0; ) {
    const affix = draw(open, random);
    if (isOpen(affix)) drawn.push(affix);
    else open = open.filter(isOpen);
  }
  return drawn;
}

function rollValues({ attributes }: Affix, random: Random): Record<string, number> {
  const values = Object.entries(attributes).map(([name, value]): [string, number] => [
    name,
    typeof value === "number" ? value : rollRange(value, random),
  ]);
  return Object.fromEntries(values);
}
