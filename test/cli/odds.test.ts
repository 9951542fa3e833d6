import assert from "node:assert/strict";
import { cli, folderWith, json } from "./support.ts";

describe("the command odds", () => {
  let options: string[];
  before(() => {
    const entries = [
      { kind: "ore", weight: 3, quantity: 2 },
      { table: "rare", luck: 1 },
    ];
    const guaranteed = [{ kind: "gem" }, { kind: "crown", when: { boss: true, zone: "7", level: { min: 5 } } }];
    const game = {
      items: ["ore", "gem", "crown"].map((kind) => ({ kind, name: kind })),
      lootTables: [
        { id: "cave", pools: [{ entries }] },
        { id: "rare", guaranteed },
        { id: "stingy", pools: [{ entries: [{ kind: "gem" }, { nothing: true, weight: 99_999 }] }] },
      ],
    };
    options = ["--definitions", folderWith({ "game.json": game })];
  });

  it("draws bars, and names the fields that the table and those within it look at", async () => {
    const { stdout } = await cli("odds", "cave", "--with", "levle=9", ...options);
    assert.match(stdout, /^75\.00% {2}█{15} {7}1\.50 {2}ore\n25\.00% {2}█{5} {17}0\.25 {2}gem\n\n/m);
    assert.match(stdout, /depends on boss, level, luck, zone\./);
    assert.match(stdout, /does not use "levle"\. Did you mean "level"\?/);
    assert.match((await cli("odds", "stingy", ...options)).stdout, /0\.0010% {2}▏ +0\.000010 {2}gem/);
  });

  it("reads numbers, booleans and text into the context", async () => {
    const fields = ["luck=2", "boss=true", 'zone="7"', "level=5"].flatMap((field) => ["--with", field]);
    const { context, odds } = await json("odds", "cave", ...fields, ...options);
    assert.deepEqual(context, { luck: 2, boss: true, zone: "7", level: 5 });
    assert.deepEqual(Object.fromEntries(odds.map(({ kind, chance }) => [kind, chance])), {
      ore: 0.5,
      gem: 0.5,
      crown: 0.5,
    });
  });

  it("refuses an unknown table, and a bad context", async () => {
    const { exit, error } = await json("odds", "cav", ...options);
    assert.deepEqual([exit, error.code], [1, "not_found"]);
    assert.match(error.message, /Did you mean "cave"/);
    for (const field of ["luck=-1", "luck"])
      assert.equal((await json("odds", "cave", "--with", field, ...options)).exit, 2);
  });
});
