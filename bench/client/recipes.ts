// What `recipes()` costs after a patch, beside checking every recipe, as the server's read does.
import { median, must } from "../measure.ts";
import type { Table } from "../report.ts";
import { catalogOf, fill, kindOf, toggle } from "./goods.ts";
import { startGame, startSession, timeOf } from "./session.ts";
import { beside, counted } from "./table.ts";

const TURNS = 150;

export async function recipes(): Promise<Table> {
  const rows: Table = [];
  for (const [count, items] of [
    [30, 30],
    [1000, 500],
  ] as const) {
    const { plugin, inventory, patch } = await startSession(await startGame({ catalog: catalogOf(count) }));
    const own = { parent: inventory.id };
    const [, item] = fill(plugin, own.parent, items);
    const changes: Record<string, (turn: number) => unknown> = {
      "a move": (turn) => must(plugin.move(item?.id ?? "", { ...own, container: "main", x: turn % 2, y: 390 })),
      "a coin is spent, which every recipe takes": () => must(plugin.spend("coin", own, { quantity: 1 })),
      "an ingredient comes or goes": (turn) => toggle(plugin, kindOf(turn >> 1), own, turn),
    };
    for (const [name, change] of Object.entries(changes)) {
      const [ours, full] = [[] as number[], [] as number[]];
      for (let turn = 0; turn < TURNS; turn++) {
        change(turn);
        await patch();
        ours.push(timeOf(() => inventory.recipes()));
        full.push(timeOf(() => plugin.checkRecipes(own)));
      }
      const work = `\`recipes()\`, ${counted(count)} recipes and ${items} items, after ${name}`;
      rows.push(beside(work, median(ours), "checking all", median(full)));
    }
  }
  return rows;
}
