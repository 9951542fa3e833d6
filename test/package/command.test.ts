import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { alone, fromGit, fromTarball, manifest, run } from "./project.ts";

const command = (project, cwd, ...args) => run(cwd, join(project, "node_modules/.bin/colyseus-inventory"), args);

describe("the installed command", () => {
  for (const [source, install] of Object.entries({ "the tarball": fromTarball, "a git URL": fromGit })) {
    it(`starts a game and checks its config, from ${source}`, async () => {
      const project = await install();
      assert.equal((await command(project, project, "--version")).trim(), manifest.version);
      await command(project, project, "init", "starter");
      const { checked } = JSON.parse(await command(project, join(project, "starter"), "check", "--json"));
      assert.ok(checked.items > 0);
    });
  }

  it("checks definitions with no Colyseus server installed", async () => {
    const project = await alone();
    const { checked } = JSON.parse(await command(project, project, "check", resolve("definitions"), "--json"));
    assert.ok(checked.items > 0);
  });
});
