import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { ALICE, historyOf } from "../../src/testing/contract/fixtures.ts";
import { temporaryFolder } from "../servers/support/clean-up.ts";
import { afterRooms } from "../support/server.ts";
import { assertOpensFormat1 } from "./format-1/assert-opens.ts";
import { assertMigrated, assertScriptsDoNotMigrate } from "./migrating.ts";

describe("stored format 1", () => {
  it("opens whole from a SQLite file, which only a game migrates", async () => {
    const path = join(temporaryFolder("format"), "inventory.db");
    copyFileSync(new URL("format-1/stored.sqlite", import.meta.url), path);
    const format = () => {
      const database = new DatabaseSync(path);
      afterRooms(() => database.close());
      return database.prepare("SELECT format FROM inventory_meta").get().format;
    };
    const tool = sqliteStore(path, { rooms: false });
    const history = await historyOf(tool, ALICE);
    await assertScriptsDoNotMigrate(tool);
    await assert.rejects(tool.take(ALICE, 1, "tool"), /Start the game once/);
    await tool.close();
    assert.ok(history.length > 0);
    assert.equal(format(), 1);

    const store = sqliteStore(path);
    assert.deepEqual([format(), await historyOf(store, ALICE)], [2, history]);
    afterRooms(() => store.close());
    await assertOpensFormat1(store);
    await assertMigrated(store);
  });
});
