import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { memoryStore, SavedInventories } from "colyseus-inventory";
import { keysOf } from "../saving/support.ts";
import { catalogWith } from "../support/catalog.ts";
import { give, join, startGame, value } from "../support/game.ts";
import { cli, configFor, folderWith, json } from "./support.ts";

const catalog = catalogWith({
  items: [{ kind: "doll", name: "Doll", tags: { "inventory/storage": { grid: { w: 1, h: 1 } } } }],
});
const DATA = { template: "player", items: [{ kind: "gem", state: { owner: "Zoë 🐉" } }] };
const TEXT = JSON.stringify(DATA, null, 2);

function setUp() {
  const store = memoryStore();
  const options = configFor(catalog, store);
  const file = joinPath(folderWith(), "player.json");
  const load = (owner, content) => {
    writeFileSync(file, content);
    return json("import", owner, file, ...options);
  };
  return { store, options, load, dataOf: async (owner) => (await json("export", owner, ...options)).data };
}

describe("the commands export and import", () => {
  it("copy a player who is online, with the deepest bags and a stash, and never over one who exists", async () => {
    const { store, options, load, dataOf } = setUp();
    const { room, plugin } = await startGame({ catalog, store });
    const alice = await join(room, { user: "alice" });
    let { parent } = alice.own;
    for (let depth = 1; depth < 32; depth++) parent = give(plugin, "doll", { parent }).id;
    give(plugin, "gem", { parent }, { state: { by: { name: ["Zoë 🐉\u202e"] } } });
    give(plugin, "sword", {
      parent: value(await plugin.loadInventory(alice, { name: "stash", template: "crate" })).id,
    });
    await plugin.saved();
    value(
      await new SavedInventories({ catalog, store }).grant("alice", [{ kind: "gem" }], { key: "k", name: "vault" }),
    );

    const { stdout, stderr } = await cli("export", "alice", ...options);
    assert.match(stdout, /^[\n -~]+$/);
    assert.match(stderr, /is in a room.*\n.*mail that waits/);
    assert.equal((await load("bob", stdout)).imported, true);
    assert.equal((await load("carol", (await cli("export", "alice", "--json", ...options)).stdout)).imported, true);
    for (const owner of ["alice", "bob", "carol"]) assert.deepEqual(await dataOf(owner), JSON.parse(stdout));
    for (const owner of ["alice", "bob"]) assert.equal((await load(owner, TEXT)).error.code, "occupied");
    assert.equal((await json("export", "dave", ...options)).error.code, "not_found");
    assert.deepEqual((await json("audit", "--strict", ...options)).findings, []);
  });

  it("say what went to the inbox", async () => {
    const { options } = setUp();
    const data = { template: "tiny", items: [{ kind: "gem" }, { kind: "sword" }] };
    const { stdout } = await cli("import", "bob", joinPath(folderWith({ "b.json": data }), "b.json"), ...options);
    assert.match(stdout, /^Imported bob.\n1 stack found no room.*\n {2}1 × sword {2}items\[1\] /);
  });

  it("read files as editors and shells save them", async () => {
    const { load, dataOf } = setUp();
    const windows = `\ufeff${TEXT.replaceAll("\n", "\r\n")}\r\n`;
    const files = [
      TEXT,
      windows,
      Buffer.from(windows, "utf16le"),
      Buffer.from(windows, "utf16le").swap16(),
      `// Zoë\n${TEXT.slice(0, -2)},}`,
    ];
    for (const [index, content] of files.entries()) {
      assert.equal((await load(`p${index}`, content)).imported, true);
      assert.deepEqual((await dataOf(`p${index}`)).items[0].state, DATA.items[0].state);
    }
  });

  it("name what is wrong with a file, and write nothing", async () => {
    const { store, options, load } = setUp();
    const files = [
      [Buffer.from(TEXT, "latin1"), /not UTF-8/],
      [Buffer.from('{"template":"player"}', "utf16le"), /not UTF-8/],
      ["\r\n", /is empty/],
      [TEXT.slice(0, -1), /player.json:\d+: This is not valid JSON at the end/],
      ['{"template": "player",\n"items": [],\n"items": []}', /player.json:3: "items" is set twice/],
      ["null", /must be an object/],
      [JSON.stringify({ ...DATA, items: [{ kind: "gen" }] }), /items\[0\].*"gen"/],
      [(await cli("export", "nobody", "--json", ...options)).stdout, /export that failed/],
    ];
    for (const [content, message] of files) {
      const { exit, error } = await load("bob", content);
      assert.match(error.message, message);
      assert.equal(exit, 1);
    }
    assert.equal((await json("import", "bob", "none.json", ...options)).error.code, "usage");
    assert.deepEqual(await keysOf(store), []);
  });
});
