import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CatalogError, InventoryEngine, loadCatalog, rollLoot } from "colyseus-inventory";
import fc from "fast-check";
import { temporaryFolder } from "../servers/support/clean-up.ts";

const VALUE = /(?<=: )("[^"]*"|-?[\d.]+|true|false|\{[^{}]*\}|\[[^[\]]*\])/g;
const ODD_VALUES = [
  "null",
  "-1",
  "0",
  "1e999",
  "1e15",
  "0.5",
  '""',
  '"__proto__"',
  "[]",
  "{}",
  "[[]]",
  "[null]",
  "true",
];

/** Each takes a file's text and two numbers. */
const DAMAGE = [
  (text, at) => text.slice(0, at % text.length),
  (text, at, more) => text.slice(0, at % text.length) + text.slice((at % text.length) + (more % 200)),
  (text, at, more) => text.slice(0, at % text.length) + String.fromCharCode(more % 256) + text.slice(at % text.length),
  ...Array(5).fill((text, at, more) => {
    const values = [...text.matchAll(VALUE)];
    const { index, 0: value } = values[at % values.length];
    const other = more % 2 ? ODD_VALUES[more % ODD_VALUES.length] : values[more % values.length][0];
    return text.slice(0, index) + other + text.slice(index + value.length);
  }),
];

describe("damaged definitions", () => {
  it("either load and work, or get problems that each name a file", async () => {
    const folder = temporaryFolder("damage");
    cpSync("definitions", folder, { recursive: true });
    const files = readdirSync(folder, { recursive: true }).filter((name) => /(?<!schema)\.json$/.test(name));
    const outcomes = new Set();
    const cases = fc.tuple(fc.constantFrom(...files.sort()), fc.constantFrom(...DAMAGE), fc.nat(), fc.nat());
    for (const [name, damage, ...numbers] of fc.sample(fc.noBias(cases), {
      seed: 1,
      numRuns: Number(process.env.RUNS ?? 60),
    })) {
      const [path, whole] = [join(folder, name), readFileSync(join(folder, name), "utf8")];
      writeFileSync(path, damage(whole, ...numbers));
      const result = await loadCatalog(folder).catch((error) => error);
      writeFileSync(path, whole);
      outcomes.add(result.constructor.name);
      if (result instanceof Error) {
        assert.ok(result instanceof CatalogError, `${name} ${numbers}: ${result.stack}`);
        for (const { file, message } of result.problems) assert.ok(file.endsWith(".json") && message);
        continue;
      }
      const engine = new InventoryEngine(result);
      for (const { id } of result.templates) engine.createInventory(id, id);
      for (const { kind } of result.items) engine.add(kind, { parent: "crate" });
      for (const { id } of result.lootTables) rollLoot(result, id, 1);
    }
    assert.deepEqual([...outcomes].sort(), ["Catalog", "CatalogError"]);
  });
});
