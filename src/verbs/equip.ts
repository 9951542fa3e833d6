import type { SlotName } from "../catalog/names.ts";
import { defineVerb } from "./define-verb.ts";

export const equip = defineVerb({
  name: "equip",
  input: (z, f) =>
    z.strictObject({
      item: f.item("take"),
      slot: f.name<SlotName>().optional(),
      on: f.area("put").optional(),
      from: f.place("unchecked").optional(),
    }),
  predict: true,
  run: ({ tx, inventory }, { item, slot, on = { parent: inventory }, from }) => tx.equip(item, { slot, on, from }),
});
