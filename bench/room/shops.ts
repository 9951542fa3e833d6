// What a shop adds to the cost of a purchase, beside the same exchange as a recipe.
import { Client } from "@colyseus/sdk";
import { connectInventory } from "../../src/entries/client.ts";
import { createCatalog } from "../../src/entries/server.ts";
import { median, must } from "../measure.ts";
import { atMost, type Row, time } from "../report.ts";
import { listen, ourRoom } from "./rooms.ts";

const [ROUNDS, IN_ROUND] = [15, 200];
const stack = { "inventory/stackable": { maxStack: 1e9 } };
const goods = Array.from({ length: 50 }, (_, index) => `goods/${index}`);
const offers = goods.map((kind) => ({ kind }));

const catalog = createCatalog({
  items: [
    ...["coin", "nail"].map((kind) => ({ kind, name: kind, tags: stack })),
    ...goods.map((kind) => ({ kind, name: kind, tags: { "item/value": { price: 9 } } })),
  ],
  inventories: [
    {
      id: "player",
      containers: { main: { slots: 250 } },
      startingItems: [{ kind: "coin", quantity: 1e9 }, ...goods.map((kind) => ({ kind, quantity: 4 }))],
    },
  ],
  recipes: [{ id: "nail", inputs: [{ kind: "coin" }], outputs: [{ kind: "nail" }] }],
  shops: [
    { id: "plain", currency: "coin", sells: [{ kind: "nail", price: 1 }, ...offers], buys: {} },
    { id: "stocked", currency: "coin", sells: [{ kind: "nail", price: 1, stock: 1e9 }, ...offers], buys: {} },
  ],
});

export async function shops(): Promise<Row[]> {
  const sdk = new Client(await listen());
  const sides = [];
  for (const shop of [undefined, "plain", "stocked"]) {
    const room = await ourRoom({ catalog });
    const connection = await sdk.joinById(room.roomId);
    await connectInventory(connection);
    const plugin = room.plugins.inventory;
    const player = plugin.player(connection.sessionId);
    if (shop) must(await plugin.shops.open(connection.sessionId, shop));
    const buy = () => (shop ? player.shops.buy(shop, "nail", { price: 1 }) : player.craft("nail"));
    sides.push({ room, buy, results: [] as number[] });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { room, buy, results } of sides) {
      const start = process.cpuUsage();
      for (let count = 0; count < IN_ROUND; count++) {
        must(await buy());
        // The worst case: all prices are worked out again for each patch that follows a change.
        room.broadcastPatch();
      }
      const { user, system } = process.cpuUsage(start);
      results.push((user + system) / IN_ROUND);
    }
  }
  const [craft = 0, ...ours] = sides.map(({ results }) => median(results));
  return ["with no stock", "from stock that no other room wants"].map((how, index) => ({
    work: `CPU for a purchase ${how}, with a patch that prices 51 offers and 200 items`,
    ours: time(ours[index] ?? 0),
    beside: `A craft and its patch: ${time(craft)}`,
    ...atMost(3, (ours[index] ?? 0) / craft, "× the time"),
  }));
}
