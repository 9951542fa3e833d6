import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { pathToFileURL } from "node:url";
import { ALICE, item, roomHolding } from "../../src/testing/contract/fixtures.ts";
import { cli, folderWith, install, json, spawnCli } from "../cli/support.ts";
import { closeOf } from "../saving/support.ts";
import { definitions } from "../support/catalog.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { runScript } from "../support/process.ts";
import { afterRooms } from "../support/server.ts";
import { queryPostgres, withMongo } from "./support/launch.ts";
import { freePort } from "./support/server-process.ts";
import { freshStoreConfig, openStore } from "./support/stores.ts";

const STORES = {
  sqlite: {
    address: ({ path }) => path,
    source: ({ path }) => `import { sqliteStore } from "colyseus-inventory/sqlite";
      export const store = sqliteStore(${JSON.stringify(path)});`,
    made: ({ path }) => Number(existsSync(path)),
  },
  postgres: {
    address({ url, schema }) {
      const address = new URL(url);
      address.searchParams.set("options", `-csearch_path=${schema}`);
      return address.href;
    },
    source: ({ url, schema }) => `import pg from "pg";
      import { postgresStore } from "colyseus-inventory/postgres";
      const pool = new pg.Pool({ connectionString: ${JSON.stringify(url)}, idleTimeoutMillis: 0 });
      export const store = postgresStore(pool, { schema: "${schema}" });`,
    made: async ({ url, schema }) =>
      (await queryPostgres(url, `SELECT FROM pg_namespace WHERE nspname = '${schema}'`)).rowCount,
  },
  mongodb: {
    address: ({ url, database }) => Object.assign(new URL(url), { pathname: `/${database}` }).href,
    source: ({ url, database }) => `import { MongoClient } from "mongodb";
      import { mongoStore } from "colyseus-inventory/mongodb";
      export const store = mongoStore(new MongoClient(${JSON.stringify(url)}), { database: "${database}" });`,
    made: ({ url, database }) => withMongo(url, async (client) => (await client.db(database).collections()).length),
  },
};

for (const [name, { address, source, made }] of Object.entries(STORES)) {
  describe(`the command line on ${name}`, () => {
    async function prepare() {
      const config = await freshStoreConfig(name);
      const text = `${source(config)}
        import { loadCatalog } from "colyseus-inventory";
        export const catalog = await loadCatalog("definitions");`;
      const files = { "definitions/game.json": definitions, "inventory.config.mjs": text };
      const folder = install(folderWith(files), ["colyseus-inventory", "pg", "mongodb"]);
      const options = ["--definitions", joinPath(folder, "definitions"), { env: { INVENTORY_STORE: address(config) } }];
      return { config, folder, options };
    }

    it("grants, inspects, lists history and audits beside a game that is writing", async () => {
      const { config, folder, options } = await prepare();
      const { store, close } = await openStore(config);
      afterRooms(close);
      const { room, plugin } = await startGame({ store, saving: { grantPollMs: 100 } });
      const players = [await join(room, { user: "alice" }), await join(room, { user: "bob" })];
      const [{ inventory }] = players;
      for (const granted of [true, false]) {
        assert.equal((await json("grant", "alice", "coin:7", "--key", "a", ...options)).granted, granted);
      }
      await until(inventory, () => inventory.count(inventory.id, "coin") === 7);
      await plugin.saved();
      assert.equal((await json("history", "alice", ...options)).rows[0].quantity, 7);
      // The config's connections stay open, and the process must still end.
      assert.match((await spawnCli(folder, ["inspect", "alice"])).stdout, /Coin × 7/);

      const bag = give(plugin, "bag", players[0].own);
      value(plugin.add("gem", { parent: bag.id }, { quantity: 16 }));
      let [moves, auditing] = [0, true];
      const playing = (async () => {
        while (auditing) {
          value(plugin.move(bag.id, players[++moves % 2].own));
          value(await plugin.saved());
        }
      })();
      try {
        do assert.deepEqual((await Promise.race([json("audit", ...options), playing])).findings, []);
        while (moves < 10);
      } finally {
        auditing = false;
        await playing;
      }

      await (await roomHolding(store)).save({ inserted: [item("stray", { key: `${ALICE}/gone`, place: "{" })] });
      const { exit, findings, checked } = await json("audit", ...options);
      assert.deepEqual([exit, checked.keys, findings.map((each) => each.item)], [1, 3, ["stray"]]);
    });

    it("removes, exports, imports and erases from another process, whether the player is online or not", async () => {
      const { config, folder } = await prepare();
      const { store, close } = await openStore(config);
      afterRooms(close);
      const { room, plugin } = await startGame({ store, saving: { grantPollMs: 1500 } });
      const [alice, bob] = [await join(room, { user: "alice" }), await join(room, { user: "bob" })];
      for (const { own } of [alice, bob]) give(plugin, "coin", own, { quantity: 50 });
      await plugin.saved();
      await bob.connection.leave();
      const run = async (...args) => {
        const { code, stdout, stderr } = await spawnCli(folder, args);
        assert.equal(code, 0, stderr);
        return stdout + stderr;
      };

      for (const owner of ["alice", "bob", "alice"]) await run("remove", owner, "coin:20", "--key", "fine");
      assert.equal(plugin.count(alice.own.parent, "coin"), 30);
      assert.match(await run("inspect", "bob"), /Coin × 30/);

      writeFileSync(joinPath(folder, "alice.json"), (await spawnCli(folder, ["export", "alice"])).stdout);
      await run("import", "carol", "alice.json");
      const carol = await join(room, { user: "carol" });
      assert.equal(plugin.count(carol.own.parent, "coin"), 30);
      await carol.connection.leave();

      for (const owner of ["bob", "carol"]) await run("erase", owner, "--confirm", owner);
      assert.match(await run("erase", "alice", "--confirm", "alice"), /Waiting for the room that has alice/);
      const closed = closeOf(alice);
      give(plugin, "gem", alice.own);
      await closed;
      assert.deepEqual(await store.keys("", 10), []);
    });

    it("makes nothing in a database that no game has used, by URL or through a config", async () => {
      const { config, folder, options } = await prepare();
      for (const command of [["audit"], ["inspect", "al"], ["history", "al"], ["grant", "al", "gem"]]) {
        assert.match((await json(...command, ...options)).error.message, /has no saved inventories|does not exist/);
      }
      const { code, stderr } = await spawnCli(folder, ["audit"]);
      assert.equal(code, 2);
      assert.match(stderr, /has no saved inventories|does not exist/);
      assert.equal(await made(config), 0);
    });

    if (name === "sqlite") return;

    it("says that a login failed, without the password", async () => {
      const url = Object.assign(new URL(address(await freshStoreConfig(name))), {
        username: "nobody",
        password: "hunter2",
      });
      const { code, stdout, stderr } = await cli("audit", "--store", url.href);
      assert.deepEqual([code, stdout], [2, ""]);
      assert.match(stderr, /^error: .*(nobody|Authentication failed)/);
      assert.doesNotMatch(stderr, /hunter2/);
    });
  });
}

describe("the next steps that init prints", () => {
  it("work as written", async () => {
    const cwd = install(folderWith());
    const [server, client, ...commands] = JSON.parse((await spawnCli(cwd, ["init", "--json"])).stdout).next;
    const env = { PORT: String(await freePort()) };
    const start = (step) => runScript(pathToFileURL(joinPath(cwd, step.replace("node ", ""))), { cwd, env });
    const game = start(server);
    await game.printed(/Listening/);
    await start(client).printed(/\d\d money\/coin/);
    const [inspect] = await game.printed(/npx colyseus-inventory inspect \S+(?=\n)/);
    for (const step of [...commands, inspect, "npx colyseus-inventory audit --strict"]) {
      const { code, stderr } = await spawnCli(cwd, step.split(" ").slice(2));
      assert.equal(code, 0, `${step}: ${stderr}`);
    }
  });
});

describe("the command line with no optional peer installed", () => {
  it("has init, check and odds, and names the package that another command needs", async () => {
    const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
    // This runs the source, and the build puts these two inside the package.
    const libraries = [...Object.keys(dependencies), "fastest-levenshtein", "jsonc-parser"];
    const folder = install(
      folderWith(),
      libraries.map((name) => name.split("/")[0]),
    );
    for (const path of ["package.json", "src", "definitions"])
      cpSync(path, joinPath(folder, path), { recursive: true });
    const bare = (...args) => spawnCli(folder, args, { main: joinPath(folder, "src/cli/main.ts") });
    for (const args of [["init", "game"], ["check"], ["odds", "hoard"]]) assert.equal((await bare(...args)).code, 0);
    const needs = {
      "postgres://127.0.0.1/game": "pg",
      "mongodb://127.0.0.1/game": "mongodb",
      "a.db": "@colyseus/core",
    };
    for (const [store, name] of Object.entries(needs)) {
      const { code, stderr } = await bare("history", "al", "--store", store);
      assert.equal(code, 2);
      assert.ok(stderr.endsWith(`Run: npm install ${name}\n`), stderr);
    }
  });
});
