import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { BSON } from "mongodb";
import { historyOf, range } from "../../src/testing/contract/fixtures.ts";
import { assertOpensFormat1 } from "../stores/format-1/assert-opens.ts";
import { assertOpensFormat2 } from "../stores/format-2/play.ts";
import { assertMigrated, assertScriptsDoNotMigrate } from "../stores/migrating.ts";
import { afterRooms } from "../support/server.ts";
import { queryPostgres, withMongo } from "./support/launch.ts";
import { freshStoreConfig, openStore } from "./support/stores.ts";

const read = (format, name) => readFileSync(new URL(`../stores/format-${format}/${name}`, import.meta.url), "utf8");

const RESTORE = {
  postgres: ({ url, schema }, format) =>
    queryPostgres(url, read(format, "postgres.sql").replaceAll(/format_one|stored_schema/g, schema)),
  mongodb: ({ url, database }, format) =>
    withMongo(url, async (client) => {
      for (const { name, indexes, documents } of BSON.EJSON.parse(read(format, "mongodb.json"), { relaxed: false })) {
        const collection = await client.db(database).createCollection(name);
        if (indexes.length > 0) await collection.createIndexes(BSON.EJSON.serialize(indexes));
        if (documents.length > 0) await collection.insertMany(documents);
      }
    }),
};

const FORMAT = {
  postgres: async ({ url, schema }) => (await queryPostgres(url, `TABLE ${schema}.inventory_meta`)).rows[0].format,
  mongodb: ({ url, database }) =>
    withMongo(url, async (client) => (await client.db(database).collection("inventory_meta").findOne()).format),
};

describe("stored formats", () => {
  for (const [name, restore] of Object.entries(RESTORE)) {
    for (const [format, assertOpens] of Object.entries({ 1: assertOpensFormat1, 2: assertOpensFormat2 })) {
      it(`format ${format} opens whole from ${name}`, async () => {
        const config = await freshStoreConfig(name);
        await restore(config, format);
        const { store, close } = await openStore(config);
        afterRooms(close);
        await assertOpens(store);
      });
    }

    it(`format 1 is migrated on ${name} by many games at once, and not by a script`, async () => {
      const config = await freshStoreConfig(name);
      await restore(config, 1);
      const opened = await Promise.all(range(6).map(() => openStore(config)));
      for (const { close } of opened) afterRooms(close);
      const [history] = await Promise.all(opened.map(({ store }) => historyOf(store)));
      await assertScriptsDoNotMigrate(opened[0].store);
      assert.ok(history.length > 0);
      assert.equal(await FORMAT[name](config), 1);
      await Promise.all(opened.map(({ store }) => store.openRoom()));
      assert.deepEqual([await FORMAT[name](config), await historyOf(opened[0].store)], [2, history]);
      await assertMigrated(opened[0].store);
    });
  }
});
