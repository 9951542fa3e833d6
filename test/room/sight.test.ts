import assert from "node:assert/strict";
import { seededRandom } from "../../src/catalog/random.ts";
import { give, join, startGame, value } from "../support/game.ts";

const [SIGHT, MARGIN] = [10, 11];
const distance = (a, b) => (a && b ? Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0)) : Infinity);

describe("what players see", () => {
  for (const seed of [1, 2]) {
    it(`follows random steps, jumps, comings and goings of players, items and chests (seed ${seed})`, async () => {
      const random = seededRandom(seed);
      const pick = (list) => list[Math.floor(random() * list.length)];
      const near = ({ x, y, z = 0 }, by) => {
        const shift = () => (2 * random() - 1) * by;
        return { x: x + shift(), y: y + shift(), z: z + shift() / 4 };
      };
      const anywhere = () => near({ x: 0, y: 0 }, 18);
      const next = (position) => (position && random() < 0.8 ? near(position, 1.5) : anywhere());
      const { room, plugin, world } = await startGame();
      const enter = async () => {
        const player = await join(room);
        give(plugin, "helmet", { ...player.own, container: "equipment", slot: "Head" });
        return { ...player, seen: new Set() };
      };
      const players = [await enter(), await enter(), await enter(), await enter()];
      const positionOf = ({ sessionId }) => room.positions.get(sessionId);
      const steps = [
        ...Array(4).fill((player = pick(players)) => room.positions.set(player.sessionId, next(positionOf(player)))),
        () => random() < 0.2 && room.positions.set(pick(players).sessionId, undefined),
        () => value(world.addItem({ kind: "gem", quantity: 2, position: anywhere() })),
        () => value(world.addChest({ template: "tiny", position: anywhere() })),
        ...Array(3).fill((item = pick(world.worldItems())) => item && world.moveItem(item.id, next(item.position))),
        (item = pick(world.worldItems())) => item && plugin.remove(item.id),
        (chest = pick(world.chests())) => chest && random() < 0.5 && world.removeChest(chest.id),
      ];
      // Everybody starts nowhere, and so has seen nothing.
      for (const { sessionId } of players) room.positions.set(sessionId, undefined);
      await players[0].caughtUp();

      for (let round = 0; round < 60; round++) {
        if (round === 30) await players.pop().connection.leave();
        for (let step = 0; step < 8; step++) pick(steps)();
        await Promise.all(players.map((each) => each.caughtUp()));
        const gear = players.map((each) => ({ id: each.sessionId, position: positionOf(each) }));
        for (const player of players) {
          const inSight = ({ id, position }) =>
            id === player.sessionId || distance(positionOf(player), position) <= (player.seen.has(id) ? MARGIN : SIGHT);
          const expected = [...world.worldItems(), ...world.chests(), ...gear].filter(inSight).map(({ id }) => id);
          const { inventory, connection } = player;
          const sent = [...inventory.worldItems(), ...inventory.chests()].map(({ id }) => id);
          assert.deepEqual([...sent, ...connection.state.inventory.equipment.keys()].sort(), expected.sort());
          player.seen = new Set(expected);
        }
      }
    });
  }
});
