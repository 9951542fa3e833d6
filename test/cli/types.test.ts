import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterTest } from "../support/server.ts";
import { folderWith, json } from "./support.ts";

const items = (...kinds) => JSON.stringify({ items: kinds.map((kind) => ({ kind, name: kind })) });

/** Starts `types --watch`. The function that it returns waits until a test passes, and tries it after each message. */
function watchIn(folder) {
  const args = ["-C", "colyseus-inventory-source", resolve("src/cli/main.ts"), "types", "--watch"];
  const child = spawn(process.execPath, args, { cwd: folder });
  afterTest(() => child.kill());
  let said = "";
  child.stderr.on("data", (text) => {
    said += text;
  });
  return async (test) => {
    while (!test(said)) await once(child.stderr, "data");
  };
}

describe("the command types", () => {
  it("writes only when the names change, and --check says so without writing", async () => {
    const folder = folderWith({ "definitions/items.json": items("axe", "coin") });
    const [definitions, file] = [join(folder, "definitions"), join(folder, "web/game.d.ts")];
    const types = (...flags) => json("types", "--definitions", definitions, "--out", file, ...flags);
    assert.equal((await types("--check")).error.code, "stale");
    assert.equal(existsSync(file), false);
    assert.equal((await types()).changed, true);
    writeFileSync(file, `\ufeff${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`);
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
    const until = watchIn(folder);
    const written = () => readFileSync(join(folder, "src/inventory-types.d.ts"), "utf8");

    await until((said) => /Watching/.test(said));
    assert.match(written(), /"heat"\?: number/);
    mkdirSync(join(folder, "definitions/more"));
    writeFileSync(join(folder, "definitions/more/coins.json"), "{");
    await until((said) => /coins\.json/.test(said));
    writeFileSync(join(folder, "src/fragment.mjs"), fragment("cold"));
    writeFileSync(join(folder, "definitions/more/coins.json"), items("coin"));
    await until(() => /"coin".*"cold"/s.test(written()));
  });

  it("with --watch, follows renames and links, and outlasts the removal of the folder or the file", async () => {
    const folder = folderWith({
      "package.json": {},
      "definitions/a.json": items("axe"),
      "shared/b.json": items("bow"),
    });
    const at = (path) => join(folder, path);
    const file = at("inventory-types.d.ts");
    symlinkSync(at("shared"), at("definitions/linked"), "junction");
    const until = watchIn(folder);
    const has = (kind) => until(() => existsSync(file) && readFileSync(file, "utf8").includes(`"${kind}"`));

    await has("bow");
    writeFileSync(at("shared/b.json"), items("sling"));
    await has("sling");
    writeFileSync(at("definitions/a.json~"), items("club"));
    renameSync(at("definitions/a.json~"), at("definitions/a.json"));
    await has("club");
    rmSync(at("definitions"), { recursive: true });
    await until((said) => /There is no folder/.test(said));
    mkdirSync(at("definitions/v1.3"), { recursive: true });
    writeFileSync(at("definitions/v1.3/c.json"), items("dart"));
    await has("dart");
    rmSync(file);
    await has("dart");
  });
});
