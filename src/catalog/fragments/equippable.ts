import { slotNameFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";

export const equippable = defineFragment({
  tag: "equipment/slot",
  settings: (z) => z.strictObject({ slots: z.array(slotNameFormat(z)).min(1) }),
  capabilities: ({ slots }, sofar) => ({ equipSlots: [...sofar.equipSlots, ...slots] }),
});
