import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { temporaryFolder } from "./support/clean-up.ts";

const node = (cwd: string, ...flags: string[]) => promisify(execFile)(process.execPath, flags, { cwd });

describe("the built stores", () => {
  it("load with no driver installed", async () => {
    const folder = temporaryFolder("built");
    await node(join(import.meta.dirname, "../.."), "node_modules/typescript/bin/tsc", "--noCheck", "--outDir", folder);
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    const script = `
      import "./src/entries/postgres.js";
      import "./src/entries/mongodb.js";
      console.log("loaded");`;
    assert.match((await node(folder, "--input-type=module", "--eval", script)).stdout, /^loaded\n$/);
  });
});
