// The jobs of a room. Where a client takes part, its work is counted too.

import { type Item, memoryStore, SavedInventories } from "../../src/entries/server.ts";
import { stock, type TestPlayer, testPlayer } from "../../src/entries/testing.ts";
import { PAUSED } from "../measure.ts";
import { catalog, ITEMS } from "./game.ts";
import { type Job, times, value } from "./job.ts";
import { type Game, HERE, startGame } from "./rooms.ts";

type Run = () => unknown;
const UNLIMITED = { limits: { requestsPerSecond: Infinity }, saving: { maxBacklog: 100_000 } };

/** `prepare` gets a room with two players, and returns what is measured. */
function inRoom(
  name: string,
  prepare: (game: Game, size: number, ...players: [TestPlayer, TestPlayer]) => Promise<Run>,
): Job {
  return {
    name,
    size: ITEMS,
    async prepare(size) {
      const game = await startGame(UNLIMITED);
      game.room.patchRate = 5;
      const players = [await testPlayer(await game.join("ann")), await testPlayer(await game.join("bob"))] as const;
      const run = await prepare(game, size, ...players);
      value(await game.plugin.saved());
      await caughtUp(players);
      return { run, close: game.close };
    },
  };
}

/** `prepare` gets an empty room that sends no patch by itself, and whose store has Ann's items. */
function returning(name: string, prepare: (game: Game) => Promise<Run>, template = "grid"): Job {
  return {
    name,
    size: ITEMS,
    async prepare(size) {
      const store = memoryStore();
      const first = await startGame({ store });
      stock(first.plugin, { parent: first.plugin.player((await first.join("ann")).sessionId).id }, { gem: size });
      await first.close();
      const game = await startGame({ store, template });
      game.room.patchRate = PAUSED;
      return { run: await prepare(game), close: game.close };
    },
  };
}

const caughtUp = (players: readonly TestPlayer[]): Promise<unknown> =>
  Promise.all(players.map((each) => each.caughtUp()));

/** Opens a trade, and gives Ann a sack that holds gems and a stack of coins. */
async function haggle({ plugin }: Game, size: number, ann: TestPlayer, bob: TestPlayer): Promise<[Item, Item]> {
  const { sack, coin } = stock(plugin, ann.own, { sack: { gem: size, coin: 1_000_000 } });
  value(await ann.inventory.trade.request(bob.sessionId));
  value(await bob.inventory.trade.request(ann.sessionId));
  return [sack as Item, coin as Item];
}

/** Each has a patch of its own. */
async function change({ plugin, room }: Game, { id }: Item, count: number, players: TestPlayer[]): Promise<void> {
  for (let done = 0; done < count; done++) {
    value(plugin.remove(id, { quantity: 1 }));
    room.broadcastPatch();
  }
  await caughtUp(players);
}

export const ROOM_JOBS: readonly Job[] = [
  returning("Join, and load N items", async (game) => () => game.join("ann")),
  returning("Load N items that no longer fit", async (game) => () => game.join("ann"), "tiny"),
  returning("The first patch of N items", async ({ join, room }) => {
    await join("ann");
    return () => room.broadcastPatch();
  }),
  returning("The same, and a client decodes and mirrors it", async ({ join, room }) => {
    const connection = await join("ann");
    return async () => {
      room.patchRate = 5;
      return testPlayer(connection);
    };
  }),
  inRoom("Make and save N items", async ({ plugin, room }, size, ann) => async () => {
    room.patchRate = PAUSED;
    stock(plugin, ann.own, { gem: size });
    value(await plugin.saved());
  }),
  inRoom("Open a chest of N items", async ({ plugin }, size, ann) => {
    const { inventory = "" } = value(plugin.world.addChest({ id: "box", template: "grid", position: HERE }));
    stock(plugin, { parent: inventory }, { gem: size });
    return async () => value(await ann.inventory.open("box"));
  }),
  inRoom("N/10 changes among N items", async (game, size, ann, bob) => {
    const [, coins] = await haggle(game, size, ann, bob);
    return () => change(game, coins, size / 10, [ann, bob]);
  }),
  inRoom("Offer a bag of N items", async (game, size, ann, bob) => {
    const [sack] = await haggle(game, size, ann, bob);
    return () => ann.inventory.trade.offer([sack.id]).then(value).then(bob.caughtUp);
  }),
  inRoom("20 changes in an offer of N items", async (game, size, ann, bob) => {
    const [sack, coins] = await haggle(game, size, ann, bob);
    value(await ann.inventory.trade.offer([sack.id]));
    return () => change(game, coins, 20, [ann, bob]);
  }),
  inRoom("Exchange a bag of N items", async (game, size, ann, bob) => {
    value(await ann.inventory.trade.offer([(await haggle(game, size, ann, bob))[0].id]));
    value(await ann.inventory.trade.accept());
    return async () => value(await bob.inventory.trade.accept());
  }),
  inRoom("Seed and save N world items", async ({ plugin }, size) => async () => {
    times(size, (n) => value(plugin.world.addItem({ id: `gem${n}`, kind: "gem", position: { x: n, y: 0 } })));
    value(await plugin.saved());
  }),
  {
    name: "Make N grants, and claim them at a join",
    size: 500,
    async prepare(size) {
      const store = memoryStore();
      const [game, saved] = [await startGame({ store }), new SavedInventories({ catalog, store })];
      const run = async (): Promise<void> => {
        for (let n = 0; n < size; n++) value(await saved.grant("ann", [{ kind: "gem" }], { key: `order${n}` }));
        const { id } = game.plugin.player((await game.join("ann")).sessionId);
        value(await game.plugin.saved());
        if (game.plugin.count(id, "gem") !== size) throw new Error("Some grants were not claimed.");
      };
      return { run, close: game.close };
    },
  },
];
