import { defineVerb } from "./define-verb.ts";

export const assignQuickSlot = defineVerb({
  name: "assignQuickSlot",
  input: (z, f) => z.strictObject({ slot: z.int(), item: f.item("put").nullable() }),
  predict: true,
  run: ({ tx, inventory }, { slot, item }) => tx.setQuickSlot(inventory, slot, item),
});
