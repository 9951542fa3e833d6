import assert from "node:assert/strict";
import { StateView } from "@colyseus/schema";
import fc from "fast-check";
import { assertInSync, join, startGame, value } from "../support/game.ts";

const KINDS = ["coin", "coin", "gem", "sword", "helmet", "bag", "bag"];
const byId = (a, b) => (a.id < b.id ? -1 : 1);

/** Set SEEDS to play more games than the usual few. */
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 3) }, (_, index) => index + 1);

describe("random play by three clients", () => {
  for (const seed of SEEDS) {
    it(`keeps every client equal to the server, and every item in being (seed ${seed})`, async () => {
      const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
      const below = (count) => numbers.pop() % count;
      const pick = (list) => list[below(list.length || 1)];
      const spot = () => ({ x: below(8), y: 0 });

      const { room, plugin, world } = await startGame({ world: { reach: 3, sight: 4 }, trade: { reach: 6 } });
      const players = [
        await join(room, { user: "a" }),
        await join(room, { user: "b" }, { predict: true }),
        await join(room),
      ];
      for (const id of ["near", "far"]) value(world.addChest({ id, template: "crate", position: spot() }));
      const made = Object.fromEntries(KINDS.map((kind) => [kind, 0]));
      const worked = new Set();
      plugin.on("moved", ({ reason }) => reason === "trade" && worked.add("exchange"));

      const act = (player) => {
        const { inventory, own, sessionId } = player;
        const parents = [inventory.id, ...inventory.opened().map(({ id }) => id)];
        const items = parents.flatMap((parent) => inventory.items(parent));
        const item = () => pick(items)?.id ?? "none";
        const parent = () => pick([...parents, ...items.filter(({ kind }) => kind === "bag").map(({ id }) => id)]);
        const verbs = {
          add() {
            const kind = pick(KINDS);
            const quantity = kind === "coin" ? 1 + below(120) : 1;
            const outcome = plugin.add(kind, { parent: parent() }, { quantity });
            if (outcome.ok) made[kind] += quantity;
            return outcome;
          },
          move: () =>
            inventory.move(item(), pick([{ parent: parent() }, { parent: parent(), x: below(4), y: below(4) }])),
          equip: () => inventory.move(item(), { ...own, container: "equipment" }),
          split: () => inventory.split(item(), { quantity: 1 + below(9) }),
          swap: () => inventory.swap(item(), item()),
          moveAll: () => inventory.moveAll({ parent: parent() }, { parent: parent() }),
          sort: () => inventory.sort({ parent: parent() }),
          open: () => inventory.open(pick(["near", "far", pick(inventory.worldItems())?.id ?? "near"])),
          haul: () => inventory.haul(pick(inventory.worldItems())?.id ?? "none"),
          putDown: () => inventory.putDown(),
          trade() {
            const { status, askedBy, mine } = inventory.trade.state();
            if (status !== "open") return inventory.trade.request(askedBy[0] ?? pick(players).sessionId);
            return mine.items.length === 0 ? inventory.trade.offer([item(), item()]) : inventory.trade.accept();
          },
          close: () => inventory.close(pick(["near", "far", ...parents])),
          drop: () => inventory.drop(item()),
          pickUp: () => inventory.pickUp(pick(inventory.worldItems())?.id ?? "none"),
          show: () => plugin.show(sessionId, pick(players).inventory.id, { access: pick(["read", "take", "full"]) }),
          walk: () => ({ ok: room.positions.set(sessionId, spot()) }),
          replaceView: () => ({ ok: Object.assign(room.clients.get(sessionId) ?? {}, { view: new StateView() }) }),
        };
        const name = pick([...Object.keys(verbs), "add", "move", "trade", "trade", "trade"]);
        return Promise.resolve(verbs[name]()).then(({ ok }) => ok && worked.add(name));
      };

      for (let round = 0; round < 40; round++) {
        const requests = Array.from({ length: 12 }, () => act(pick(players)));
        if (below(4) === 0) {
          const away = pick(players);
          const reconnect = await away.drop();
          await Promise.all(Array.from({ length: 6 }, () => act(pick(players.filter((each) => each !== away)))));
          await reconnect();
        }
        await Promise.all(requests);
        await Promise.all(players.map(({ caughtUp }) => caughtUp()));
        for (const player of players) {
          const { inventory, sessionId } = player;
          await assertInSync(
            plugin,
            player,
            inventory.opened().map(({ id }) => id),
          );
          const away = ({ position }) => Math.abs(position.x - (room.positions.get(sessionId)?.x ?? 0));
          assert.deepEqual(
            inventory.worldItems(),
            world
              .worldItems()
              .filter((each) => away(each) <= 4)
              .sort(byId),
          );
          for (const other of players) {
            const inSight = away({ position: room.positions.get(other.sessionId) ?? { x: 0 } }) <= 4;
            const worn = inSight ? plugin.itemsIn({ ...other.own, container: "equipment" }) : [];
            assert.deepEqual(inventory.equipmentOf(other.sessionId), worn.toSorted(byId));
          }
        }
      }

      const inventories = new Set([
        ...players.map(({ inventory }) => inventory.id),
        ...world.chests().map(({ inventory }) => inventory),
        ...world.worldItems().map(({ id }) => plugin.inventoryOf(id).id),
      ]);
      const held = KINDS.map((kind) => [kind, [...inventories].reduce((sum, id) => sum + plugin.count(id, kind), 0)]);
      assert.deepEqual(Object.fromEntries(held), made);
      assert.ok(worked.size >= 14, `only ${[...worked]} ever worked`);
    });
  }
});
