import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { mongoStore } from "colyseus-inventory/mongodb";
import { postgresStore } from "colyseus-inventory/postgres";
import { MongoClient } from "mongodb";
import pg from "pg";
import { ALICE, BOB, item, itemIds, roomHolding } from "../../src/testing/contract/fixtures.ts";
import { historyChecks } from "../../src/testing/contract/history.ts";
import { raceChecks } from "../../src/testing/contract/races.ts";
import { temporaryFolder } from "./support/clean-up.ts";
import { launchMongo, withMongo } from "./support/launch.ts";
import { perTest } from "./support/per-test.ts";
import { startProxy } from "./support/proxy.ts";
import { freshStoreConfig } from "./support/stores.ts";

describe("postgresStore's settings", () => {
  const { later } = perTest();
  async function poolWith(options: (schema: string) => string): Promise<{ pool: pg.Pool; schema: string }> {
    const config = await freshStoreConfig("postgres");
    assert.ok(config.name === "postgres");
    const pool = new pg.Pool({ connectionString: config.url, options: options(config.schema) });
    later(() => pool.end());
    return { pool, schema: config.schema };
  }

  it("names the fix for a wrong argument", () => {
    assert.throws(() => postgresStore(new pg.Client() as never), /needs a pool/);
    assert.throws(() => postgresStore(new pg.Pool(), { schema: 'a"; b' }), /schema of postgresStore must be/);
    assert.throws(() => postgresStore(new pg.Pool(), { shema: "a" } as never), /no option "shema"/);
  });

  it("follows the search path when it is given no schema", async () => {
    const { pool, schema } = await poolWith((schema) => `-c search_path=${schema}`);
    await pool.query(`CREATE SCHEMA ${schema}`);
    await (await roomHolding(postgresStore(pool), ALICE)).save({ inserted: [item("a")] });
    assert.deepEqual(await itemIds(postgresStore(pool, { schema })), ["a"]);
  });

  it("refuses to run without synchronous_commit", async () => {
    const { pool, schema } = await poolWith(() => "-c synchronous_commit=off");
    await assert.rejects(postgresStore(pool, { schema }).openRoom(), /needs synchronous_commit/);
  });

  it("rejects a save that PostgreSQL can never hold, so that the room does not send it for ever", async () => {
    const { pool, schema } = await poolWith(() => "");
    const store = postgresStore(pool, { schema });
    const room = await roomHolding(store, ALICE);
    assert.equal((await store.save(room.build(1, { inserted: [item("a", { state: "\0" })] }))).status, "rejected");
    await room.save({ inserted: [item("a")] });
  });

  it("writes a save that takes longer than the game's statement_timeout, and leaves that set", async () => {
    const { pool, schema } = await poolWith(() => "-c statement_timeout=1000");
    const store = postgresStore(pool, { schema });
    const room = await roomHolding(store, ALICE);
    await pool.query(`
      CREATE FUNCTION ${schema}.slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1.2); RETURN NEW; END';
      CREATE TRIGGER slow BEFORE INSERT ON ${schema}.inventory_items FOR EACH ROW EXECUTE FUNCTION ${schema}.slow()`);
    const state = JSON.stringify({ text: "$$); \\$ $1 '$& \\u0024" });
    await room.save({ inserted: [item("a", { state })] });
    assert.equal((await store.load(ALICE)).items[0]?.state, state);
    assert.deepEqual((await pool.query("SHOW statement_timeout")).rows, [{ statement_timeout: "1s" }]);
  });

  for (const table of ["inventory_items", "inventory_meta"]) {
    it(`neither uses nor hides a game's own ${table}, and says so`, async () => {
      const { pool, schema } = await poolWith((schema) => `-c search_path=${schema},${schema}_game`);
      await pool.query(`CREATE SCHEMA ${schema}; CREATE SCHEMA ${schema}_game CREATE TABLE ${table} (sku text)`);
      later(() => pool.query(`DROP SCHEMA ${schema}_game CASCADE`));
      for (const options of [{}, { schema: `${schema}_game` }]) {
        await assert.rejects(postgresStore(pool, options).openRoom(), new RegExp(`${table}, .* a schema of its own`));
      }
    });
  }

  for (const [name, check] of Object.entries(raceChecks)) {
    it(`${name}, under SERIALIZABLE`, async () => {
      const { pool, schema } = await poolWith(() => "-c default_transaction_isolation=serializable");
      await check(postgresStore(pool, { schema }));
    });
  }
});

describe("mongoStore's settings", () => {
  const { later, open } = perTest();

  it("names the fix for a wrong argument", () => {
    const client = new MongoClient("mongodb://127.0.0.1");
    assert.throws(() => mongoStore(client.db() as never), /needs a client/);
    assert.throws(() => mongoStore(client, { database: "" }), /must be a name/);
    assert.throws(() => mongoStore(client, { db: "a" } as never), /no option "db"/);
  });

  it("ignores a client's weaker defaults", async () => {
    const config = await freshStoreConfig("mongodb");
    assert.ok(config.name === "mongodb");
    const client = new MongoClient(config.url, { w: 0, readPreference: "secondaryPreferred", monitorCommands: true });
    later(() => client.close());
    const concerns = new Set<unknown>();
    client.on("commandStarted", ({ commandName, command }) => {
      const writes = ["insert", "update", "findAndModify"].includes(commandName) && command.autocommit !== false;
      if (commandName === "commitTransaction" || (writes && command.update !== "inventory_sessions")) {
        concerns.add(command.writeConcern?.w);
      }
    });
    await (await roomHolding(mongoStore(client, { database: config.database }), ALICE)).save({ inserted: [item("a")] });
    assert.deepEqual([...concerns], ["majority"]);
  });

  for (const documents of [[], [{ sku: "a" }]]) {
    it(`leaves a game's own inventory_items of ${documents.length} documents alone, and says so`, async () => {
      const config = await freshStoreConfig("mongodb");
      assert.ok(config.name === "mongodb");
      await withMongo(config.url, async (client) => {
        const database = client.db(config.database);
        const own = await database.createCollection("inventory_items");
        for (const document of documents) await own.insertOne(document);
        await assert.rejects((await open(config)).openRoom(), /has inventory_items, .* a database of its own/);
        assert.deepEqual([(await database.collections()).length, (await own.indexes()).length], [1, 1]);
      });
    });
  }

  it("gets past a stalled holder with a strict Stable API, and merges history", async () => {
    const config = await freshStoreConfig("mongodb");
    assert.ok(config.name === "mongodb");
    const client = new MongoClient(config.url, { serverApi: { version: "1", strict: true, deprecationErrors: true } });
    later(() => client.close());
    const taker = mongoStore(client, { database: config.database });
    for (const check of Object.values(historyChecks).filter(({ name }) => name.startsWith("pools"))) await check(taker);
    const proxy = await startProxy(config.url);
    const holder = await open({ ...config, url: proxy.url });
    later(proxy.stop);
    const room = await roomHolding(holder, BOB);
    const stalled = proxy.stallBefore(/commitTransaction/);
    room.save().catch(() => {});
    await stalled;
    const gaveUp = new Promise((resolve) => setTimeout(resolve, 10_000, "still blocked").unref());
    assert.equal(await Promise.race([taker.take(BOB, 1, "taker"), gaveUp]), true);
  });

  if (process.env.MONGODB_URL) {
    console.warn("MONGODB_URL is set, so the two tests that start a mongod with other settings are left out.");
    return;
  }

  it("says how to turn a standalone server into a replica set", async () => {
    const server = await launchMongo({ replicaSet: false });
    later(server.stop);
    const store = await open({ name: "mongodb", url: server.url, database: "game" });
    await assert.rejects(store.openRoom(), /--replSet/);
  });

  it("gets past a stalled holder with no role but readWrite", async () => {
    const keyFile = join(temporaryFolder("key"), "key");
    writeFileSync(keyFile, "onlyForThisTest", { mode: 0o600 });
    const server = await launchMongo({ flags: ["--keyFile", keyFile] });
    later(server.stop);
    const user = { createUser: "game", pwd: "game", roles: [{ role: "readWrite", db: "game" }] };
    const root = { createUser: "root", pwd: "root", roles: ["root"] };
    await withMongo(server.url, (client) => client.db("admin").command(root));
    await withMongo(server.url.replace("//", "//root:root@"), (client) => client.db("admin").command(user));
    const url = server.url.replace("//", "//game:game@");
    const proxy = await startProxy(url);
    const taker = await open({ name: "mongodb", url, database: "game" });
    const holder = await open({ name: "mongodb", url: proxy.url, database: "game" });
    later(proxy.stop);
    const room = await roomHolding(holder, ALICE);
    const stalled = proxy.stallBefore(/commitTransaction/);
    room.save({ inserted: [item("a")] }).catch(() => {});
    await stalled;
    const taken = taker.take(ALICE, 1, "taker");
    const gaveUp = new Promise((resolve) => setTimeout(resolve, 10_000, "still blocked").unref());
    assert.equal(await Promise.race([taken, gaveUp]), true);
    assert.deepEqual(await itemIds(taker), []);
  });
});
