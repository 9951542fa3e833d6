import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { restoringSuite } from "../stores/restoring.suite.ts";
import { afterRooms } from "../support/server.ts";
import { watchedStore } from "../support/watched-store.ts";
import { temporaryFolder } from "./support/clean-up.ts";
import { postgresProgram, withMongo } from "./support/launch.ts";
import { freshStoreConfig, openStore } from "./support/stores.ts";

const run = (name, ...flags) => promisify(execFile)(postgresProgram(name), flags);

const BACK_UP = {
  async postgres({ url, schema }) {
    const file = join(temporaryFolder("dump"), "inventory.dump");
    await run("pg_dump", "--format=custom", `--schema=${schema}`, `--file=${file}`, url);
    return () => run("pg_restore", "--clean", "--if-exists", "--single-transaction", `--dbname=${url}`, file);
  },
  async mongodb({ url, database }) {
    const each = (work) =>
      withMongo(url, async (client) => Promise.all((await client.db(database).collections()).map(work)));
    const dump = new Map();
    await each(async (collection) => dump.set(collection.collectionName, await collection.find().toArray()));
    return () =>
      each(async (collection) => {
        await collection.deleteMany();
        for (const document of dump.get(collection.collectionName) ?? []) await collection.insertOne(document);
      });
  },
};

for (const name of ["postgres", "mongodb"] as const) {
  restoringSuite(name, async () => {
    const config = await freshStoreConfig(name);
    const { store, close } = await openStore(config);
    afterRooms(close);
    return { store: watchedStore(store), backUp: () => BACK_UP[name](config as never) };
  });
}
