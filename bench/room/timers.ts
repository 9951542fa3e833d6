// What timed items cost a room while none is due, and when all are due at once.
import { setTimeout as sleep } from "node:timers/promises";
import { must, race } from "../measure.ts";
import { atMost, type Row, time } from "../report.ts";
import { catalogWith } from "../scale/game.ts";
import { row, timed } from "./stalls.ts";

const [CHESTS, EACH] = [200, 100];
const LIFE_MS = 3_600_000;

const catalog = catalogWith({
  items: [{ kind: "egg", name: "Egg", tags: { "item/perishable": { lifeMs: LIFE_MS, into: "gem" } } }],
});

export async function timers(): Promise<Row[]> {
  const { startGame, HERE } = await import("../scale/rooms.ts");
  const filledWith = async (kind: string) => {
    const world = { save: kind, reach: 2, sight: 30, position: () => HERE };
    const game = await startGame({ catalog, world });
    const { plugin } = game;
    const chests = Array.from({ length: CHESTS }, (_, x) => {
      const parent = must(plugin.world.addChest({ template: "list", position: { x, y: 0 } })).inventory as string;
      must(plugin.add(kind, { parent }, { quantity: EACH }));
      return parent;
    });
    await game.join("ann");
    must(await plugin.saved());
    const tick = (times: number): void => {
      for (let left = times; left > 0; left--) game.room.broadcastPatch();
    };
    return { ...game, tick, eggs: () => chests.reduce((sum, id) => sum + plugin.count(id, "egg"), 0) };
  };
  const [plain, perishable] = [await filledWith("gem"), await filledWith("egg")];
  const [without, withTimers] = await race(plain.tick, perishable.tick);
  await plain.close();
  if (perishable.eggs() !== CHESTS * EACH) throw new Error("Eggs spoiled before their time.");

  const { now } = Date;
  Date.now = () => now() + LIFE_MS;
  const spoiling = await timed(async () => {
    while (perishable.eggs() > 0) await sleep(50);
    must(await perishable.plugin.saved());
  });
  await perishable.close();
  return [
    {
      work: "An idle tick with 20,000 timed items",
      ours: time(withTimers),
      beside: `With 20,000 plain items: ${time(without)}`,
      ...atMost(1, withTimers - without, " µs more"),
    },
    row("20,000 items spoil at once", spoiling, 5),
  ];
}
