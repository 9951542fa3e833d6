// A room without a world, whose players reach beyond it: parcels, a market, a shared bank, deposits, a shop and edits from outside.
import { SavedInventories } from "colyseus-inventory";
import { catalogWith } from "../../support/catalog.ts";
import { gameRoom, value } from "../../support/game.ts";

const saving = { takeoverMs: 300, grantPollMs: 200 };
const catalog = catalogWith({
  shops: [
    {
      id: "hatter",
      currency: "coin",
      sells: [{ kind: "helmet", price: 2, stock: 1e6 }],
      buys: { accepts: ["helmet"] },
    },
  ],
});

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
  const shops = { price: () => 2 };
  return class Post extends gameRoom({
    catalog,
    store,
    saving,
    template: "starter",
    world: false,
    parcels,
    market,
    shops,
  }) {
    onCreate() {
      const { inventory } = this.plugins;
      value(inventory.createInventory("depot", "crate"));
      this.onMessage("open", async (client) => {
        const opened = await inventory.shops.open(client, "hatter");
        if (!opened.ok) return opened;
        value(inventory.show(client, "depot", { access: "full" }));
        return inventory.openShared(client, { name: "bank", template: "crate", access: "full" });
      });
      this.onMessage("edit", (_, { owner, steps, key }) => saved.perform(owner, steps, { key }));
    }
  };
}
