import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { CatalogError, loadCatalog } from "colyseus-inventory";
import { assertProblems, item } from "./problems.ts";

describe("loadCatalog", () => {
  let folder: string;
  beforeEach(async () => {
    folder = await mkdtemp(join(tmpdir(), "definitions-"));
  });
  afterEach(() => rm(folder, { recursive: true }));

  async function write(files: Record<string, string | Buffer>): Promise<void> {
    for (const [name, content] of Object.entries(files)) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), content);
    }
  }

  async function problemsIn(files: Record<string, string | Buffer>): Promise<string[]> {
    await write(files);
    const error = await loadCatalog(folder).catch((thrown) => thrown);
    assert.ok(error instanceof CatalogError);
    for (const { file, message } of error.problems)
      assert.ok(error.message.includes(file) && error.message.includes(message));
    const name = (file: string) => relative(folder, file).replaceAll(sep, "/");
    return error.problems.map(({ file, line, path, message }) => `${name(file)}:${line} ${path} ${message}`);
  }

  const defining = (kind: string) => JSON.stringify({ items: [item(kind)] });

  it("reads every JSON file below a folder in name order, and no other file", async () => {
    await write({
      "b.JSON": defining("b"),
      "a/deep/z.jsonc": defining("a"),
      "c.json": "// Nothing yet.",
      "d.json": "",
    });
    await write({
      "schema.json": "?",
      "game.schema.json": "?",
      "._b.json": "?",
      ".git/x.json": "?",
      "b.json.bak": "?",
    });
    for (const where of [folder, pathToFileURL(folder)]) {
      assert.deepEqual(
        (await loadCatalog(where)).items.map(({ kind }) => kind),
        ["a", "b"],
      );
    }
  });

  const plain = '{\n"items": [\n{ "kind": "épée", "name": "a // b", "weight": 2.5 }\n]\n}';
  const savedAs = {
    "a byte-order mark": `\uFEFF${plain}`,
    CRLF: plain.replaceAll("\n", "\r\n"),
    CR: plain.replaceAll("\n", "\r"),
    comments: `/* Blades */ ${plain.replace("[", "[ // sharp")} // End`,
    "trailing commas": plain.replace(" }\n]", ", },\n],"),
  };
  for (const [name, text] of Object.entries(savedAs)) {
    it(`reads a file with ${name}, and counts its lines`, async () => {
      await write({ "a.json": text });
      const { name, weight } = (await loadCatalog(folder)).definition("épée") ?? {};
      assert.deepEqual([name, weight], ["a // b", 2.5]);
      assertProblems(await problemsIn({ "a.json": text.replace("2.5", "-1") }), /^a\.json:3 items\[0]\.weight is -1/);
    });
  }

  it("reports all problems at once, in order, each with file, line and repair", async () => {
    const problems = await problemsIn({
      "a.json": `{ "items": [
        { "kind": "ore", "name": "Ore",
          "wieght": 3 },
        { "kind": "gem" }] }`,
      "b/loot.json": `{ "lootTables": [
        { "id": "cave", "pools": [{ "entries": [{ "kind": "gems" }, { "kind": "ore" }, { "table": "vein" }] }] },
        { "id": "vein", "pools": [{ "entries": [{ "table": "cave" }] }] }],
        "items": [{ "kind": "ore", "name": "Ore" }] }`,
    });
    assertProblems(
      problems,
      /^a\.json:3 items\[0]\.wieght is not a known field\. Did you mean "weight"\?$/,
      /^a\.json:4 items\[1]\.name is missing\. Add it/,
      /^b\/loot\.json:2 .*kind names "gems", which is not an item kind\. Did you mean "gem"\?$/,
      /^b\/loot\.json:3 .*table closes a cycle: cave -> vein -> cave\. Remove one/,
      /^b\/loot\.json:4 .*"ore" is already defined at .*a\.json:2\. Rename or remove one/,
    );
  });

  const unreadable: [string, string | Buffer, RegExp][] = [
    ["a missing comma", '{ "items": [\n{}\n{}] }', /:3 .*Add a comma/],
    ["a missing brace", '{ "items": []\n', /:2 .*Add the missing }/],
    ["curly quotes", "{\n“items”: [] }", /:2 .*straight double quotes/],
    ["a Windows path", '{ "$schema": "..\\schema.json" }', /backslash/],
    ["a field set twice", '{ "items": [],\n"items": [] }', /:2 .*"items" is set twice/],
    ["__proto__", '{ "__proto__": {} }', /"__proto__" cannot be/],
    ["a bare list", "[]", /The file is a list\. It must be an object.*"items"/],
    ["endless nesting", "[".repeat(100_000), /nests deeper than 64/],
    ["UTF-16", Buffer.from("\uFEFF{}", "utf16le"), /Save it again with the encoding UTF-8/],
  ];
  for (const [name, content, message] of unreadable) {
    it(`explains ${name}`, async () => assertProblems(await problemsIn({ "a.json": content }), message));
  }

  it("does not blame other files for what a broken one defines", async () => {
    const spawners = [{ id: "s", position: { x: 0, y: 0 }, kind: "ore" }];
    const files = { "a.json": defining("ore").slice(0, -1), "b.json": JSON.stringify({ spawners }) };
    assertProblems(await problemsIn(files), /^a\.json:1 .*not valid JSON/);
  });

  it("refuses a folder that is empty or missing", async () => {
    await assert.rejects(loadCatalog(folder), /has no definitions/);
    await assert.rejects(loadCatalog(join(folder, "gone")), /cannot be read/);
  });
});
