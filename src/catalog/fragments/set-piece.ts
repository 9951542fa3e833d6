import { addBonuses } from "../derive.ts";
import { defineFragment } from "../fragment.ts";

/** Names the set that an item belongs to. A broken piece does not count, and two of one kind count once. */
export const setPiece = defineFragment({
  tag: "equipment/set",
  settings: (z, references) => z.strictObject({ id: references.set }),
  jointBonuses(items, previous, catalog) {
    const sound = items.filter(({ item }) => item.state.durability !== 0);
    let sum = previous;
    for (const [id, pieces] of Map.groupBy(sound, ({ settings }) => settings.id)) {
      const count = new Set(pieces.map(({ item }) => item.definition.kind)).size;
      for (const row of catalog.set(id)?.bonuses ?? []) if (row.pieces <= count) sum = addBonuses(sum, row);
    }
    return sum;
  },
});
