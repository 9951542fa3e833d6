import { defineVerb } from "./define-verb.ts";

export const assignQuickSlot = defineVerb({
  name: "assignQuickSlot",
  input: (z, f) => z.strictObject({ slot: z.int(), item: f.item("put").nullable() }),
  predict: true,
  actsOn: ({ reads, inventory }, { slot, item }) => [item ?? reads.inventoryOf(inventory)?.quickSlots[slot]],
  run: ({ tx, inventory }, { slot, item }) => tx.setQuickSlot(inventory, slot, item),
});
