import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile, fromGit, fromTarball, NODE, run, writeJson } from "./project.ts";

const DECORATORS = { experimentalDecorators: true, useDefineForClassFields: false };

const GAMES = {
  "an ESM game": { type: "module", main: "plain", copies: "one copy" },
  "a CommonJS game": { type: "commonjs", main: "plain", copies: "two copies" },
  "an ESM game with decorators": { type: "module", main: "decorated", copies: "one copy", settings: DECORATORS },
  "a CommonJS game with decorators": {
    type: "commonjs",
    main: "decorated",
    copies: "two copies",
    settings: DECORATORS,
  },
};

const LONGEST_GAME_MS = 60_000;

function copyGames(project, name, type) {
  const folder = join(project, name);
  cpSync(join(import.meta.dirname, "games"), folder, { recursive: true });
  writeJson(join(folder, "package.json"), { type });
  return folder;
}

for (const [source, project] of Object.entries({ "the tarball": fromTarball, "a git URL": fromGit })) {
  describe(`the package, installed from ${source}`, () => {
    before(project);

    for (const [name, { type, main, copies, settings }] of Object.entries(GAMES)) {
      it(`compiles and runs in ${name}`, async () => {
        const folder = copyGames(await project(), `${main}-${type}`, type);
        await compile(folder, [`${main}.ts`], { ...settings, outDir: "build" });
        const printed = await run(folder, NODE, [`build/${main}.js`], LONGEST_GAME_MS);
        assert.ok(printed.includes(`Played with ${copies} of schema.`), printed);
      });
    }
  });
}

describe("the package's types", () => {
  it("follow from a verb's definition, on server and client", async () => {
    await compile(copyGames(await fromTarball(), "typed-verbs", "module"), ["typed-verbs.ts"], { outDir: "build" });
  });
});

describe("the package under tsx, which loads modules by rules of its own", () => {
  for (const type of ["module", "commonjs"]) {
    it(`runs in a game of the type "${type}"`, async () => {
      const folder = copyGames(await fromTarball(), `tsx-${type}`, type);
      assert.match(await run(folder, NODE, ["--import", "tsx", "plain.ts"], LONGEST_GAME_MS), /Played with/);
    });

    it(`has its command load a config that only tsx can, in a game of the type "${type}"`, async () => {
      const folder = copyGames(await fromTarball(), `config-${type}`, type);
      writeFileSync(join(folder, "kinds.ts"), 'export enum Kind { Gem = "gem" }');
      const config = `import { createCatalog } from "colyseus-inventory";
        import { Kind } from "./kinds.js";
        export const catalog = createCatalog({ items: [{ kind: Kind.Gem, name: "Gem" }] });`;
      writeFileSync(join(folder, "inventory.config.ts"), config);
      assert.match(await run(folder, NODE, ["../node_modules/.bin/colyseus-inventory", "check"]), /\(1 item\)/);
    });
  }
});
