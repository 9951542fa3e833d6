import { slotNameFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";

export const equippable = defineFragment({
  tag: "equipment/slot",
  settings: (z) =>
    z.strictObject({
      slots: z.array(slotNameFormat(z)).min(1),
      blocks: z.array(slotNameFormat(z)).optional().describe("Other slots that must stay empty while it is worn."),
    }),
  capabilities: ({ slots, blocks = [] }, previous) => ({
    equipSlots: [...previous.equipSlots, ...slots],
    blocksSlots: [...previous.blocksSlots, ...blocks],
  }),
});
