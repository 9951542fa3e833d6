import { defineFragment } from "../fragment.ts";

/** Anyone may take it from a chest or the ground. After that it goes only between its taker's own inventories. */
export const bound = defineFragment({
  tag: "item/bound",
  settings: (z) => z.strictObject({}),
  canLeave(_, previous, __, { from, to }) {
    const keeper = from?.inventory.belongsTo ?? null;
    return previous && (keeper === null || keeper === to.inventory.belongsTo);
  },
});
