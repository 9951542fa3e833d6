// Run by hand, as the README says.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { BSON } from "mongodb";
import { postgresProgram, withMongo } from "../../servers/support/launch.ts";
import { freshStoreConfig, openStore } from "../../servers/support/stores.ts";
import { afterRooms } from "../../support/server.ts";
import { playFormat2 } from "./play.ts";

const here = (name) => join(import.meta.dirname, name);

const DUMP = {
  sqlite({ path }) {
    rmSync(here("stored.sqlite"), { force: true });
    const database = new DatabaseSync(path);
    database.prepare("VACUUM INTO ?").run(here("stored.sqlite"));
    database.close();
  },
  postgres({ url, schema }) {
    const args = ["--inserts", "--no-owner", `--schema=${schema}`, url];
    const lines = execFileSync(postgresProgram("pg_dump"), args, { encoding: "utf8" }).split("\n");
    // Comments, psql's own commands and the dump's settings.
    const kept = lines.filter((line) => !/^(--|\\|SET |SELECT pg_catalog\.set_config|$)/.test(line));
    writeFileSync(here("postgres.sql"), `${kept.join("\n").replaceAll(schema, "stored_schema")}\n`);
  },
  mongodb: ({ url, database }) =>
    withMongo(url, async (client) => {
      const dumped = [];
      for (const collection of await client.db(database).collections()) {
        const indexes = (await collection.indexes())
          .filter(({ name }) => name !== "_id_")
          .map(({ v, ...rest }) => rest);
        const documents = await collection.find({}, { promoteValues: false }).toArray();
        dumped.push({ name: collection.collectionName, indexes, documents });
      }
      dumped.sort((a, b) => a.name.localeCompare(b.name));
      writeFileSync(here("mongodb.json"), BSON.EJSON.stringify(dumped, { relaxed: false }));
    }),
};

for (const [name, dump] of Object.entries(DUMP)) {
  it(`writes format 2 on ${name}`, async () => {
    const config = await freshStoreConfig(name);
    const { store, close } = await openStore(config);
    afterRooms(close);
    await playFormat2(store);
    await dump(config);
  });
}
