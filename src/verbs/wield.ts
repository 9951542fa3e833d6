import { defineVerb } from "./define-verb.ts";

export const wield = defineVerb({
  name: "wield",
  input: (z, f) => z.strictObject({ item: f.item("put").nullable() }),
  predict: true,
  actsOn: ({ reads, inventory }, { item }) => [item ?? reads.inventoryOf(inventory)?.hand],
  run: ({ tx, inventory }, { item }) => tx.setHand(inventory, item),
});
