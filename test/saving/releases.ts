import { createCatalog, memoryStore } from "colyseus-inventory";
import { definitions } from "../support/catalog.ts";
import { join, startGame, value } from "../support/game.ts";

const row = (w) => ({ main: { grid: { w, h: 1 } } });
const more = {
  items: [
    { kind: "torch", name: "Torch", tags: { "item/carriable": {} } },
    { kind: "seal", name: "Seal", tags: { "item/bound": {}, "inventory/stackable": { maxStack: 10 } } },
  ],
  inventories: [
    { ...definitions.inventories[0], id: "hero", quickSlots: 9 },
    { id: "guest", quickSlots: 2, containers: { hands: { slots: 2 } } },
    { id: "wide", containers: row(5) },
    { id: "narrow", containers: row(2) },
  ],
  lootTables: [
    { id: "gems", guaranteed: [{ kind: "gem", quantity: 3 }] },
    { id: "seals", guaranteed: [{ kind: "seal", quantity: 25 }] },
  ],
  recipes: [{ id: "stamp", inputs: [{ kind: "gem" }], tools: [{ kind: "seal" }], outputs: [{ kind: "seal" }] }],
};

/** The test catalog and a little more, with kinds and templates changed by name, or removed where the change is null. */
export function release(changes = {}) {
  const apply = (list, field) =>
    [...definitions[list], ...more[list]]
      .filter((each) => changes[each[field]] !== null)
      .map((each) => ({ ...each, ...changes[each[field]] }));
  return createCatalog({ ...more, items: apply("items", "kind"), inventories: apply("inventories", "id") });
}

export const brief = (items) => items.map(({ kind, quantity }) => `${kind} ${quantity}`).sort();

/** Rooms on one store. Each `login` is in a new one, and so takes the inventory from the last. */
export function savedGame(store = memoryStore()) {
  const open = async (options = {}) => {
    const game = await startGame({ store, catalog: release(), template: "hero", ...options });
    const enter = async (user) => {
      const player = await join(game.room, { user });
      /** Loads a stash, shows it unless `access` is null, and returns it as a place. */
      const stash = async ({ access = "full", ...rest } = {}) => {
        const wanted = { name: "stash", template: "wide", ...rest };
        const { id } = value(await game.plugin.loadInventory(player.sessionId, wanted));
        if (access) value(game.plugin.show(player.sessionId, id, { access }));
        await player.caughtUp();
        return { parent: id };
      };
      return { ...game, ...player, stash, inbox: { parent: player.inventory.inbox().id } };
    };
    return { ...game, enter };
  };
  return { store, open, login: async (user, options?) => (await open(options)).enter(user) };
}
