// A room without a world, whose players reach beyond it: parcels, a market, a shared bank, deposits and edits from outside.
import { SavedInventories } from "colyseus-inventory";
import { catalog } from "../../support/catalog.ts";
import { gameRoom, value } from "../../support/game.ts";

const saving = { takeoverMs: 300, grantPollMs: 200 };

export function postRoom(store) {
  const saved = new SavedInventories({ catalog, store, saving });
  const parcels = { recipient: (_, to) => to };
  const market = {
    currency: "coin",
    fee: 0.5,
    returnAfterMs: 5000,
    searchesPerSecond: Infinity,
    seller: ({ auth }) => auth.id,
  };
  return class Post extends gameRoom({ store, saving, template: "starter", world: false, parcels, market }) {
    onCreate() {
      const { inventory } = this.plugins;
      value(inventory.createInventory("depot", "crate"));
      this.onMessage("open", (client) => {
        value(inventory.show(client, "depot", { access: "full" }));
        return inventory.openShared(client, { name: "bank", template: "crate", access: "full" });
      });
      this.onMessage("edit", (_, { owner, steps, key }) => saved.perform(owner, steps, { key }));
    }
  };
}
