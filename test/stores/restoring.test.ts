import assert from "node:assert/strict";
import { copyFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { backup, DatabaseSync } from "node:sqlite";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { ALICE, event, NOW, roomHolding } from "../../src/testing/contract/fixtures.ts";
import { temporaryFolder } from "../servers/support/clean-up.ts";
import { afterRooms } from "../support/server.ts";
import { watchedStore } from "../support/watched-store.ts";
import { restoringSuite } from "./restoring.suite.ts";

/** As the shell's `.backup` and `.restore` do. */
async function copy(from: string, to: string): Promise<void> {
  const source = new DatabaseSync(from);
  await backup(source, to).finally(() => source.close());
}

function open() {
  const path = join(temporaryFolder("restoring"), "inventory.db");
  const store = sqliteStore(path);
  afterRooms(() => store.close());
  const backUp = () => copy(path, `${path}.copy`).then(() => () => copy(`${path}.copy`, path));
  return { path, store: watchedStore(store), backUp };
}

restoringSuite("SQLite", open);

describe("a SQLite file that changes under a running game", () => {
  const FATAL = { status: "rejected", fatal: true };
  const brief = ({ status, fatal }: { status: string; fatal?: boolean }) => ({ status, fatal });

  it("takes no more writes once another file has its name", async () => {
    const { path, store, backUp } = open();
    const room = await roomHolding(store, ALICE);
    await backUp();
    renameSync(`${path}.copy`, path);
    assert.deepEqual(brief(await store.save(room.build(1))), FATAL);
    await assert.rejects(store.openRoom(), /replaced or deleted.*Restart/);
  });

  it("is migrated again after a backup in format 1 is restored", async () => {
    const { path, store } = open();
    const parts = { history: [event(0)], merge: { since: NOW, pooled: [] } };
    const room = await roomHolding(store, ALICE);
    await room.save(parts);
    copyFileSync(new URL("format-1/stored.sqlite", import.meta.url), `${path}.old`);
    await copy(`${path}.old`, path);
    assert.deepEqual(brief(await store.save(room.build(2, parts))), FATAL);
    await (await roomHolding(store, ALICE)).save(parts);
  });
});
