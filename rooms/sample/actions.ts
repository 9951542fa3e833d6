import { type Action, builtInFragments, settingsOf } from "colyseus-inventory";

/** Mends a worn item, for a flint. */
export const whet: Action = {
  id: "whet",
  label: "Whet",
  predicate: ({ item, definition }) =>
    Number(item.state.durability) < (settingsOf(definition, builtInFragments.durability)?.max ?? 0),
  transact(tx, { item, inventory }) {
    tx.spend("material/flint", { parent: inventory });
    tx.repair(item.id, 25);
  },
};
