// A rare item's roll among as many affixes as a large action RPG has, beside the same among a few.
import { createCatalog, rollItem } from "../../src/entries/engine.ts";
import { race, type Work } from "../measure.ts";
import { atMost, type Row, time } from "../report.ts";

const [FEW, MANY] = [60, 1500];
const FAMILIES = ["sword", "axe", "bow", "helm"];

/** A quarter of the affixes suit a sword. Each has a level from which it rolls, and half of them one at which it stops. */
function rolling(count: number): Work {
  const catalog = createCatalog({
    items: FAMILIES.map((kind) => ({ kind, name: kind, tags: { "item/rarity": {}, "item/affixes": {} } })),
    rarities: [{ id: "rare", affixes: { min: 3, max: 6 }, affixLimits: { prefix: 3, suffix: 3 } }],
    affixes: Array.from({ length: count }, (_, index) => {
      const min = (index * 37) % 90;
      return {
        id: `affix${index}`,
        category: (index >> 2) % 2 ? "prefix" : "suffix",
        group: `group${index % 101}`,
        kinds: [FAMILIES[index % FAMILIES.length]],
        weight: 1 + (index % 7),
        when: { level: (index >> 3) % 2 ? { min } : { min, max: min + 30 } },
        attributes: { power: { min: 1, max: 20 } },
      };
    }),
  });
  return (times) => {
    for (let seed = 0; seed < times; seed++) rollItem(catalog, "sword", seed, { level: 40 + (seed % 60) });
  };
}

export async function affixes(): Promise<Row[]> {
  const [few, many] = await race(rolling(FEW), rolling(MANY));
  return [
    {
      work: `Roll a rare item, among ${MANY.toLocaleString("en")} affixes with levels`,
      ours: time(many),
      beside: `Among ${FEW}: ${time(few)}`,
      ...atMost(3, many / few, "× the time"),
    },
  ];
}
