import { readFileSync } from "node:fs";
import { BSON } from "mongodb";
import { assertOpensFormat1 } from "../stores/format-1/assert-opens.ts";
import { afterRooms } from "../support/server.ts";
import { queryPostgres, withMongo } from "./support/launch.ts";
import { freshStoreConfig, openStore } from "./support/stores.ts";

const read = (name) => readFileSync(new URL(`../stores/format-1/${name}`, import.meta.url), "utf8");

const RESTORE = {
  postgres: ({ url, schema }) => queryPostgres(url, read("postgres.sql").replaceAll("format_one", schema)),
  mongodb: ({ url, database }) =>
    withMongo(url, async (client) => {
      for (const { name, indexes, documents } of BSON.EJSON.parse(read("mongodb.json"), { relaxed: false })) {
        const collection = await client.db(database).createCollection(name);
        if (indexes.length > 0) await collection.createIndexes(BSON.EJSON.serialize(indexes));
        if (documents.length > 0) await collection.insertMany(documents);
      }
    }),
};

describe("stored format 1", () => {
  for (const [name, restore] of Object.entries(RESTORE)) {
    it(`opens whole from ${name}`, async () => {
      const config = await freshStoreConfig(name);
      await restore(config);
      const { store, close } = await openStore(config);
      afterRooms(close);
      await assertOpensFormat1(store);
    });
  }
});
