import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { asVisitor, DEAD_HOLDER } from "colyseus-inventory";
import { type SqliteStore, sqliteStore } from "colyseus-inventory/sqlite";
import {
  ALICE,
  BOB,
  event,
  grant,
  historyOf,
  item,
  itemIds,
  range,
  roomHolding,
} from "../../src/testing/contract/fixtures.ts";
import { temporaryFolder } from "../servers/support/clean-up.ts";
import { perTest } from "../servers/support/per-test.ts";
import { startSavingChild } from "../servers/support/start-saving-child.ts";

const IN_USE = /in use by another game process.*rooms: false/;
const asScript = (store: SqliteStore) => ({ ...store, openRoom: () => store.openRoom({ script: true }) });

describe("sqliteStore", () => {
  const { later } = perTest();
  let folder: string;
  let path: string;
  beforeEach(() => {
    folder = temporaryFolder("sqlite");
    path = join(folder, "inventory.db");
  });
  function open(...parameters: Parameters<typeof sqliteStore>): SqliteStore {
    const store = sqliteStore(...parameters);
    later(() => store.close());
    return store;
  }

  async function inAnotherProcess(code: string): Promise<string> {
    const script = `import { sqliteStore } from "colyseus-inventory/sqlite"; const path = process.argv[1]; ${code}`;
    const flags = ["--conditions=colyseus-inventory-source", "--input-type=module", "--eval", script, path];
    return (await promisify(execFile)(process.execPath, flags, { timeout: 20_000 })).stdout;
  }

  it("refuses a second game until the first is killed, and then has its saves and none of its holds", async () => {
    const game = await startSavingChild({ name: "sqlite", path });
    later(game.kill);
    game.process.send(2);
    assert.deepEqual(await game.answer(), { status: "saved" });
    assert.throws(() => sqliteStore(path), IN_USE);
    await game.kill();
    const store = open(path);
    assert.deepEqual(await itemIds(store), ["i0", "i1"]);
    assert.deepEqual(await store.findHold(ALICE), { epoch: 1, holder: DEAD_HOLDER });
    const room = await roomHolding(store);
    assert.notEqual(room.name, game.room);
    assert.equal((await store.save({ ...room.build(2), room: game.room })).status, "rejected");
  });

  it("shares a file between the stores of one process, by any name, and frees it with the last", async () => {
    const [link, linkedFolder] = [join(folder, "link.db"), join(folder, "here")];
    symlinkSync(path, link);
    symlinkSync(folder, linkedFolder);
    const first = open(link);
    const room = await roomHolding(first, ALICE);
    const others = [path, pathToFileURL(path), join(linkedFolder, "inventory.db")].map((name) => open(name));
    await room.save({ inserted: [item("a")] });
    await Promise.all([first.close(), first.close()]);
    await assert.rejects(first.load(ALICE), /is closed/);
    for (const store of others) {
      await assert.rejects(inAnotherProcess("sqliteStore(path)"), IN_USE);
      assert.deepEqual([await itemIds(store), await store.findHold(ALICE)], [["a"], { epoch: 1, holder: room.name }]);
      await store.close();
    }
    await inAnotherProcess("sqliteStore(path)");
  });

  it("lets a tool work beside a running game, and serve no room", async () => {
    const game = await startSavingChild({ name: "sqlite", path });
    later(game.kill);
    const tool = open(path, { rooms: false });
    assert.equal(await tool.addGrant(grant("a")), true);
    assert.deepEqual(await tool.findHold(ALICE), { epoch: 1, holder: game.room });
    await assert.rejects(tool.openRoom(), /rooms: false/);
    const script = await roomHolding(asScript(tool), ALICE);
    await script.save({ inserted: [item("a")] });
    await tool.closeRoom(script.name);
    game.process.send(1);
    assert.deepEqual(await game.answer(), { status: "lost", keys: [ALICE] });
    assert.deepEqual(await itemIds(tool), ["a"]);
    await tool.erase(ALICE);
    assert.deepEqual(await itemIds(tool), []);
  });

  it("opens beside the game inside asVisitor, even if another visit ends first, and not afterwards", async () => {
    await open(path).addGrant(grant("a"));
    const short = asVisitor(() => {});
    const visitor = await asVisitor(() => short.then(() => open(path)));
    assert.equal(await visitor.addGrant(grant("a")), false);
    await assert.rejects(visitor.openRoom(), /not rooms/);
    assert.equal(typeof (await open(path).openRoom()), "string");
  });

  it("leaves a script its room and its holds when the game restarts", async () => {
    const game = open(path);
    const tool = open(path, { rooms: false });
    const script = await roomHolding(asScript(tool), ALICE, BOB);
    const parts = { holder: script.name, holds: script.holds.slice(0, 1), inserted: [item("a")] };
    await script.save(parts);
    await roomHolding(game, BOB);
    await game.close();
    const restarted = open(path);
    const holders = await Promise.all([ALICE, BOB].map(async (key) => (await restarted.findHold(key)).holder));
    assert.deepEqual(holders, [script.name, DEAD_HOLDER]);
    assert.deepEqual(await tool.save(script.build(1, parts)), { status: "saved" }, "a repeat is still known");
    await script.save({ ...parts, inserted: [item("b")] });
    assert.deepEqual(await itemIds(restarted), ["a", "b"]);
  });

  it("saves between the steps of a long erase, and finishes that before it closes", async () => {
    const store = open(path);
    const room = await roomHolding(store, BOB);
    await room.save({ history: range(5000).map((index) => event(index)) });
    const erasing = store.erase(ALICE);
    while ((await historyOf(store, ALICE, 1, 4999)).length > 0);
    const [, left] = await Promise.all([room.save(), historyOf(store), store.close(), erasing]);
    assert.ok(left.length > 0);
    assert.deepEqual(await historyOf(open(path)), []);
  });

  it("names what is wrong with a path or an option", () => {
    const text = "These are somebody's notes, and no database. ".repeat(10);
    writeFileSync(path, text);
    assert.throws(() => sqliteStore(path), /is not a SQLite database/);
    assert.equal(readFileSync(path, "utf8"), text);
    assert.throws(() => sqliteStore(join(folder, "missing", "a.db")), /folder .*missing does not exist/);
    assert.throws(() => sqliteStore(folder), /must be a writable file/);
    for (const name of [":memory:", "", undefined]) assert.throws(() => sqliteStore(name as string), /memoryStore/);
    assert.throws(() => sqliteStore(path, { room: false } as never), /no option "room"/);
  });

  for (const table of ["inventory_items", "inventory_meta", "Inventory_History"]) {
    it(`leaves a game's own ${table} alone, and says so`, () => {
      const database = new DatabaseSync(path);
      database.exec(`CREATE TABLE ${table} (sku TEXT)`);
      database.close();
      const before = readFileSync(path);
      assert.throws(() => sqliteStore(path), new RegExp(`already has ${table}, .* a file of its own`));
      assert.deepEqual(readFileSync(path), before);
    });
  }

  it("refuses a newer format", async () => {
    await open(path).close();
    const database = new DatabaseSync(path);
    database.exec("UPDATE inventory_meta SET format = 99");
    database.close();
    for (const rooms of [true, false])
      assert.throws(() => sqliteStore(path, { rooms }), /format 99.*Upgrade the package/);
  });

  it("keeps the main thread free while a save waits for the file", async () => {
    const store = open(path);
    const room = await roomHolding(store, ALICE);
    const other = new DatabaseSync(path);
    other.exec("BEGIN IMMEDIATE");
    // Only this thread can end the wait.
    setTimeout(() => other.close(), 50);
    await room.save({ inserted: [item("a")] });
  });

  it("rejects the calls of a worker that dies, and carries on with another", async () => {
    const store = open(path);
    const started = once(process, "worker");
    const room = await roomHolding(store, ALICE);
    const [worker] = await started;
    const other = new DatabaseSync(path);
    other.exec("BEGIN IMMEDIATE");
    const saving = assert.rejects(store.save(room.build(1, { inserted: [item("a")] })), /ended before it answered/);
    const ended = worker.terminate();
    other.close();
    await Promise.all([saving, ended]);
    await room.save({ inserted: [item("a")] });
    assert.deepEqual(await itemIds(store), ["a"]);
  });

  it("answers the calls made before close, and refuses later ones", async () => {
    const store = open(path);
    assert.deepEqual(await Promise.all([store.addGrant(grant("a")), store.close()]), [true, undefined]);
    await assert.rejects(store.load(ALICE), /is closed/);
  });

  it("keeps a process alive for its calls, and no longer", async () => {
    const stdout = await inAnotherProcess(`
      const store = sqliteStore(path);
      store.openRoom().then(() => setTimeout(() => store.openRoom().then(console.log), 20));`);
    assert.match(stdout, /^2\w*\n$/);
  });
});
