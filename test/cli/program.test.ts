import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { memoryStore } from "colyseus-inventory";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { catalog } from "../support/catalog.ts";
import { cli, configFor, folderWith, install, json, spawnCli } from "./support.ts";

const STORE_COMMANDS = [
  ["inspect", "al"],
  ["history", "al"],
  ["grant", "al", "coin"],
  ["remove", "al", "coin"],
  ["erase", "al", "--confirm", "al"],
  ["export", "al"],
  ["audit"],
];

describe("the command line", () => {
  it("has help and a version on every command, as text and as JSON", async () => {
    const { version } = JSON.parse(readFileSync("package.json", "utf8"));
    for (const command of [
      "init",
      "check",
      "odds",
      "inspect",
      "history",
      "grant",
      "remove",
      "export",
      "import",
      "erase",
      "audit",
    ]) {
      assert.match(
        (await json(command, "--help")).help,
        new RegExp(`^Usage: colyseus-inventory ${command} .*Exit codes`, "s"),
      );
      assert.deepEqual(await cli(command, "--version"), { code: 0, stdout: `${version}\n`, stderr: "" });
    }
  });

  it("ends wrong usage with 2, and a message on stderr or as JSON", async () => {
    const wrong = [
      [],
      ["chek"],
      ["odds"],
      ["check", "--strcit"],
      ["history", "al", "--limit", "0"],
      ["inspect"],
      ["audit"],
      ["check", "--config", "none.js"],
      ["check", "--config", "src"],
      ["check", "definitions/loot.json"],
      ["check", "."],
    ];
    for (const args of wrong) {
      const [{ code, stdout, stderr }, { exit, error }] = [await cli(...args), await json(...args)];
      assert.deepEqual([code, stdout, exit, error.code], [2, "", 2, "usage"], args.join());
      assert.ok(stderr.includes(error.message));
    }
  });

  it("creates no database, and leaves one that is not a game's as it is", async () => {
    const folder = folderWith({ "empty.db": "", "notes.txt": "Not a database at all." });
    const other = new DatabaseSync(join(folder, "other.db"));
    other.exec("CREATE TABLE accounts (name TEXT)");
    other.close();
    const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
    const [before, options] = [contents(), configFor(catalog, memoryStore())];
    const reasons = {
      "missing.db": /does not exist/,
      "empty.db": /no saved inventories/,
      "other.db": /no saved inventories/,
      "notes.txt": /not a SQLite/,
    };
    for (const [name, reason] of Object.entries(reasons)) {
      for (const command of STORE_COMMANDS) {
        const { exit, error } = await json(...command, ...options, "--store", join(folder, name));
        assert.deepEqual([exit, error.code], [2, "could_not_run"]);
        assert.match(error.message, reason);
      }
    }
    assert.deepEqual(contents(), before);
  });

  it("takes no option for the value of the one before it", async () => {
    const store = memoryStore();
    const grant = (...args) => json("grant", "al", "coin", ...configFor(catalog, store), ...args);
    for (const args of [
      ["--key", "--reason=shop"],
      ["--reason", "--key=1"],
    ])
      assert.match((await grant(...args)).error.message, new RegExp(`^${args[0]} has no value`));
    assert.deepEqual(await store.keys("", 9), []);
    assert.equal((await grant("--key=--1")).key, "--1");
  });

  it("leaves a backup byte for byte as it is", async () => {
    const folder = folderWith();
    const [live, backup] = [join(folder, "live.db"), join(folder, "back up.db")];
    await sqliteStore(live).close();
    const database = new DatabaseSync(live);
    database.prepare("VACUUM INTO ?").run(backup);
    database.close();
    const before = readFileSync(backup);
    assert.equal((await cli("audit", "--store", backup)).code, 0);
    assert.ok(readFileSync(backup).equals(before));
  });

  it("makes no visitor of a game that a config starts", async () => {
    const folder = install(
      folderWith({
        "game.mjs": `import { sqliteStore } from "colyseus-inventory/sqlite";
          await sqliteStore("game.db").openRoom();`,
        "config.mjs": `import { execFileSync } from "node:child_process";
          import { createCatalog } from "colyseus-inventory/engine";
          execFileSync(process.execPath, ["-C", "colyseus-inventory-source", "game.mjs"], { cwd: import.meta.dirname, stdio: "pipe" });
          export const catalog = createCatalog({});`,
      }),
    );
    assert.equal((await json("check", "--config", join(folder, "config.mjs"))).error, undefined);
    assert.ok(readdirSync(folder).includes("game.db-lock"));
  });

  it("creates none through a config either, and says what is wrong with a config", async () => {
    const start = `import { createCatalog, memoryStore } from "colyseus-inventory";
      import { sqliteStore } from "colyseus-inventory/sqlite";
      export const catalog = createCatalog({});`;
    const configs = {
      "sqlite.mjs": [
        `${start} export const store = sqliteStore(new URL("new.db", import.meta.url));`,
        /new\.db does not exist/,
      ],
      "memory.mjs": [`${start} export const store = memoryStore();`, /is in memory/],
      "text.mjs": [`${start} export const store = "a.db";`, /is not one/],
      "none.mjs": [start, /Which store/],
      "empty.mjs": ["", /must export a catalog/],
      "throws.mjs": ['throw new Error("Out of tea.");', /could not be loaded: Out of tea/],
    };
    const folder = install(
      folderWith(Object.fromEntries(Object.entries(configs).map(([name, [text]]) => [name, text]))),
    );
    assert.equal((await cli("check", "--config", join(folder, "sqlite.mjs"))).code, 0);
    for (const [name, [, reason]] of Object.entries(configs)) {
      const { exit, error } = await json("audit", "--config", join(folder, name));
      assert.equal(exit, 2);
      assert.match(error.message, reason);
    }
    assert.ok(!readdirSync(folder).some((name) => name.startsWith("new.db")));
  });

  it("prints no password, wherever a URL ends up", async () => {
    const mistakes = [
      ["history", "al", "--store", "mysql://al:hunter2@127.0.0.1/game"],
      ["history", "al", "--store", "postgres:/al:hunter2@127.0.0.1/game"],
      ["history", "al", "--store", "postgres://al:1/hunter2@127.0.0.1/game"],
      ["history", "al", "--store", "mongodb://al:a@hunter2@127.0.0.1/game"],
      ["history", "al", "--store", "host=127.0.0.1 password=hunter2"],
      ["audit", "--stor=postgres://al:a hunter2@127.0.0.1/game"],
      ["check", "postgres://al:hunter2@127.0.0.1/game"],
      ["postgres://al:hunter2@127.0.0.1/game"],
    ];
    for (const args of mistakes) {
      const { code, stdout, stderr } = await cli(...args);
      assert.equal(code, 2);
      assert.doesNotMatch(stdout + stderr + JSON.stringify(await json(...args)), /hunter2/);
    }
  });
});

describe("the executable", () => {
  it("fails with JSON when a config ends the process or never loads, whatever it wrote", async () => {
    const configs = {
      "exit.mjs": 'process.stdout.write("Bye"); process.exit(0);',
      "wait.mjs": "await new Promise(() => {});",
    };
    const folder = folderWith(configs);
    const runs = Object.keys(configs).map((name) => spawnCli(folder, ["check", "--json", "--config", name]));
    for (const { code, stdout } of await Promise.all(runs))
      assert.deepEqual([code, JSON.parse(stdout).error.code], [2, "could_not_run"]);
  });

  it("exits with all its output through a pipe, though the config logs and keeps a timer", async () => {
    const config = `import { createCatalog } from "colyseus-inventory/engine";
      const accepts = Array.from({ length: 3000 }, (_, index) => "kind" + index);
      export const catalog = createCatalog({ inventories: [{ id: "box", containers: { main: { slots: 1, accepts } } }] });
      console.log("\\x1b[2Jconnected to postgres://al:hunter2@127.0.0.1");
      setInterval(() => {}, 1000);`;
    const folder = install(folderWith({ "inventory.config.mjs": config }));
    const { code, stdout, stderr } = await spawnCli(folder, ["check", "--strict", "--all", "--json"]);
    assert.deepEqual([code, JSON.parse(stdout).findings.length], [1, 3000]);
    assert.equal(stderr, "\\u001b[2Jconnected to postgres://al:***@127.0.0.1\n");
  });
});
