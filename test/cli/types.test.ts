import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterTest } from "../support/server.ts";
import { folderWith, json } from "./support.ts";

const items = (...kinds) => JSON.stringify({ items: kinds.map((kind) => ({ kind, name: kind })) });

describe("the command types", () => {
  it("writes only when the names change, and --check says so without writing", async () => {
    const folder = folderWith({ "definitions/items.json": items("axe", "coin") });
    const [definitions, file] = [join(folder, "definitions"), join(folder, "web/game.d.ts")];
    const types = (...flags) => json("types", "--definitions", definitions, "--out", file, ...flags);
    assert.equal((await types("--check")).error.code, "stale");
    assert.equal(existsSync(file), false);
    assert.equal((await types()).changed, true);
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("\n", "\r\n"));
    writeFileSync(join(definitions, "items.json"), items("coin", "axe"));
    assert.deepEqual([(await types("--check")).exit, (await types()).changed], [0, false]);
    writeFileSync(join(definitions, "items.json"), items("coin"));
    assert.equal((await types("--check")).exit, 1);
    assert.match(readFileSync(file, "utf8"), /"axe"/);
  });

  it("leaves alone a file that it did not write", async () => {
    const folder = folderWith({ "definitions/items.json": items("axe"), "mine.d.ts": "type Mine = 1;" });
    const types = (out) => json("types", "--definitions", join(folder, "definitions"), "--out", join(folder, out));
    assert.deepEqual([(await types("mine.d.ts")).error.code, (await types("mine.ts")).error.code], ["exists", "usage"]);
    assert.equal(readFileSync(join(folder, "mine.d.ts"), "utf8"), "type Mine = 1;");
  });

  it("with --watch, follows the definitions and an imported fragment, and outlasts a mistake", async () => {
    const fragment = (field) =>
      `export default { tag: "game/a", settings: (z) => z.object({}), state: (z) => z.object({ ${field}: z.int().optional() }) };`;
    const folder = folderWith({
      "package.json": {},
      "definitions/items.json": { items: [{ kind: "axe", name: "Axe", tags: { "game/a": {} } }] },
      "src/fragment.mjs": fragment("heat"),
      "inventory.config.mjs": `
        import { loadCatalog } from ${JSON.stringify(new URL("../../src/catalog/loading/load-catalog.ts", import.meta.url))};
        import fragment from "./src/fragment.mjs";
        export const catalog = await loadCatalog("definitions", { fragments: [fragment] });`,
    });
    const args = ["-C", "colyseus-inventory-source", resolve("src/cli/main.ts"), "types", "--watch"];
    const child = spawn(process.execPath, args, { cwd: folder });
    afterTest(() => child.kill());
    const said = (pattern) =>
      new Promise((done) => child.stderr.on("data", (text) => pattern.test(String(text)) && done()));
    const written = () => readFileSync(join(folder, "src/inventory-types.d.ts"), "utf8");

    await said(/Watching/);
    assert.match(written(), /"heat"\?: number/);
    mkdirSync(join(folder, "definitions/more"));
    writeFileSync(join(folder, "definitions/more/coins.json"), "{");
    await said(/coins\.json/);
    writeFileSync(join(folder, "src/fragment.mjs"), fragment("cold"));
    writeFileSync(join(folder, "definitions/more/coins.json"), items("coin"));
    await said(/Wrote/);
    assert.match(written(), /"coin".*"cold"/s);
  });
});
