import type { Affix } from "../definitions.ts";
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
    let open = catalog.affixes.filter(
      ({ id, weight, kinds = [], rarities }) =>
        weight > 0 &&
        (from?.includes(id) ?? true) &&
        (kinds.length === 0 || matchesAny(kinds, definition.kind)) &&
        (rarities?.some((each) => each === rarity?.id) ?? true),
    );
    const rolled = [];
    for (let left = rollCount(count ?? rarity?.affixes ?? 0, random); left > 0 && open.length > 0; left--) {
      const affix = draw(open, random);
      open = open.filter((other) => other !== affix && (other.group === undefined || other.group !== affix.group));
      rolled.push({ id: affix.id, attributes: rollValues(affix, random) });
    }
    return { affixes: rolled };
  },
  bonuses: (_, sofar, state) => state.affixes.reduce((sum, { attributes }) => addBonuses(sum, { attributes }), sofar),
});

function rollValues({ attributes }: Affix, random: Random): Record<string, number> {
  const values = Object.entries(attributes).map(([name, value]): [string, number] => {
    if (typeof value === "number") return [name, value];
    const steps = rollCount({ min: 0, max: Math.round((value.max - value.min) / value.step) }, random);
    return [name, Number((value.min + steps * value.step).toFixed(9))];
  });
  return Object.fromEntries(values);
}
