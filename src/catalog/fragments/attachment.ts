import type { Size } from "../definitions.ts";
import { addBonuses } from "../derive.ts";
import { matchesAny } from "../filter.ts";
import { filterFormat } from "../formats/containers.ts";
import { type ContainedItem, type ContentsHooks, defineFragment, type NestedItem, settingsOf } from "../fragment.ts";
import { LIMITS } from "../limits.ts";

const SIDES = ["up", "down", "left", "right"] as const;

/** What a part does to the item that it is attached to. A part needs no tag if it does none of this. */
export const attachment = defineFragment({
  tag: "item/attachment",
  settings: (z) =>
    z.strictObject({
      extends: z
        .partialRecord(z.enum(SIDES), z.int().min(0).max(LIMITS.gridSide))
        .optional()
        .describe("The cells that it adds on each side."),
      additive: z.boolean().optional().describe("True if its cells add to other parts'. Otherwise the largest counts."),
      conflicts: filterFormat(z),
    }),
});

/** What an item with `"attachment": true` containers makes of the parts in them. */
export const assembly: ContentsHooks<unknown, NestedItem["state"]> = {
  watches: (_, container) => container.attachment === true,
  size: (_, previous, item) => grow(previous, partsOf(item)),
  bonuses: (_, previous, item) => attachedTo(item).reduce((sum, part) => addBonuses(sum, part.bonuses), previous),
  conflict(_, item) {
    const all = [item, ...partsOf(item)];
    for (const part of all) {
      const filters = settingsOf(part.definition, attachment)?.conflicts;
      const rival = filters && all.find((other) => other !== part && matchesAny(filters, other.definition.kind));
      if (rival) return `${part.definition.kind} cannot be combined with ${rival.definition.kind}.`;
    }
    return undefined;
  },
};

/** Reading `contents` visits all that a bag holds, so it is left unread where there can be no parts. */
function attachedTo(item: NestedItem): ContainedItem[] {
  if (!item.definition.containers.some((container) => container.attachment)) return [];
  return item.contents.filter(({ container }) => container.attachment);
}

function partsOf(item: NestedItem): ContainedItem[] {
  return attachedTo(item).flatMap((part) => [part, ...partsOf(part)]);
}

/** An item that has grown covers its whole box, so taking a part off never makes it cover a new cell. */
function grow(size: Size, parts: readonly ContainedItem[]): Size {
  const [up = 0, down = 0, left = 0, right = 0] = SIDES.map((side) => {
    let [largest, sum] = [0, 0];
    for (const { definition, quantity } of parts) {
      const settings = settingsOf(definition, attachment);
      const cells = settings?.extends?.[side] ?? 0;
      if (settings?.additive) sum += cells * quantity;
      else largest = Math.max(largest, cells);
    }
    return largest + sum;
  });
  if (up + down + left + right === 0) return size;
  return { w: Math.min(size.w + left + right, LIMITS.gridSide), h: Math.min(size.h + up + down, LIMITS.gridSide) };
}
