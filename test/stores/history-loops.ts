import { memoryStore, SavedInventories } from "colyseus-inventory";
import { catalog } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { give, HERE, join, openTrade, startGame, value } from "../support/game.ts";

export const HOUR_MS = 3_600_000;

/** Two players at the start of an hour, on a stopped clock. Alice has coins, a gem in a bag, and a saved chest open. */
export async function setUp(save: string | false = "island", store = memoryStore()) {
  const tick = stopClock(1000 * HOUR_MS);
  const limits = { requestsPerSecond: 100_000 };
  const game = await startGame({ store, world: { save }, trade: {}, limits });
  const [alice, bob] = [await join(game.room, { user: "alice" }), await join(game.room, { user: "bob" })];
  const bag = give(game.plugin, "bag", alice.own);
  const gem = give(game.plugin, "gem", { parent: bag.id });
  const coins = give(game.plugin, "coin", alice.own, { quantity: 50 });
  value(game.world.addChest({ id: "vault", template: "crate", position: HERE, save: true }));
  const vault = value(await alice.inventory.open("vault"));
  const saved = new SavedInventories({ catalog, store });
  const history = (filter) => saved.history({ ...filter, limit: 1000 });
  return { ...game, store, tick, alice, bob, bag, gem, coins, vault, history };
}

/** What a client can repeat without end. */
export const LOOPS = {
  async "dropping and picking up a bag"({ alice, bag }) {
    value(await alice.inventory.drop(bag.id));
    value(await alice.inventory.pickUp(bag.id));
  },
  async "shuttling a bag through a saved chest"({ alice, bag, vault }) {
    for (const parent of [vault, alice.inventory.id]) value(await alice.inventory.move(bag.id, { parent }));
  },
  async "splitting and merging a stack"({ alice, coins }) {
    const { id } = value(await alice.inventory.split(coins.id, { quantity: 1 }));
    value(await alice.inventory.move(id, coins.place));
  },
  async "splitting a stack, and taking the part back from the ground"({ alice, coins }) {
    const { id } = value(await alice.inventory.split(coins.id, { quantity: 1 }));
    value(await alice.inventory.drop(id));
    value(await alice.inventory.pickUp(id));
  },
  async "trading a bag back and forth"({ alice, bob, bag }) {
    for (const [from, to] of [
      [alice, bob],
      [bob, alice],
    ]) {
      await openTrade(from, to, [bag]);
      value(await from.inventory.trade.accept());
      value(await to.inventory.trade.accept());
    }
  },
};
