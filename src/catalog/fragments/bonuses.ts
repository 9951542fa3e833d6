// What an item gives while it is worn or in hand. The game decides what the names mean.
import { addBonuses } from "../derive.ts";
import { nameFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";

export const attributes = defineFragment({
  tag: "equipment/attributes",
  settings: (z) => z.record(nameFormat(z), z.number().min(-1e12).max(1e12)),
  bonuses: (values, previous) => addBonuses(previous, { attributes: values }),
});

export const abilities = defineFragment({
  tag: "equipment/abilities",
  settings: (z) => z.array(nameFormat(z)),
  bonuses: (names, previous) => addBonuses(previous, { abilities: names }),
});

export const effects = defineFragment({
  tag: "equipment/effects",
  settings: (z) => z.array(nameFormat(z)),
  bonuses: (names, previous) => addBonuses(previous, { effects: names }),
});
