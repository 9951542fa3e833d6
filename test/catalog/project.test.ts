import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isTestRun, projectPath } from "colyseus-inventory";
import { folderWith } from "../cli/support.ts";

describe("projectPath", () => {
  it("is the same from source and from a build, by URL or by file name", () => {
    const root = join(folderWith({ "package.json": {}, "my game #1/package.json": {} }), "my game #1");
    for (const name of ["config.ts", "src/config.ts", "dist/server/game.mjs"]) {
      const file = join(root, name);
      for (const from of [file, pathToFileURL(file), pathToFileURL(file).href])
        assert.equal(projectPath(from, "data/inventory.db"), join(root, "data/inventory.db"));
    }
  });

  it("keeps an absolute path, such as a volume's", () => {
    const volume = folderWith();
    assert.equal(projectPath(import.meta.url, volume), volume);
  });

  it("says what to do without a package.json, or without the module", () => {
    assert.throws(() => projectPath("/nowhere/game.mjs", "definitions"), /no package\.json above .*"definitions"/);
    assert.throws(() => projectPath("definitions"), /import\.meta\.url/);
    assert.throws(() => projectPath(undefined, "definitions"), /__filename/);
  });
});

describe("isTestRun", () => {
  function answerFor(script, env = {}) {
    const real = { argv: process.argv, env: process.env };
    Object.assign(process, { argv: ["node", script], env });
    try {
      return isTestRun();
    } finally {
      Object.assign(process, real);
    }
  }

  it("knows each runner", () => {
    assert.equal(isTestRun(), true);
    const variables = [
      { NODE_ENV: "test" },
      { NODE_TEST_CONTEXT: "child" },
      { VITEST: "true" },
      { JEST_WORKER_ID: "1" },
    ];
    for (const env of variables) assert.equal(answerFor("/game/a.js", env), true, Object.keys(env)[0]);
    for (const script of [
      "/game/node_modules/.bin/mocha",
      "/usr/local/bin/_mocha",
      "C:\\game\\node_modules\\mocha\\lib\\nodejs\\worker.js",
      "/game/room.test.ts",
      "/game/room.spec.cjs",
    ])
      assert.equal(answerFor(script), true, script);
  });

  it("takes no server for one, whatever its folders are called", () => {
    for (const script of [
      "/home/robin/mocha/server.js",
      "/bin/mocha-wars/main.js",
      "/test/a.test.js/main.js",
      undefined,
    ])
      assert.equal(answerFor(script, { NODE_ENV: "development" }), false, script);
  });
});
