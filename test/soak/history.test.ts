// Prints the figures of docs/history.md.
import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { temporaryFolder } from "../servers/support/clean-up.ts";
import { LOOPS, setUp } from "../stores/history-loops.ts";
import { give, value } from "../support/game.ts";
import { afterRooms } from "../support/server.ts";

const TIMES = 360;

const WORK = {
  ...LOOPS,
  async "spending 100 rounds one by one, from stacks of 25"({ plugin, alice }) {
    for (let stack = 0; stack < 4; stack++) {
      const { id } = give(plugin, "coin", { ...alice.own, x: 5, y: 3 }, { quantity: 25 });
      for (let round = 0; round < 25; round++) value(plugin.remove(id, { quantity: 1 }));
    }
    value(await plugin.saved());
  },
};

describe(`a SQLite file, over an hour with ${TIMES} times`, () => {
  for (const [name, work] of Object.entries(WORK)) {
    for (const merging of [false, true]) {
      it(`${name}, ${merging ? "stays small" : "grows on a store that does not merge"}`, async () => {
        const path = join(temporaryFolder("history"), "inventory.db");
        const store = sqliteStore(path);
        const database = new DatabaseSync(path, { readOnly: true });
        afterRooms(() => store.close().then(() => database.close()));
        const save = (sent) => store.save(merging ? sent : { ...sent, merge: undefined });
        const game = await setUp("island", { ...store, save });
        const size = database.prepare(`
          SELECT page_count * page_size / 1000 AS kB, (SELECT count(*) FROM inventory_history) AS rows
          FROM pragma_page_count, pragma_page_size`);
        const before = size.get() as { kB: number; rows: number };
        for (let time = 0; time < TIMES; time++, game.tick(9999)) await work(game);
        const after = size.get() as typeof before;
        const rows = after.rows - before.rows;
        console.log(`      ${rows} rows, ${after.kB - before.kB} kB`);
        assert.ok(merging ? rows < 100 : rows >= 4 * TIMES);
      });
    }
  }
});
