// The jobs of the world, trade and actions. Clients decode nothing, so only the server's work is counted.

import { setImmediate as nextTurn } from "node:timers/promises";
import type { InventoryPlayer, Item, Position, World } from "../../src/entries/server.ts";
import { PAUSED } from "../measure.ts";
import { crowdFor } from "../room/crowd.ts";
import { catalogWith, ITEMS } from "./game.ts";
import { type Job, times, value } from "./job.ts";
import { type Game, HERE, startGame, url } from "./rooms.ts";

interface Scene extends Game {
  readonly world: World;
  readonly size: number;
  readonly players: readonly [InventoryPlayer, InventoryPlayer, ...InventoryPlayer[]];
  readonly sessionIds: readonly string[];
  /** Players stand at `HERE` until they have a position here. */
  readonly positions: Map<string, Position>;
}

const CHESTS = 200;
const CROWD = 30;
const PATCHES = 20;
const FAR = { x: 1000, y: 0 };

const lootOf = (id: string, rolls: number): object => ({
  id,
  pools: [{ rolls, entries: [{ kind: "gem" }, { kind: "plank" }, { kind: "shield" }, { kind: "coin", quantity: 50 }] }],
});

function definitionsFor(size: number): object {
  return {
    items: [{ kind: "pill", name: "Pill", tags: { "item/consumable": { effect: "heal" } } }],
    inventories: [{ id: "crate", containers: { main: { grid: { w: 8, h: 8 } } } }],
    lootTables: [lootOf("few", 10), lootOf("many", Math.min(size, 1000))],
  };
}

/** `prepare` gets a room that sends no patch by itself, and returns what is measured, with its saving. */
function inWorld(name: string, size: number, prepare: (scene: Scene) => unknown, crowded = false): Job {
  return {
    name,
    size,
    async prepare(size) {
      const positions = new Map<string, Position>();
      const game = await startGame({
        catalog: catalogWith(definitionsFor(size)),
        effects: { heal() {} },
        limits: { openChests: Infinity },
        saving: { maxBacklog: 1_000_000 },
        world: { save: "bench", reach: 2, sight: 30, position: ({ sessionId }) => positions.get(sessionId) ?? HERE },
      });
      const { plugin, room } = game;
      const crowd = crowdFor(url, room);
      await crowd.watch(crowded ? size : 2);
      room.patchRate = PAUSED;
      const sessionIds = plugin.players().map(({ sessionId }) => sessionId);
      const players = sessionIds.map((id) => plugin.player(id)) as [InventoryPlayer, InventoryPlayer];
      const work = await prepare({ ...game, world: plugin.world, size, players, sessionIds, positions });
      const settle = async (): Promise<void> => {
        room.broadcastPatch();
        value(await plugin.saved());
      };
      await settle();
      return { run: () => Promise.resolve((work as () => unknown)()).then(settle), close: crowd.leave };
    },
  };
}

async function patches({ room }: Scene, before: (patch: number) => unknown): Promise<void> {
  for (let patch = 1; patch <= PATCHES; patch++) {
    await before(patch);
    room.broadcastPatch();
    await nextTurn();
  }
}

function opening(what: string, rules: object): Job {
  return inWorld(`Open and close N ${what}`, CHESTS, ({ world, size, players: [ann] }) => {
    const chest = { template: "crate", loot: "few", position: HERE, ...rules };
    const ids = times(size, (n) => value(world.addChest({ ...chest, id: `chest${n}` })).id);
    return async () => {
      for (const id of ids) {
        value(await ann.open(id));
        value(await ann.close(id));
      }
    };
  });
}

/** Within sight of `HERE`. */
function litter({ world, size }: Scene): string[] {
  const spot = (n: number): Position => ({ x: (n % 199) / 10 - 10, y: (n % 197) / 10 - 10 });
  return times(size, (n) => (value(world.addItem({ kind: "gem", position: spot(n) }))[0] as { id: string }).id);
}

function step({ positions }: Scene, sessionId: string, patch: number): void {
  positions.set(sessionId, { x: patch / 20, y: 0 });
}

async function openTrade({ players: [ann, bob], sessionIds }: Scene): Promise<void> {
  value(await ann.trade.request(sessionIds[1] as string));
  value(await bob.trade.request(sessionIds[0] as string));
}

export const WORLD_JOBS: readonly Job[] = [
  opening("chests that roll on opening", { rollOnOpen: true }),
  opening("personal chests", { personal: true }),
  opening("chests that are saved by themselves", { save: true }),
  inWorld("Roll N drops into each of ten chests that they overflow", 100, ({ world }) => () => {
    times(10, () => value(world.addChest({ template: "crate", loot: "many", position: FAR })));
  }),
  inWorld("N world items despawn at once", ITEMS, ({ world, size, room, plugin }) => {
    return () => {
      times(size, (x) => value(world.addItem({ kind: "gem", position: { x, y: 99 }, despawnMs: 1 })));
      while (plugin.stats().items > 0) room.broadcastPatch();
    };
  }),
  inWorld("Spill N items, and loot the corpse", ITEMS, ({ world, plugin, size, players: [ann, bob], sessionIds }) => {
    value(plugin.add("gem", { parent: ann.id }, { quantity: size }));
    return async () => {
      const parent = value(await bob.open(value(world.spill(sessionIds[0] as string)).id));
      value(await bob.moveAll({ parent }, { parent: bob.id }));
    };
  }),
  inWorld("One player dies N times with 20 items", 100, ({ world, plugin, size, players: [ann], sessionIds }) => () => {
    for (let death = 0; death < size; death++) {
      value(plugin.add("gem", { parent: ann.id }, { quantity: 20 }));
      value(world.spill(sessionIds[0] as string));
    }
  }),
  inWorld("20 patches in which a player walks among N world items", ITEMS, (scene) => {
    litter(scene);
    return () => patches(scene, (patch) => step(scene, scene.sessionIds[0] as string, patch));
  }),
  inWorld("20 patches in which an item lands among N", ITEMS, (scene) => {
    litter(scene);
    return () => patches(scene, () => value(scene.world.addItem({ kind: "gem", position: HERE })));
  }),
  inWorld("20 patches in which physics moves N world items", 500, (scene) => {
    const ids = litter(scene);
    return () =>
      patches(scene, (patch) => {
        for (const [n, id] of ids.entries()) value(scene.world.moveItem(id, { x: patch, y: n % 20 }));
      });
  }),
  inWorld(
    "20 patches in which N players walk in sight of one another",
    CROWD,
    (scene) => () =>
      patches(scene, (patch) => {
        for (const sessionId of scene.sessionIds) step(scene, sessionId, patch);
      }),
    true,
  ),
  inWorld(
    "20 patches in which one of N such players walks",
    CROWD,
    (scene) => () => patches(scene, (patch) => step(scene, scene.sessionIds[0] as string, patch)),
    true,
  ),
  inWorld(
    "20 patches in which N players watch one chest change",
    CROWD,
    async (scene) => {
      const { id, inventory = "" } = value(scene.world.addChest({ template: "list", loot: "few", position: HERE }));
      for (const player of scene.players) value(await player.open(id));
      return () => patches(scene, () => value(scene.plugin.add("gem", { parent: inventory })));
    },
    true,
  ),
  inWorld(
    "20 patches in which N players ask one to trade",
    CROWD,
    async (scene) => {
      const [, asker, ...others] = scene.players;
      for (const other of others) value(await other.trade.request(scene.sessionIds[0] as string));
      return () => patches(scene, async () => value(await asker.trade.request(scene.sessionIds[0] as string)));
    },
    true,
  ),
  inWorld("Exchange 64 items each way, between players who have N", ITEMS, async (scene) => {
    const { plugin, size, players } = scene;
    const offers = players.map(({ id }) => value(plugin.add("gem", { parent: id }, { quantity: size })).slice(-64));
    await openTrade(scene);
    return async () => {
      for (const [side, player] of players.entries())
        value(await player.trade.offer((offers[side] as Item[]).map(({ id }) => id)));
      for (const player of players) value(await player.trade.accept());
    };
  }),
  inWorld("Ask for the actions of N items, and use each", CHESTS, ({ plugin, size, players: [ann] }) => {
    const pills = value(plugin.add("pill", { parent: ann.id }, { quantity: size }));
    return async () => {
      for (const { id } of pills) {
        value(await ann.actions(id));
        value(await ann.use(id));
      }
    };
  }),
];
