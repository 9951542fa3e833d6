import type { Catalog } from "../catalog.ts";
import type { Affix, ItemDefinition } from "../definitions.ts";
import { addBonuses } from "../derive.ts";
import { draw, rollCount } from "../draw.ts";
import { matchesAny } from "../filter.ts";
import { countFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";
import { LIMITS } from "../limits.ts";
import type { Random } from "../random.ts";

/** The values are kept with the item, so changing an affix's definition never changes what players own. */
export const affixes = defineFragment({
  tag: "item/affixes",
  settings: (z, references) =>
    z.strictObject({
      from: z.array(references.affix).optional().describe("The affixes that it can have. Default: all."),
      count: countFormat(z, LIMITS.affixes).optional().describe("Default: its rarity's."),
    }),
  state: (z) =>
    z.object({ affixes: z.array(z.strictObject({ id: z.string(), attributes: z.record(z.string(), z.number()) })) }),
  create({ from, count }, { definition, catalog, state, random }) {
    const rarity = catalog.rarities.find(({ id }) => id === state.rarity);
    const pool = poolFor(catalog, definition, from, rarity?.id);
    const drawn = drawApart(pool, rollCount(count ?? rarity?.affixes ?? 0, random), random);
    return { affixes: drawn.map((affix) => ({ id: affix.id, attributes: rollValues(affix, random) })) };
  },
  bonuses: (_, sofar, state) => state.affixes.reduce((sum, { attributes }) => addBonuses(sum, { attributes }), sofar),
});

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
      ({ id, weight, kinds = [], rarities }) =>
        weight > 0 &&
        (from?.includes(id) ?? true) &&
        (kinds.length === 0 || matchesAny(kinds, definition.kind)) &&
        (rarities?.some((each) => each === rarity) ?? true),
    );
  pools.set(definition, byRarity.set(rarity, pool));
  return pool;
}

/** Draws no affix or group twice. The pool is narrowed only after a clash, which gives the same odds for less work. */
function drawApart(pool: readonly Affix[], count: number, random: Random): Affix[] {
  const drawn: Affix[] = [];
  const isOpen = (affix: Affix): boolean =>
    drawn.every((other) => other !== affix && (other.group === undefined || other.group !== affix.group));
  for (let open = pool; drawn.length < count && open.length > 0; ) {
    const affix = draw(open, random);
    if (isOpen(affix)) drawn.push(affix);
    else open = open.filter(isOpen);
  }
  return drawn;
}

function rollValues({ attributes }: Affix, random: Random): Record<string, number> {
  const values = Object.entries(attributes).map(([name, value]): [string, number] => {
    if (typeof value === "number") return [name, value];
    const steps = rollCount({ min: 0, max: Math.round((value.max - value.min) / value.step) }, random);
    return [name, Number((value.min + steps * value.step).toFixed(9))];
  });
  return Object.fromEntries(values);
}
