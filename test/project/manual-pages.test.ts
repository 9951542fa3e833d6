import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { pages, textOf } from "./manual/pages.ts";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

describe("the manual", () => {
  it("names every value that an entry point exports", async () => {
    const entryPoints = Object.values(manifest.exports).flatMap((to) =>
      to.types ? to["colyseus-inventory-source"] : [],
    );
    const settings = { bundle: true, packages: "external", platform: "node", format: "esm", outdir: "unwritten" };
    const { metafile } = await build({ ...settings, entryPoints, metafile: true, write: false });
    const exported = new Set(Object.values(metafile.outputs).flatMap(({ exports = [] }) => exports));
    assert.ok(exported.has("InventoryPlugin") && exported.has("Hotbar"));
    // As code or as a heading: `Grid` is not named by a sentence about grids.
    const code = pages.flatMap(({ prose, blocks }) => [
      ...(prose.match(/`[^`\n]+`|^#+ \w+$/gm) ?? []),
      ...blocks.map(({ lines }) => textOf(lines)),
    ]);
    const named = new Set(code.join(" ").match(/\w+/g));
    assert.deepEqual(
      [...exported].filter((name) => !named.has(name)),
      [],
    );
  });

  it("lists every script in CONTRIBUTING.md", () => {
    const listed = readFileSync("CONTRIBUTING.md", "utf8").match(/(?<=`npm (run )?)[\w:]+(?=`)/g);
    assert.deepEqual(
      Object.keys(manifest.scripts).filter((script) => !listed.includes(script)),
      [],
    );
  });
});
