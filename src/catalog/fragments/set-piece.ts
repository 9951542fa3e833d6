import { addBonuses } from "../derive.ts";
import { defineFragment } from "../fragment.ts";

/** Names the set that an item belongs to. Two pieces of one kind count once. */
export const setPiece = defineFragment({
  tag: "equipment/set",
  settings: (z, references) => z.strictObject({ id: references.set }),
  jointBonuses(items, previous, catalog) {
    const kindsBySet = new Map<string, Set<string>>();
    for (const { settings, item } of items) {
      kindsBySet.set(settings.id, (kindsBySet.get(settings.id) ?? new Set<string>()).add(item.definition.kind));
    }
    let sum = previous;
    for (const [id, { size }] of kindsBySet) {
      for (const row of catalog.set(id)?.bonuses ?? []) if (row.pieces <= size) sum = addBonuses(sum, row);
    }
    return sum;
  },
});
