import { durationFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";
import { worthUntil } from "../worth.ts";

/** It ends at a fixed time, wherever it is. What it holds stays behind. */
export const rental = defineFragment({
  tag: "item/rental",
  settings: (z, references) =>
    z.strictObject({
      lifeMs: durationFormat(z),
      starts: z
        .enum(["created", "owned"])
        .default("created")
        .describe('With "owned", the time starts when a player first has it.'),
      into: references.kind.optional().describe("The kind that it becomes. Without one it is destroyed."),
    }),
  state: (z) => z.object({ expiresAt: z.number().optional() }),
  worth: { expiresAt: (_, time) => worthUntil(time) },
  update({ lifeMs, starts }, { expiresAt }, { now, inventory }) {
    const waits = starts === "owned" && inventory.belongsTo === null;
    return expiresAt !== undefined || waits ? undefined : { expiresAt: now + lifeMs };
  },
  dueAt: (_, { expiresAt }) => expiresAt,
  endsWhenDue: true,
  onDue({ into }, _, { tx, item }) {
    if (into === undefined) tx.remove(item.id, { keepContents: true, reason: "expired" });
    else tx.transform(item.id, into, { state: { expiresAt: undefined }, reason: "expired" });
  },
});
